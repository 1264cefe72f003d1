// Links to a place in a game, such as r2m14&pov=North, and the page's address that follows them.

/** The link to a step, with the cursor's point of view or chosen player. */
export function linkTo(cursor, index = cursor.here) {
  const { round, move } = cursor.game.steps[index];
  const key = cursor.pov !== null ? "pov" : cursor.chosenSeat !== null && "player";
  return `r${round}m${move}${key ? `&${key}=${encodeURIComponent(cursor.player.name)}` : ""}`;
}

/** The step nearest to a place such as "r2m14", and what is wrong with the place. */
function findPlace(cursor, place) {
  const { steps, start } = cursor.game;
  if (!place) return [start];
  const [, round, move = 0] = place.match(/^r(\d+)(?:m(\d+))?$/i) ?? [];
  if (!round) return [start, `The link “#${place}” names no move. Links look like #r2m14.`];
  const deal = cursor.indexOf(Number(round), 0);
  if (deal < 0) return [start, `There is no round ${round}: the last is round ${steps.at(-1).round}.`];
  const last = steps.findLast((step) => step.round === Number(round)).move;
  if (move > last) return [deal, `Round ${round} has no move ${move}: it stops at move ${last}. This is its deal.`];
  return [deal + Number(move)];
}

/**
 * Moves the cursor as near to a link as it can, and returns what was wrong with the link.
 * `isViewUnclear` says that it may have been meant to hide hands, and that it is not known whose.
 */
export function followLink(cursor, link) {
  const [first, ...rest] = link.split("&");
  const [place, settings] = first.includes("=") ? ["", link] : [first, rest.join("&")];
  const [index, placeProblem] = findPlace(cursor, place);
  const { pov, player, ...unknown } = Object.fromEntries(new URLSearchParams(settings));
  const viewNumber = cursor.game.views.findIndex((view) => view.pov !== null && view.pov === cursor.seatNamed(pov));
  const viewProblems = [
    pov !== undefined && viewNumber < 0 && `This page has no point of view for “${pov}”.`,
    ...Object.keys(unknown).map((key) => `“${key}” means nothing in a link. Links look like #r2m14&pov=NAME.`),
  ].filter(Boolean);
  const playerProblem = player !== undefined && cursor.seatNamed(player) === null && `“${player}” is not in this game.`;
  cursor.viewNumber = Math.max(viewNumber, 0);
  cursor.chosenSeat = cursor.seatNamed(player);
  cursor.go(index, true);
  return {
    problem: [placeProblem, playerProblem, ...viewProblems].filter(Boolean).join(" "),
    isViewUnclear: viewProblems.length > 0 && cursor.pov === null,
  };
}

// Safari refuses more than 100 changes to the history in 30 seconds. After a burst, this makes two a second.
const REWRITE_MS = 500, BURST = 20;

/**
 * The part of the page's hash after `prefix`. `onLink` hears each change that the user makes.
 * Each jump is an entry in the history, and so is each run of single steps.
 */
export function pageAddress(prefix, onLink, signal) {
  let paidUntil = 0, timer, wasStep = false, needsEntry = false;
  const isOurs = () => location.hash.slice(1).startsWith(prefix);
  const read = () => (isOurs() ? location.hash.slice(1 + prefix.length) : "");

  function writeSoon(link) {
    clearTimeout(timer);
    const now = performance.now(), wait = paidUntil - BURST * REWRITE_MS - now;
    if (wait > 0) {
      timer = setTimeout(writeSoon, wait, link);
      return;
    }
    paidUntil = Math.max(paidUntil, now) + REWRITE_MS;
    if (link !== read()) history[needsEntry ? "pushState" : "replaceState"](null, "", `#${prefix}${link}`);
    needsEntry = false;
  }

  function write(link, isStep) {
    if (window !== parent) return; // a frame's history would be mixed into its page's
    needsEntry ||= !(isStep && wasStep);
    wasStep = isStep;
    writeSoon(link);
  }

  window.addEventListener("hashchange", () => {
    clearTimeout(timer);
    wasStep = false;
    if (isOurs() || `${location.hash}/` === `#${prefix}`) onLink(read());
  }, { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));
  return { read, write };
}
