// The two lists beside the table: the chosen player's mistakes, and the moves of the round.
import { withCards } from "./cards.js";
import { fill, h } from "./dom.js";

const GRADE_HEADINGS = { blunder: "Blunders", mistake: "Mistakes", inaccuracy: "Inaccuracies" };

/** Scrolls a list, and not the page, until its current row shows. */
function showCurrentRow(list) {
  const row = list.querySelector("[aria-current]");
  if (!row) return;
  const [above, below] = [row.offsetTop - 30, row.offsetTop + row.offsetHeight + 30 - list.clientHeight];
  list.scrollTop = Math.max(below, Math.min(list.scrollTop, above));
}

/** `link(index, open, attributes, ...children)` makes a row that goes to a step. */
export function gameLists(cursor, link) {
  const mistakeList = h("div", { class: "list mistakes" });
  const moveList = h("div", { class: "list moves" });
  const rounds = h("nav", { class: "rounds", "aria-label": "Rounds" });
  const tabs = h("div", { class: "tabs" });
  const element = h("section", { class: "panel lists" }, tabs, mistakeList, rounds, moveList);
  let chosenTab = null;

  function mistakeRow({ index, number, annotation }) {
    const { round, move } = cursor.game.steps[index];
    const isCurrent = index === cursor.here && number === (cursor.opened ?? 0);
    return link(index, number, { "aria-current": isCurrent && "step", "data-focus": `mistake-${index}-${number}` },
      h("b", { class: "disc" }, annotation.sign),
      h("span", { class: "what" },
        h("span", { class: "soft" }, `Round ${round}, move ${move}`, annotation.theme && ` · ${annotation.theme}`),
        h("span", {}, withCards(annotation.played), h("span", { class: "soft" }, " → "), withCards(annotation.best))),
      h("b", { class: "loss" }, annotation.loss));
  }

  function mistakeGroups(mistakes) {
    const { game, seat, player, pov } = cursor;
    const soFar = pov === null ? "" : " so far";
    if (!game.graded.includes(seat)) return h("p", { class: "soft" }, `No decision of ${player.label}'s has been judged.`);
    if (!mistakes.length) return h("p", { class: "soft" }, `${player.label} made no mistake that was found${soFar}.`);
    return [
      Object.entries(GRADE_HEADINGS).map(([grade, heading]) => {
        const rows = mistakes.filter(({ annotation }) => annotation.grade === grade).map(mistakeRow);
        const title = h("h3", {}, `${heading}${soFar}: ${rows.length}`, h("span", { class: "fine" }, "played → better, and the loss"));
        return rows.length > 0 && h("div", { class: `grade-${grade}` }, title, rows);
      }),
      h("p", { class: "fine" }, game.words.basis, " ≈ marks an estimate. A loss is in points, or with % in the chance of winning."),
    ];
  }

  function moveRow(index) {
    const { move, seat, short } = cursor.game.steps[index];
    const { sign, findings, annotations } = cursor.seen(index);
    return link(index, true, { "aria-current": index === cursor.here && "step", "data-focus": `move-${index}` },
      h("span", { class: "number soft" }, move || ""),
      h("span", { class: "who" }, move ? cursor.game.players[seat]?.label : "The deal"),
      h("span", { class: "what" }, move > 0 && withCards(short)),
      h("b", { class: findings.length ? "error" : `sign grade-${annotations[0]?.grade}` }, sign));
  }

  function drawMoves() {
    const { game, step, here } = cursor;
    const indexes = [...game.steps.keys()].filter((index) => game.steps[index].round === step.round && cursor.isKnown(index));
    fill(rounds, h("span", { class: "fine" }, "Round"), cursor.stops("round").map((index) =>
      link(index, false, { "aria-current": index === here - step.move && "true", "data-focus": `round-${index}` }, game.steps[index].round)));
    fill(moveList, indexes.map(moveRow));
    showCurrentRow(moveList);
  }

  function open(name) {
    chosenTab = name;
    draw();
  }

  function draw() {
    const mistakes = cursor.mistakes();
    const shown = chosenTab ?? (cursor.game.isJudged ? "mistakes" : "moves");
    const tab = (name, title) => h("button", { "aria-pressed": name === shown, "data-focus": name, onclick: () => open(name) }, title);
    fill(tabs, cursor.game.isJudged && tab("mistakes", `${cursor.player.label}'s mistakes`), tab("moves", "Moves"));
    mistakeList.hidden = shown !== "mistakes";
    moveList.hidden = rounds.hidden = shown !== "moves";
    if (shown === "moves") return drawMoves();
    fill(mistakeList, mistakeGroups(mistakes));
    showCurrentRow(mistakeList);
  }

  return { element, draw, open };
}
