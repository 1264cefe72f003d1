"use strict";
// Draws the table and the move list.
const game = JSON.parse(document.getElementById("game").textContent);
const { steps, shared } = game;
const $ = (id) => document.getElementById(id);
let here = game.start;

const view = () => game.views[$("view").selectedIndex];
// Later moves would give away the hands that a point of view hides.
const isKnown = (index) => !view().pov || index <= here;

// Users' text only ever becomes a text node.
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

function card(name) {
  const [, rank, suit] = name.match(/(\d+|[JQK])(.?)/);
  if (suit) return make("span", `card ${suit}`, rank, make("small", "", suit));
  return make("span", "JQK".includes(rank) ? "card wild" : "card", rank);
}

const cards = (text) => (text ? text.split(" ").map(card) : []);
const lines = (texts = [], className = "") => texts.map((text) => make("p", className, text));

function seat([player, facts, naturals, hidden, wilds], inTurn) {
  const backs = Array.from({ length: hidden }, () => make("span", "card back"));
  const panel = make("div", inTurn ? "panel seat turn" : "panel seat",
    make("b", "", player), make("span", "soft", facts), make("span", "badge", inTurn ? "to move" : ""),
    make("div", "cards", ...cards(naturals), ...backs, ...cards(wilds)));
  panel.dataset.player = player;
  return panel;
}

function played(text, reading) {
  return [make("span", "cards", ...cards(text)), make("span", "soft", reading ?? "pass")];
}

function table([headings, ...rows]) {
  const row = (tag, cells) => make("tr", "", ...cells.map((c, i) => make(tag, i ? "number" : "", c)));
  return make("table", "", row("th", headings), ...rows.map((cells) => row("td", cells)));
}

// A phone has room for a column for each player, but not for each source of points.
function scoreTables(rows) {
  const turned = rows[0].map((_, column) => rows.map((cells) => cells[column]));
  return [make("div", "scores across", table(rows)), make("div", "scores down", table(turned))];
}

function seen(index) {
  const [seats, turn, unseen, haggis, findings, mark, sign, grade] = shared[steps[index].views[$("view").selectedIndex]];
  return { seats: seats.map((n) => shared[n]), turn, unseen: shared[unseen], haggis, findings, mark, sign, grade };
}

function drawPosition(index) {
  const { trick = [], trickOver, toBeat } = steps[index];
  const { seats, turn, unseen } = seen(index);
  $("seats").replaceChildren(...seats.map((s, i) => seat(s, i === turn)));
  $("trick-title").textContent = trickOver ? "Last trick" : "Trick";
  const rows = trick.map((n) => shared[n]).map(([player, ...play]) => make("div", "action", make("b", "", player), ...played(...play)));
  rows[toBeat]?.classList.add("to-beat");
  rows[toBeat]?.append(make("span", "badge", "to beat"));
  $("trick").replaceChildren(...rows);
  $("unseen-panel").hidden = unseen === undefined;
  $("unseen").replaceChildren(...cards(unseen));
}

function drawMessage() {
  const step = steps[here];
  const { findings, mark, haggis } = seen(here);
  $("where").textContent = `Round ${step.round}, move ${step.move}`;
  $("text").textContent = step.text;
  $("aftermath").replaceChildren(
    ...findings.map(([severity, text]) => make("p", severity, text)),
    ...lines(mark, "mark"),
    ...lines(step.comments, "comment"),
    ...lines(step.notes),
    haggis ? make("div", "action small", "Haggis", make("span", "cards", ...cards(haggis))) : "",
    ...(step.scores ? scoreTables(step.scores) : []),
    ...lines(step.ending, "ending"));
}

function moveLink(step, index) {
  const { sign, grade } = seen(index);
  const mark = make("b", `sign ${(game.coach && grade) ?? "error"}`, sign);
  return step.move
    ? link(index, "", make("span", "soft", step.move), make("span", "", step.player), make("span", "", step.short), mark)
    : link(index, "deal", step.short, mark);
}

let listedFor;
function drawMoves() {
  const list = $("moves");
  if (listedFor !== view()) list.replaceChildren();
  listedFor = view();
  const wanted = view().pov ? here + 1 : steps.length;
  while (list.children.length > wanted) list.lastChild.remove();
  for (let i = list.children.length; i < wanted; i++) list.append(moveLink(steps[i], i));
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  list.children[here].setAttribute("aria-current", "step");
}

function scrollPanes() {
  $("trick").scrollTop = $("trick").querySelector(".to-beat")?.offsetTop ?? $("trick").scrollHeight;
  $("moves").scrollTop = $("moves").children[here].offsetTop - $("moves").clientHeight / 2;
}
