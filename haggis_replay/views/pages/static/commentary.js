// What is said of the current step: the move, the audit's findings, a round's scores and the annotations.
import { annotationPanel } from "./annotation.js";
import { cardRow, sentence } from "./cards.js";
import { fill, h, paragraphs } from "./dom.js";
import { scoreTable } from "./scores.js";

/** `onLine` gets each position of a line that the user steps through. `buttons` go beside the heading. */
export function commentary(cursor, onLine, buttons) {
  const where = h("h2", { class: "where" });
  const before = h("span", { class: "fine before" }, "before the choice");
  const said = h("div", { class: "said", "aria-live": "polite" });
  const judged = h("div");
  const unseen = h("div", { class: "unseen" });
  const element = h("section", { class: "panel commentary" }, h("header", {}, h("div", {}, where, before), buttons), said, judged, unseen);
  let panels = [], drawnFor;

  function draw() {
    const { step } = cursor;
    const { findings, annotations } = cursor.seen();
    const { position } = cursor.seen(cursor.shown);
    fill(unseen, position.unseen.length > 0 && [h("h3", { class: "fine" }, "Not yet seen"), cardRow(position.unseen)]);
    element.classList.toggle("opened", cursor.opened !== null);
    // An open line or list of options outlasts newer data for the same step.
    const subject = [cursor.here, cursor.viewNumber, annotations.length].join();
    if (subject === drawnFor) return;
    drawnFor = subject;
    const drawn = (text) => sentence(text, cursor.names);
    panels = annotations.map((each, n) => annotationPanel(each, { onShow: onLine, isBrief: n > 0 && !each.isError }));
    fill(where, `Round ${step.round}, move ${step.move}`);
    fill(said,
      h("div", {},
        h("p", { class: "text" }, drawn(step.text)),
        findings.map(({ severity, lines }) => paragraphs(lines.map(drawn), severity)),
        paragraphs(step.notes, "note"),
        paragraphs(step.ending, "ending"),
        paragraphs(step.comments, "comment")),
      step.scores && scoreTable(step.scores));
    fill(judged, panels.map((panel) => panel.element));
  }

  return {
    element,
    draw,
    stepLine: (by) => panels.some((panel) => panel.step(by)),
    nextLine: () => panels.forEach((panel) => panel.nextLine()),
    closeLine: () => panels.forEach((panel) => panel.close()),
  };
}
