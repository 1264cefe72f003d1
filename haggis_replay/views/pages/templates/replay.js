// The controls.
const coach = game.coach && coachPanels();
let positionShown = here;

function draw(notice = "") {
  $("notice").textContent = notice;
  $("notice").hidden = !notice;
  // At a mistake, the table is as it was before the choice.
  positionShown = here - (coach?.mistake()?.back ?? 0);
  $("before").hidden = positionShown === here;
  drawPosition(positionShown);
  drawMessage();
  drawMoves();
  coach?.draw();
  drawControls();
  scrollPanes();
}

function go(index) {
  here = index ?? here;
  draw();
  rewriteAddress();
}

function stop(kind, direction) {
  const places = view().stops[kind];
  return direction > 0 ? places.find((i) => i > here) : places.findLast((i) => i < here);
}

// Where each key or button leads from here, if anywhere.
const last = steps.length - 1;
const destinations = {
  ArrowRight: () => (here < last ? here + 1 : undefined),
  ArrowLeft: () => (here > 0 ? here - 1 : undefined),
  ArrowDown: () => stop("trick", 1),
  ArrowUp: () => stop("trick", -1),
  "]": () => stop("round", 1),
  "[": () => stop("round", -1),
  PageDown: () => stop("round", 1),
  PageUp: () => stop("round", -1),
  Home: () => (here > 0 ? 0 : undefined),
  End: () => (here < last ? last : undefined),
  later: () => stop($("kind").value, 1),
  earlier: () => stop($("kind").value, -1),
};
for (const [key, kind] of Object.entries(game.letters)) {
  destinations[key] = () => stop(kind, 1);
  destinations[key.toUpperCase()] = () => stop(kind, -1);
}

function drawControls() {
  $("slider").value = here;
  for (const button of document.querySelectorAll("nav button")) {
    const leadsNowhere = destinations[button.dataset.key]() === undefined;
    if (leadsNowhere) button.blur(); // or some browsers would send it the keys
    button.disabled = leadsNowhere;
  }
}

function showLegalPlays() {
  const { seats, turn } = seen(positionShown);
  const [count, ...plays] = steps[positionShown].legal ?? [0];
  let body = plays.map((n) => make("div", "action", ...played(...shared[n])));
  if (count > plays.length) body.push(...lines([`and ${count - plays.length} more`], "soft"));
  if (!count) body = lines([game.noPlay]);
  if (turn !== null && seats[turn][3]) body = lines([game.handHidden]);
  $("legal-plays").replaceChildren(...body);
  $("legal").showModal();
}

function switchView() {
  $("view").selectedIndex = ($("view").selectedIndex + 1) % game.views.length;
  go(here);
}

const actions = { v: switchView, l: showLegalPlays, "?": () => $("help").showModal() };
for (const [key, destination] of Object.entries(destinations)) actions[key] = () => go(destination());

const kinds = [...Object.values(game.letters), "round"].filter((kind) => game.views[0].stops[kind].length);
$("kind").append(...kinds.map((kind) => new Option(kind[0].toUpperCase() + kind.slice(1), kind)));
$("kind").onchange = drawControls;
$("view").append(...game.views.map(({ pov }) => new Option(pov ? `As ${pov}` : "All hands")));
$("view").onchange = () => go(here);
$("slider").max = last;
$("slider").oninput = () => go($("slider").valueAsNumber);
for (const button of document.querySelectorAll("[data-key]")) button.onclick = actions[button.dataset.key];
for (const button of document.querySelectorAll("[data-go]")) button.onclick = () => go(Number(button.dataset.go));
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
// A notebook may load the page while it is out of view, and it makes its frame as tall as the page.
new ResizeObserver(() => {
  scrollPanes();
  if (location.protocol === "about:") parent.postMessage({ haggisHeight: document.body.offsetHeight + 1 }, "*");
}).observe(document.body);
