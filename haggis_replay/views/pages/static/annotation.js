// Draws one annotation, from the coach or a review: its grade, its reasons, its lines and its options.
import { sentence, withCards } from "./cards.js";
import { fill, h } from "./dom.js";

/** The key to the marks on a hand, which also names a move that has no cards. */
export const marksKey = ({ played, best }) => [["best", "better", best], ["played", "played", played]]
  .map(([kind, word, move]) => h("span", { class: "key" }, h("i", { class: `mark ${kind}`, "aria-hidden": true }), ` ${word}: `, withCards(move)));

function optionTable({ headings, options, legend }) {
  const cells = (tag, texts) => texts.map((text) => h(tag, { class: "number" }, text));
  const row = ({ name, figures, tags }) => h("tr", { class: tags.filter((tag) => !tag.includes(" ")).join(" ") },
    h("td", {}, withCards(name), tags.map((tag) => [" ", h("span", { class: "tag" }, tag)])), cells("td", figures));
  const leading = options.filter((option) => option.isLeading);
  const body = h("tbody", {}, leading.map(row));
  const showAll = `Show all ${options.length} options`;
  const toggle = h("button", { class: "quiet", "aria-expanded": false, onclick() {
    const isOpen = toggle.ariaExpanded !== "true";
    toggle.ariaExpanded = isOpen;
    fill(toggle, isOpen ? "Show fewer" : showAll);
    fill(body, (isOpen ? options : leading).map(row));
  } }, showAll);
  return [
    h("div", { class: "options" },
      h("table", {}, h("thead", {}, h("tr", {}, h("th", {}, headings[0]), cells("th", headings.slice(1)))), body)),
    leading.length < options.length && toggle,
    h("details", { class: "fine" }, h("summary", {}, "What the figures mean"), legend.map((text) => h("p", {}, text))),
  ];
}

/** The two lines of an error. `onShow` gets what to put on the table, or null when the user leaves them. */
function linePlayer({ lines, marks, names, played, best }, onShow) {
  const element = h("div", { class: "lines" });
  let line = null, place = 0;

  function show(wanted, at) {
    line = wanted;
    place = line ? Math.max(0, Math.min(at, line.steps.length - 1)) : 0;
    draw();
    onShow?.(line && {
      position: line.steps[place].position,
      marks: place === 0 ? marks : undefined,
      caption: place === 0 ? ["Sampled deal ", marksKey({ played, best })]
        : `${line.kind === "best" ? "Better line" : "Line played"}, ${place} of ${line.steps.length - 1} · sampled deal`,
      isSampled: true,
    });
  }

  function moveButton({ seat, short, position }, at) {
    const attributes = { class: seat === marks.seat && "own", "aria-current": at === place && "step", "data-focus": `move-${at}` };
    return h("button", { ...attributes, onclick: () => show(line, at) },
      h("span", { class: "soft" }, position.seats[seat].label), " ", withCards(short));
  }

  function openLine() {
    const stepButton = (by, name, sign) => h("button", {
      "aria-label": name, "data-focus": name, "aria-disabled": !line.steps[place + by], onclick: () => step(by),
    }, sign);
    return [
      h("div", { class: "stepper" },
        stepButton(-1, "Back in the line", "‹"), stepButton(1, "Forward in the line", "›"),
        h("p", { "aria-live": "polite" }, sentence(line.steps[place].text, names))),
      h("div", { class: "line-moves" }, line.steps.map((each, at) => at > 0 && moveButton(each, at))),
      h("p", { class: "fine" }, line.caveat),
    ];
  }

  function draw() {
    const choice = (each) => h("button", {
      class: each.kind, "aria-pressed": each === line, "data-focus": each.kind, onclick: () => show(each === line ? null : each, 1),
    }, h("b", {}, sentence(each.title, names)), h("span", {}, each.result));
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
    reasons.map((text) => h("p", {}, sentence(text, names))),
    lines.length > 0 && player.element,
    options.length > 1 && !isBrief && optionTable(annotation));
  return { ...player, element };
}
