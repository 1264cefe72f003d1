// The lists beside the table: the chosen player's mistakes, the moves of the round, and the scores.
import { withCards } from "./cards.js";
import { fill, h } from "./dom.js";
import { scoreCard } from "./scores.js";

const GRADE_HEADINGS = { blunder: ["??", "Blunders"], mistake: ["?", "Mistakes"], inaccuracy: ["?!", "Inaccuracies"] };

/** Scrolls a list, and not the page, until its current row shows. */
function showCurrentRow(list) {
  const row = list.querySelector("[aria-current]");
  if (!row) return;
  const [above, below] = [row.offsetTop - 60, row.offsetTop + row.offsetHeight + 60 - list.clientHeight];
  list.scrollTop = Math.max(below, Math.min(list.scrollTop, above));
}

/** `link(index, open, attributes, ...children)` makes a row that goes to a step. */
export function gameLists(cursor, link) {
  const list = h("div");
  const rounds = h("nav", { class: "rounds", "aria-label": "Rounds" });
  const tabs = h("div", { class: "tabs" });
  const element = h("section", { class: "panel lists" }, tabs, rounds, list);
  let chosenTab = null;
  new ResizeObserver(() => showCurrentRow(list)).observe(list);

  function mistakeRow({ index, number, annotation }) {
    const { round, move } = cursor.game.steps[index];
    const isCurrent = index === cursor.here && number === (cursor.opened ?? 0);
    return link(index, number, { "aria-current": isCurrent && "step", "data-focus": `mistake-${index}-${number}` },
      h("span", { class: "place soft" }, `R${round}, move ${move}`, annotation.theme && ` · ${annotation.theme}`),
      h("b", { class: "loss" }, annotation.loss),
      h("span", { class: "what" },
        h("span", {}, withCards(annotation.played)), " ", h("span", {}, h("span", { class: "soft" }, "→ "), withCards(annotation.best))));
  }

  function mistakeGroups() {
    const { game, seat, player, pov } = cursor;
    const mistakes = cursor.mistakes();
    const soFar = pov === null ? "" : " so far";
    if (!game.graded.includes(seat)) return h("p", { class: "soft" }, `No decision of ${player.label}'s has been judged yet.`);
    if (!mistakes.length) return h("p", { class: "soft" }, `${player.label} made no mistake that was found${soFar}.`);
    return [
      h("p", { class: "fine" }, `${player.label}'s losses, in points or, with %, in the chance of winning. ≈ marks an estimate.`),
      Object.entries(GRADE_HEADINGS).map(([grade, [sign, heading]]) => {
        const rows = mistakes.filter(({ annotation }) => annotation.grade === grade).map(mistakeRow);
        const title = h("h3", {}, h("span", { class: "disc" }, sign), `${heading}${soFar}: ${rows.length}`, h("span", { class: "fine" }, "played → better"));
        return rows.length > 0 && h("div", { class: `grade-${grade}` }, title, rows);
      }),
      h("p", { class: "fine" }, game.words.basis),
    ];
  }

  function moveRow(index) {
    const { move, seat, short } = cursor.game.steps[index];
    const { sign, findings, annotations, position } = cursor.seen(index);
    const endsTrick = position.trickOver || move === 0;
    return link(index, true, { class: endsTrick && "trick-end", "aria-current": index === cursor.here && "step", "data-focus": `move-${index}` },
      h("span", { class: "number soft" }, move || ""),
      h("span", { class: "who" }, move ? cursor.game.players[seat]?.label : cursor.hasOnlyScores(index) ? "No moves" : "The deal"),
      h("span", { class: "what" }, move > 0 && withCards(short)),
      h("b", { class: findings.length ? "error" : `sign grade-${annotations[0]?.grade}` }, sign));
  }

  function moveRows() {
    const { game, step, here } = cursor;
    const indexes = [...game.steps.keys()].filter((index) => game.steps[index].round === step.round && cursor.isKnown(index));
    fill(rounds, h("span", { class: "fine" }, "Round"), cursor.stops("round").map((index) =>
      link(index, false, { "aria-current": index === here - step.move && "true", "data-focus": `round-${index}` }, game.steps[index].round)));
    return indexes.map(moveRow);
  }

  function open(name) {
    chosenTab = name;
    list.scrollTop = 0;
    draw();
  }

  const contents = { mistakes: mistakeGroups, moves: moveRows, totals: () => scoreCard(cursor, link) };

  function draw() {
    const { isJudged, steps } = cursor.game;
    const shown = chosenTab ?? (isJudged ? "mistakes" : steps.some((step) => step.move > 0) ? "moves" : "totals");
    const tab = (name, title) => h("button", { "aria-pressed": name === shown, "data-focus": name, onclick: () => open(name) }, title);
    fill(tabs, isJudged && tab("mistakes", "Mistakes"), tab("moves", "Moves"), tab("totals", "Scores"));
    rounds.hidden = shown !== "moves";
    list.className = `list ${shown}`;
    fill(list, contents[shown]());
    showCurrentRow(list);
  }

  return { element, draw, open };
}
