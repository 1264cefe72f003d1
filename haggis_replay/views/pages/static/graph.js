// The graph of the chosen player's chance of winning. It is in percentages, so it fits any width.
import { fill, h, svg } from "./dom.js";

function curve(points, even) {
  const line = points.map(([x, chance]) => `${x},${100 - 100 * chance}`).join(" ");
  const level = 100 - 100 * even;
  const area = `${points[0][0]},${level} ${line} ${points.at(-1)[0]},${level}`;
  const half = (name, y, height) => svg("svg",
    { class: name, y, height, width: 100, viewBox: `0 ${y} 100 ${height}`, preserveAspectRatio: "none" },
    svg("polygon", { points: area }));
  return svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
    half("ahead", 0, level), half("behind", level, 100 - level),
    svg("line", { x1: 0, x2: 100, y1: level, y2: level }), svg("polyline", { points: line }));
}

/** `jump(index, open)` is called when the user points at a move. */
export function chanceGraph(cursor, jump) {
  const caption = h("figcaption");
  const plot = h("div", { class: "graph", role: "img", "aria-label": "The estimated chance of winning, move by move", onclick });
  const element = h("figure", { class: "panel chances" }, caption, plot);
  const across = (index) => (100 * index) / Math.max(cursor.last, 1);
  const at = (index, chance) => ({ left: `${across(index)}%`, ...(chance !== undefined && { bottom: `${100 * chance}%` }) });

  function onclick({ clientX }) {
    const { left, width } = plot.getBoundingClientRect();
    jump(Math.round(Math.max(0, Math.min((clientX - left) / width, 1)) * cursor.last));
  }

  function dot({ index, number, annotation }, chance) {
    const open = (event) => {
      event.stopPropagation();
      jump(index, number);
    };
    const title = `${annotation.title}: ${annotation.summary}`;
    return h("span", { class: `dot grade-${annotation.grade}`, style: at(index, chance), title, onclick: open });
  }

  function draw() {
    const { player, game, here } = cursor;
    const points = player.chances.filter(([index]) => cursor.isKnown(index));
    const latest = (place) => points.findLast(([index]) => index <= place);
    const even = 1 / game.players.length;
    plot.hidden = !player.chances.length;
    element.hidden = plot.hidden && !(game.words.noGraph && game.graded.includes(cursor.seat));
    if (plot.hidden) return fill(caption, h("span", { class: "fine" }, game.words.noGraph));
    fill(caption, `${player.label}'s chance of winning: `, h("b", {}, latest(here)?.[2] ?? "not yet known"));
    fill(plot,
      [1, even, 0].map((chance) => h("span", { class: "tick", style: at(0, chance) }, `${Math.round(100 * chance)}%`)),
      cursor.stops("round").filter((index) => cursor.isKnown(index))
        .map((index) => h("span", { class: "round", style: at(index) }, index ? game.steps[index].round : "R1")),
      points.length > 0 && curve(points.map(([index, chance]) => [across(index), chance]), even),
      h("span", { class: "now", style: at(here) }),
      cursor.mistakes().filter(({ index }) => latest(index)).reverse().map((found) => dot(found, latest(found.index)[1])));
  }

  return { element, draw };
}
