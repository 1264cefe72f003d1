"use strict";
const game = JSON.parse(document.getElementById("game").textContent);
const { steps, shared } = game;
const $ = (id) => document.getElementById(id);
let here = game.start;

// Users' text only ever becomes a text node.
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

function card(name) {
  if ("JQK".includes(name)) return make("span", "card wild", name);
  return make("span", `card ${name.at(-1)}`, name.slice(0, -1), make("small", "", name.at(-1)));
}

const cards = (text) => (text ? text.split(" ").map(card) : []);
const lines = (texts = [], className = "") => texts.map((text) => make("p", className, text));

function seat([player, facts, naturals, hidden, wilds], inTurn) {
  const backs = Array.from({ length: hidden }, () => make("span", "card back"));
  return make("div", inTurn ? "panel seat turn" : "panel seat",
    make("b", "", player), make("span", "soft", facts), make("span", "badge", inTurn ? "to move" : ""),
    make("div", "cards", ...cards(naturals), ...backs, ...cards(wilds)));
}

function played(text, reading) {
  return [make("span", "cards", ...cards(text)), make("span", "soft", reading ?? "pass")];
}

function scoreTable([headings, ...rows]) {
  const row = (tag, cells) => make("tr", "", ...cells.map((c, i) => make(tag, i ? "number" : "", c)));
  const body = rows.map((cells) => row("td", cells));
  return make("div", "wide", make("table", "", row("th", headings), ...body));
}

function currentView() {
  const [seats, turn, unseen, haggis, findings, mark] = shared[steps[here].views[$("view").selectedIndex]];
  return { seats: seats.map((n) => shared[n]), turn, unseen: shared[unseen], haggis, findings, mark };
}

function draw() {
  const step = steps[here];
  const view = currentView();
  $("where").textContent = `Round ${step.round}, move ${step.move ?? 0}`;
  $("slider").value = here;
  $("seats").replaceChildren(...view.seats.map((s, i) => seat(s, i === view.turn)));
  $("trick-title").textContent = step.trickOver ? "Last trick" : "Trick";
  $("trick").replaceChildren(...(step.trick ?? []).map((n) => shared[n]).map(
    ([player, ...play]) => make("div", "action", make("b", "", player), ...played(...play))));
  $("unseen-panel").hidden = view.unseen === undefined;
  $("unseen").replaceChildren(...cards(view.unseen));
  $("text").textContent = step.text;
  $("aftermath").replaceChildren(
    ...view.findings.map(([severity, text]) => make("p", severity, text)),
    ...lines(view.mark, "mark"),
    ...lines(step.comments, "comment"),
    ...lines(step.notes),
    view.haggis ? make("div", "action small", "Haggis", make("span", "cards", ...cards(view.haggis))) : "",
    step.scores ? scoreTable(step.scores) : "",
    ...lines(step.ending));
  showCurrentMove();
}

function showCurrentMove() {
  const list = $("moves");
  const link = list.children[here];
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  link.setAttribute("aria-current", "step");
  list.scrollTop = link.offsetTop - list.clientHeight / 2;
}

function go(index) {
  here = Math.max(0, Math.min(index ?? here, steps.length - 1));
  draw();
  // A page inside a notebook has no address of its own.
  if (location.protocol !== "about:") history.replaceState(null, "", `#${steps[here].id}`);
}

function jump(kind, direction) {
  const places = game.stops[kind];
  go(direction > 0 ? places.find((i) => i > here) : places.findLast((i) => i < here));
}

function showLegalPlays() {
  const { seats, turn } = currentView();
  const [count, ...plays] = steps[here].legal ?? [0];
  let body = plays.map((n) => make("div", "action", ...played(...shared[n])));
  if (count > plays.length) body.push(...lines([`and ${count - plays.length} more`], "soft"));
  if (!count) body = lines([game.noPlay]);
  if (turn !== null && seats[turn][3]) body = lines([game.handHidden]);
  $("legal-plays").replaceChildren(...body);
  $("legal").showModal();
}

function switchView() {
  $("view").selectedIndex = ($("view").selectedIndex + 1) % game.views.length;
  draw();
}

const actions = {
  ArrowRight: () => go(here + 1),
  ArrowLeft: () => go(here - 1),
  ArrowDown: () => jump("trick", 1),
  ArrowUp: () => jump("trick", -1),
  "]": () => jump("round", 1),
  "[": () => jump("round", -1),
  PageDown: () => jump("round", 1),
  PageUp: () => jump("round", -1),
  Home: () => go(0),
  End: () => go(steps.length - 1),
  v: switchView,
  l: showLegalPlays,
  "?": () => $("help").showModal(),
};
for (const [key, kind] of Object.entries(game.letters)) {
  actions[key] = () => jump(kind, 1);
  actions[key.toUpperCase()] = () => jump(kind, -1);
}

function followLink() {
  const index = steps.findIndex((step) => `#${step.id}` === location.hash);
  if (index >= 0) here = index;
  draw();
}

function moveLink(step, index) {
  const sign = make("b", "error", step.sign ?? "");
  const link = step.move
    ? make("a", "", make("span", "soft", step.move), make("span", "", step.player), make("span", "", step.short), sign)
    : make("a", "deal", step.short, sign);
  link.href = `#${step.id}`;
  link.onclick = (event) => { event.preventDefault(); go(index); };
  return link;
}

$("moves").append(...steps.map(moveLink));
$("view").append(...game.views.map((name) => new Option(name)));
$("view").onchange = draw;
$("slider").max = steps.length - 1;
$("slider").oninput = () => go($("slider").valueAsNumber);
for (const button of document.querySelectorAll("[data-key]")) {
  button.onclick = actions[button.dataset.key];
  button.hidden = game.stops[game.letters[button.dataset.key]]?.length === 0;
}
document.onkeydown = (event) => {
  const dialog = document.querySelector("dialog[open]");
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (dialog) {
    if ("ql?".includes(event.key)) dialog.close();
  } else if (Object.hasOwn(actions, event.key)) {
    event.preventDefault();
    actions[event.key]();
  }
};
window.onhashchange = followLink;
followLink();
// A notebook may load the page while it is out of view, and so has no size.
new ResizeObserver(showCurrentMove).observe($("moves"));
