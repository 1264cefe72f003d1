// Tables of scores. They have a column for each player, since a phone has no room for one for each source of points.
import { h } from "./dom.js";

/** A round's scores, from a row of headings and a row for each player. */
export function scoreTable([headings, ...players]) {
  const row = (tag, n) => h("tr", {}, h("th", {}, headings[n]), players.map((cells) => h(tag, { class: "number" }, cells[n])));
  return h("table", { class: "scores" }, headings.map((_, n) => row(n ? "td" : "th", n)));
}

/** Each round's scores and totals, as far as the point of view knows them. `link` is as in `gameLists`. */
export function scoreCard(cursor, link) {
  const { steps, players } = cursor.game;
  const cell = ([, score, total]) => h("td", { class: "number" }, h("b", {}, total), h("span", { class: "fine" }, score));
  const row = (index) => h("tr", { "aria-current": steps[index].round === cursor.step.round && "true" },
    h("th", {}, link(index, false, { "data-focus": `scores-${index}` }, `Round ${steps[index].round}`, h("b", { class: "error" },
      cursor.seen(index).findings.some(({ severity }) => severity === "error") && "!"))),
    steps[index].scores.slice(1).map(cell));
  const ends = cursor.stops("round end").filter((index) => steps[index].scores && cursor.isKnown(index));
  if (!ends.length) return h("p", { class: "soft" }, "No round has ended yet.");
  return [
    h("table", {}, h("tr", {}, h("td"), players.map(({ label }) => h("th", { class: "number" }, label))), ends.map(row)),
    h("p", { class: "fine" }, "Each total stands above the round's score."),
  ];
}
