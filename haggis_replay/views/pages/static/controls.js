// The buttons and keys that move through a game.
import { fill, h, svg } from "./dom.js";

const STEP_BUTTONS = [
  ["Home", "Start", "M4 3v10M12 3 7 8l5 5"],
  ["ArrowUp", "Previous trick", "M8 3 3 8l5 5M13 3 8 8l5 5"],
  ["ArrowLeft", "Back", "M10.5 3l-5 5 5 5"],
  ["ArrowRight", "Forward", "M5.5 3l5 5-5 5"],
  ["ArrowDown", "Next trick", "M3 3l5 5-5 5M8 3l5 5-5 5"],
  ["End", "End", "M12 3v10M4 3l5 5-5 5"],
];

/** Whether a key belongs to the element that has the focus, or to the browser. A menu has no use for ← and →. */
function isTaken({ target, key, ctrlKey, metaKey, altKey, defaultPrevented }) {
  if (ctrlKey || metaKey || altKey || defaultPrevented || document.querySelector("dialog[open]")) return true;
  if (target.matches("select")) return key !== "ArrowLeft" && key !== "ArrowRight";
  return target.matches("textarea, input:not([type=range]), [contenteditable]");
}

/**
 * `viewer` has `go(index, open)`, `jump(index, open)`, `isInLine()`, `stepLine(by)` and `closeLine()`.
 * `otherKeys` maps further keys to what they do.
 */
export function gameControls(cursor, viewer, otherKeys) {
  const kinds = h("select", { "aria-label": "What to jump to", onchange: draw });
  const slider = h("input", { type: "range", min: 0, "aria-label": "Place in the game", oninput: () => viewer.go(slider.valueAsNumber) });

  function stop(kind, direction) {
    const places = cursor.stops(kind);
    return direction > 0 ? places.find((index) => index > cursor.here) : places.findLast((index) => index < cursor.here);
  }

  // Each of these gives what to do, or nothing if it leads nowhere.
  const stepTo = (index) => index >= 0 && index <= cursor.last && (() => viewer.go(index));
  const jumpTo = (index, open) => index !== undefined && index !== cursor.here && (() => viewer.jump(index, open));
  const jumpBy = (kind, direction) => jumpTo(stop(kind, direction), kind === "costly move");
  const inLine = (by) => viewer.isInLine() && (() => viewer.stepLine(by));
  const moves = {
    // From an opened mistake, forward makes the move.
    ArrowRight: () => inLine(1) || stepTo(cursor.here + (cursor.opened === null ? 1 : 0)),
    ArrowLeft: () => inLine(-1) || stepTo(cursor.here - 1),
    ArrowDown: () => stepTo(stop("trick", 1)),
    ArrowUp: () => stepTo(stop("trick", -1)),
    Home: () => inLine(-Infinity) || jumpTo(0),
    End: () => inLine(Infinity) || jumpTo(cursor.last),
    Escape: () => viewer.isInLine() && viewer.closeLine,
    "]": () => jumpBy("round", 1),
    "[": () => jumpBy("round", -1),
    later: () => jumpBy(kinds.value, 1),
    earlier: () => jumpBy(kinds.value, -1),
  };
  for (const [key, kind] of Object.entries(cursor.game.words.letters)) {
    moves[key] = () => jumpBy(kind, 1);
    moves[key.toUpperCase()] = () => jumpBy(kind, -1);
  }

  const button = ([key, name, path]) => h("button",
    { "data-key": key, "aria-label": name, title: name, onclick: () => (moves[key]() || draw)() },
    svg("svg", { viewBox: "0 0 16 16" }, svg("path", { d: path })));
  const leaveLine = h("button", { class: "primary", onclick: viewer.closeLine }, "Back to the game");
  const steps = h("div", { class: "steps" }, STEP_BUTTONS.map(button), leaveLine);
  const jumps = h("div", { class: "jumps" }, slider,
    button(["earlier", "Jump back", STEP_BUTTONS[2][2]]), kinds, button(["later", "Jump forward", STEP_BUTTONS[3][2]]));

  function drawKinds() {
    const { words, views } = cursor.game;
    const offered = [...Object.values(words.letters), "round"].filter((kind) => views[0].stops[kind].length);
    if (offered.length === kinds.length) return;
    fill(kinds, offered.map((kind) => h("option", { value: kind }, kind[0].toUpperCase() + kind.slice(1))));
  }

  function draw() {
    drawKinds();
    slider.max = cursor.last;
    slider.value = cursor.here;
    slider.ariaValueText = `Round ${cursor.step.round}, move ${cursor.step.move}`;
    steps.classList.toggle("in-line", viewer.isInLine());
    leaveLine.hidden = !viewer.isInLine();
    // Unlike `disabled`, this lets a button keep the focus.
    for (const each of [...steps.children, ...jumps.children]) {
      if (each.dataset.key) each.ariaDisabled = !moves[each.dataset.key]();
    }
  }

  function onKey(event) {
    if (isTaken(event)) return;
    const action = otherKeys[event.key] ?? moves[event.key]?.();
    if (!action) return;
    event.preventDefault();
    action();
  }

  return { steps, jumps, draw, onKey };
}
