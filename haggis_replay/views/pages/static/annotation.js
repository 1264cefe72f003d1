// Draws one annotation, from the coach or a review: its grade, its reasons, its lines and its options.
import { sentence, withCards } from "./cards.js";
import { fill, h, paragraphs } from "./dom.js";

/** The key to the marks on a hand, which also names a move that has no cards. */
export const marksKey = ({ played, best }) => [["best", "better", best], ["played", "played", played]]
  .map(([kind, word, move]) => h("span", { class: "key" }, h("i", { class: `mark ${kind}`, "aria-hidden": true }), ` ${word}: `, withCards(move)));

function optionTable({ headings, options, legend }) {
  const cells = (tag, texts) => texts.map((text) => h(tag, { class: "number" }, text));
  const row = ({ name, figures, tags }) => h("tr", { class: tags.filter((tag) => !tag.includes(" ")).join(" ") },
    h("td", {}, withCards(name), tags.map((tag) => [" ", h("span", { class: "tag" }, tag)])), cells("td", figures));
  // A first look ranks under every searched option, whatever its figure, so the table says where those begin.
  const why = options.some(({ tags }) => tags.includes("if suits allow")) ? "Not searched, or not surely legal" : "Not searched";
  const divider = () => h("tr", { class: "divider" }, h("td", { colspan: headings.length }, `${why}, so ranked last`));
  const rows = (shown) => shown.map((option, n) => [option.isFirstLook && n > 0 && !shown[n - 1].isFirstLook && divider(), row(option)]);
  const leading = options.filter((option) => option.isLeading);
  const body = h("tbody", {}, rows(leading));
  const showAll = `Show all ${options.length} options`;
  const toggle = h("button", { class: "quiet", "aria-expanded": false, onclick() {
    const isOpen = toggle.ariaExpanded !== "true";
    toggle.ariaExpanded = isOpen;
    fill(toggle, isOpen ? "Show fewer" : showAll);
    fill(body, rows(isOpen ? options : leading));
  } }, showAll);
  return [
    h("div", { class: "options" },
      h("table", {}, h("thead", {}, h("tr", {}, h("th", {}, headings[0]), cells("th", headings.slice(1)))), body)),
    leading.length < options.length && toggle,
    h("details", { class: "fine" }, h("summary", {}, "What the figures mean"), paragraphs(legend)),
  ];
}

const LINE_NAMES = { best: "Better line", played: "Line played" };

/** The places of a line's moves, in a list for each trick. */
function tricksOf({ steps }) {
  const tricks = [];
  for (let at = 1; at < steps.length; at++) {
    if (at === 1 || (steps[at - 1].position.trickOver && steps[at].kind !== "give")) tricks.push([]);
    tricks.at(-1).push(at);
  }
  return tricks;
}

/** The two lines of an error. `onShow` gets what to put on the table, or null when the user leaves them. */
function linePlayer(annotation, onShow) {
  const { lines, names } = annotation;
  const element = h("div", { class: "lines" });
  let line = null, place = 0;

  const moveWords = ({ seat, short, position }) => [h("span", { class: "who" }, position.seats[seat].label), " ", withCards(short)];

  function show(wanted, at) {
    line = wanted;
    place = line ? Math.max(0, Math.min(at, line.steps.length - 1)) : 0;
    draw();
    onShow?.(line && {
      position: line.steps[place].position,
      caption: `${LINE_NAMES[line.kind]}, ${place ? `${place} of ${line.steps.length - 1}` : "before the choice"} · sampled deal`,
      isSampled: true,
    });
  }

  function moveButton(at) {
    const isOwn = line.steps[at].seat === annotation.seat;
    const attributes = { class: isOwn && "own", "aria-current": at === place && "step", "data-focus": `move-${at}` };
    return h("button", { ...attributes, onclick: () => show(line, at) }, moveWords(line.steps[at]));
  }

  const openLine = () => [
    h("p", { class: "line-text", "aria-live": "polite" }, sentence(line.steps[place].text, names)),
    h("ol", { class: "line-moves", "aria-label": "The tricks of the line" }, tricksOf(line).map((trick) => h("li", {}, trick.map(moveButton)))),
    h("p", { class: "fine" }, line.caveat),
  ];

  function draw() {
    const choice = (each) => h("button", {
      class: each.kind, "aria-pressed": each === line, "data-focus": each.kind, onclick: () => show(each === line ? null : each, 1),
    }, h("b", {}, LINE_NAMES[each.kind]), h("span", {}, sentence(each.result, names)));
    fill(element, h("div", { class: "choices" }, lines.map(choice)), line && openLine());
  }

  function step(by) {
    if (line) show(line, place + by);
    return line !== null;
  }

  draw();
  const nextLine = () => lines.length > 0 && show(lines[lines.indexOf(line) + 1] ?? null, 1);
  return { element, step, nextLine, close: () => line && show(null) };
}

/**
 * An annotation's panel. `onShow` gets the options for the table's `show`, with a `position`, for each
 * move of a line, and null when the line is closed. `step(by)` returns whether a line is open.
 */
export function annotationPanel(annotation, { onShow, isBrief = false } = {}) {
  const { grade, sign, title, summary, reasons, options, lines, names } = annotation;
  const player = linePlayer(annotation, onShow);
  const element = h("div", { class: `annotation grade-${grade}` },
    h("p", {}, h("b", { class: "grade" }, sign ? `${sign} ${title}` : title), " ", sentence(summary, names)),
    lines.length > 0 && player.element,
    paragraphs(reasons.map((text) => sentence(text, names))),
    options.length > 1 && !isBrief && optionTable(annotation));
  return { ...player, element };
}
