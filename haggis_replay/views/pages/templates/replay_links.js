// Keeps the address and the page in step: #r2m14, or #r2m14&pov=North.
function address(index) {
  const { pov } = view();
  return `#${steps[index].id}${pov ? `&pov=${encodeURIComponent(pov)}` : ""}`;
}

function link(index, className, ...children) {
  const element = make("a", className, ...children);
  element.href = address(index);
  element.onclick = (event) => { event.preventDefault(); go(index); };
  return element;
}

// Safari refuses more than 100 rewrites in 30 seconds. After a burst, this makes two a second.
const REWRITE_MS = 500, BURST = 20;
let rewritesPaidUntil = 0, rewriteTimer;
function rewriteAddress() {
  // A page inside a notebook has no address of its own.
  if (location.protocol === "about:") return;
  clearTimeout(rewriteTimer);
  const now = performance.now();
  const wait = rewritesPaidUntil - BURST * REWRITE_MS - now;
  if (wait > 0) {
    rewriteTimer = setTimeout(rewriteAddress, wait);
  } else if (location.hash !== address(here)) {
    rewritesPaidUntil = Math.max(rewritesPaidUntil, now) + REWRITE_MS;
    history.replaceState(null, "", location.href.split("#")[0] + address(here));
  }
}

// These two go as near as they can, and return what was wrong.
function followPlace(place) {
  if (!place) return "";
  const [, round, move = 0] = place.match(/^r(\d+)(?:m(\d+))?$/i) ?? [];
  if (!round) return `The link “#${place}” names no move. Links look like #r2m14.`;
  const deal = steps.findIndex((step) => step.round === Number(round));
  if (deal < 0) return `There is no round ${round}: the last is round ${steps.at(-1).round}.`;
  const last = steps.findLast((step) => step.round === Number(round)).move;
  here = deal + (move > last ? 0 : Number(move));
  return move > last ? `Round ${round} has no move ${move}: it stops at move ${last}. This is its deal.` : "";
}

function followView(name) {
  const index = game.views.findIndex(({ pov }) => pov?.toLowerCase() === name?.toLowerCase());
  if (index >= 0) $("view").selectedIndex = index;
  return name && index < 0 ? `This page has no point of view for “${name}”.` : "";
}

function followLink() {
  clearTimeout(rewriteTimer);
  const [place, ...rest] = location.hash.slice(1).split("&");
  const problems = [followPlace(place), followView(new URLSearchParams(rest.join("&")).get("pov"))];
  draw(problems.join(" ").trim());
}
