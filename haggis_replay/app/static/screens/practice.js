// The user's own errors, as puzzles.
import { marksKey } from "/table/annotation.js";
import { withCards } from "/table/cards.js";
import { fill, h } from "/table/dom.js";
import { moveTable } from "../move-table.js";
import { address, gameAddress, go } from "../router.js";
import { state } from "../server.js";
import { button, count, emptyState, linkButton, terms, titleBar } from "../widgets.js";

const MOST_SKIPPED = 200; // they are sent in the address, whose length is limited

/** Why there is no puzzle, and what to do about it. */
function noPuzzle({ total }, isFiltered) {
  const more = [linkButton("#/", "Add a game", "primary"), linkButton("#/play", "Play the expert")];
  if (state.coaching.waiting) return emptyState("The coach is still at work", "Your puzzles appear here as it finds your mistakes.");
  if (total && isFiltered) return emptyState("All solved", "None of these puzzles is waiting.", linkButton("#/practice", "All puzzles", "primary"));
  if (total) return emptyState("All solved", "No puzzle is waiting. New games bring new ones.", more);
  if (state.ask_me) return emptyState("No puzzles yet", "Say above which player you are, and that player's mistakes come back here.");
  return emptyState("No puzzles yet", "The mistakes that the coach finds in your games come back here, to try again.", more);
}

function themePicker({ due, themes }, filter) {
  const option = (hash, label, selected) => h("option", { value: hash, selected }, label);
  return h("select", { "aria-label": "Theme", "data-focus": "theme", onchange: (event) => go(event.target.value) },
    filter.game ? option(location.hash, `This game (${due})`, true) : null,
    option("#/practice", filter.game ? "All games" : `All themes (${due})`, false),
    filter.game ? null : themes.map((each) => option(address("practice", "theme", each.theme), `${each.name} (${each.due})`, each.theme === filter.theme)));
}

/** `kind` is "theme" or "game" if the puzzles are limited to the one that `value` names. */
export async function practiceScreen(screen, kind, value) {
  const filter = kind ? { [kind]: value } : {};
  const [title, body, side] = [h("div"), h("div"), h("aside")];
  let { puzzle = null, answer = null } = screen.saved;
  let counts = null;
  let skipped = [];

  const table = moveTable(screen, {
    send: (move) => screen.post(`practice/${puzzle.id}`, move.give_up ? move : { play: move }),
    accept(reply, move) {
      answer = { ...reply, gaveUp: move.give_up };
      draw();
      return drawCounts();
    },
  });
  const layout = h("div", { class: "table-and-side" }, table.element, side);

  async function drawCounts() {
    counts = await screen.get(`practice?${new URLSearchParams(filter.game ? filter : {})}`);
    fill(title, titleBar("Practise", counts.total ? `${counts.solved} of ${count(counts.total, "puzzle")} solved` : null,
      counts.total ? themePicker(counts, filter) : null));
  }

  async function loadNext() {
    if (puzzle && !answer) skipped = [...skipped.slice(-MOST_SKIPPED), puzzle.id];
    ({ puzzle } = await screen.get(`practice/next?${new URLSearchParams({ ...filter, skipped: skipped.join(" ") })}`));
    answer = null;
    draw();
    scrollTo(0, 0);
    if (puzzle) table.focus();
  }

  const next = () => table.whileBusy(loadNext);

  function drawQuestion() {
    table.explain();
    table.show(puzzle);
    fill(side, h("section", { class: "panel feedback" },
      h("h2", {}, "Find a good move"),
      h("p", {}, "You went wrong here. Any move that the coach grades good or best solves it."),
      h("p", { class: "soft fine" }, `Round ${puzzle.round} · ${terms(puzzle)}`),
      puzzle.failed_before && h("p", { class: "warning" }, "You have missed this one before."),
      h("div", { class: "buttons" }, button("Show the answer", () => table.make({ give_up: true })), button("Skip", next, { title: "Skip (n)" }))),
      table.moves);
  }

  function drawAnswer() {
    const { solved, gaveUp, lesson, original, game, round, move } = answer;
    const isOriginal = JSON.stringify(lesson) === JSON.stringify(original);
    const [attempt, inTheGame] = table.explain(lesson, original);
    const marked = solved
      ? { marks: { seat: lesson.seat, best: lesson.marks.played }, caption: ["✓ Solved with ", withCards(lesson.played)] }
      : { marks: lesson.marks, caption: marksKey(lesson) };
    const frames = [{ ...puzzle.frames.at(-1), ...marked }];
    table.show({ ...puzzle, frames, prompt: null, over: true }, [button("Next puzzle", next, { class: "primary", title: "Next puzzle (n)" })]);
    fill(side,
      h("section", { class: `panel feedback ${solved ? "solved" : "failed"}` },
        h("h2", { class: "verdict", role: "status" }, solved ? "✓ Solved" : "✗ This puzzle will come back"),
        h("div", { class: "buttons" },
          linkButton(address("try", game, round, move, puzzle.player), "Try other moves"),
          linkButton(gameAddress(game, round, move + 1), "See the game")),
        isOriginal && h("p", { class: "soft" }, gaveUp ? "What you did in the game:" : "You did the same in the game."),
        attempt),
      !isOriginal && h("details", { class: "panel", open: solved }, h("summary", {}, "What you did in the game"), inTheGame));
  }

  function draw() {
    screen.save({ puzzle, answer });
    if (!puzzle) return fill(body, noPuzzle(counts, Boolean(kind)));
    if (!layout.isConnected) fill(body, layout);
    if (answer) drawAnswer();
    else drawQuestion();
  }

  screen.show("Practise", title, body);
  screen.keys({ n: () => puzzle && next() });
  if (puzzle) draw();
  await screen.keepFresh(async () => {
    await drawCounts();
    if (!puzzle) await loadNext();
  });
}
