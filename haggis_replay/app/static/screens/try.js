// Try a move at one of a game's decisions, and play on against the expert.
import { fill, h } from "/table/dom.js";
import { scoreTable } from "/table/scores.js";
import { moveTable } from "../move-table.js";
import { gameAddress, go } from "../router.js";
import { button, terms, titleBar } from "../widgets.js";

export async function tryScreen(screen, id, round, move, player) {
  const start = { round: Number(round), move: Number(move), player };
  const post = (action, line, play) => screen.post(`games/${id}/${action}`, { place: { ...start, line }, play });
  // The first position, and the server's reply to each move since. Taking back drops the last.
  let turns = screen.saved.turns ?? [await post("try", [])];

  const feedback = h("section", { class: "panel feedback" });
  const table = moveTable(screen, {
    send: (play) => post("grade", turns.at(-1).line, play),
    async accept(lesson, play) {
      fill(feedback, table.explain(lesson));
      const turn = await post("try", turns.at(-1).line, play);
      keep([...turns, { ...turn, lesson }]);
      await table.animate(turn);
      drawTable();
    },
  });
  const takeBack = () => table.whileBusy(() => restore(turns.slice(0, Math.max(1, turns.length - 1))));
  const startAgain = () => table.whileBusy(() => restore(turns.slice(0, 1)));
  const leave = () => (screen.saved.cameFromGame ? history.back() : go(gameAddress(id, start.round, start.move + 1)));
  const undoButtons = [button("Take back", takeBack, { title: "Take back (u)" }), button("Start again", startAgain)];

  function keep(next) {
    turns = next;
    screen.save({ turns });
    const { lesson, frames } = turns.at(-1);
    const { scores } = frames.at(-1);
    for (const each of undoButtons) each.disabled = turns.length === 1;
    fill(feedback,
      lesson ? table.explain(lesson) : [
        h("h2", {}, "What would you play?"),
        h("p", {}, "Pick cards from the hand and play them. The coach grades your move, and the expert answers it."),
      ],
      scores && [h("h2", {}, "How the round would end"), scoreTable(scores)]);
  }

  function drawTable() {
    const { lesson, prompt, notes } = turns.at(-1);
    // On a phone the coach's panel is out of sight, so its grade is repeated under the table.
    const grade = lesson && h("b", { class: `grade grade-${lesson.grade} on-phone` }, lesson.title);
    table.show({ ...turns.at(-1), prompt: [grade, " ", prompt, notes.map((note) => h("small", {}, note))] }, [button("Start again", startAgain), button("Back to the game", leave)]);
  }

  function restore(next) {
    keep(next);
    drawTable();
  }

  screen.show("Try a move",
    titleBar("Try a move", `Round ${round}, move ${start.move + 1}, as ${turns[0].player} · ${terms(turns[0])}`,
      button("Back to the game", leave, { title: "Back to the game (g)" })),
    h("div", { class: "table-and-side" }, table.element, h("aside", {}, h("div", { class: "buttons undo" }, undoButtons), feedback, table.moves)));
  screen.keys({ u: takeBack, g: leave });
  restore(turns);
  table.focus();
}
