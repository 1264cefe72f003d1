// The first page: add a game, and the list of games.
import { fill, h, paragraphs } from "/table/dom.js";
import { addGamesPanel } from "../add-games.js";
import { gameAddress } from "../router.js";
import { poll, request, state } from "../server.js";
import { button, radios, count, day, estimate, linkButton, rulesName, setText, toast } from "../widgets.js";

const PAGE = 50;
const FILTERS = {
  All: (game) => !game.hidden,
  Won: (game) => !game.hidden && game.result === "won",
  Lost: (game) => !game.hidden && game.result === "lost",
  Hidden: (game) => game.hidden,
};
const CONTROL = /Mac|iPhone|iPad/.test(navigator.platform) ? "⌘" : "Ctrl";

async function restoreGame(game) {
  toast((await request(`games/${game.id}/restore`, {})).message);
  await poll();
}

/** Removes one of the app's own games, or hides any other, and offers to undo it. */
export async function removeGame(game) {
  const { message } = await request(`games/${game.id}/remove`, {});
  toast(message, { undo: () => restoreGame(game) });
  await poll();
}

function howToCopy() {
  const keys = (letter) => h("kbd", {}, `${CONTROL} ${letter}`);
  return h("ol", { class: "how-to-copy" },
    h("li", {}, h("b", {}, "Open the log"), "On Board Game Arena, in English, open a finished table and choose “View game replay”."),
    h("li", {}, h("b", {}, "Copy the page"), "Select all of it with ", keys("A"), ", and copy with ", keys("C"), "."),
    h("li", {}, h("b", {}, "Paste it here"), "Press ", keys("V"), " anywhere on this page. The cards' colours come along as suits."));
}

function gameRow(game) {
  // The user comes first, so that a column of scores reads as theirs against the others'.
  const seats = [...game.players.keys()].sort((a, b) => (game.players[b] === state.me) - (game.players[a] === state.me));
  const names = seats.map((seat) => game.players[seat]).join(" v ");
  const details = [day(game.date), count(game.rounds, "round"), rulesName(game.rules), !game.suits && "no suits", game.simulated && "simulated"];
  const [verb, act] = game.hidden ? ["Show", restoreGame] : [game.own ? "Remove" : "Hide", removeGame];
  const coaching = game.loss === null
    ? game.uncoached && h("small", {}, "not coached yet")
    : [count(game.errors, "mistake"), h("small", {}, `${estimate(game.loss)} a decision`)];
  return h("li", {},
    h("a", { href: gameAddress(game.id), title: game.file },
      h("span", { class: `result ${game.result ?? ""}` }, game.result ?? "–"),
      h("span", { class: "players" },
        h("b", {}, names),
        h("small", {}, details.filter(Boolean).join(" · "), game.status !== "ok" && h("span", { class: "warning" }, ` · audit: ${game.status}`))),
      h("span", { class: "score" }, game.totals && seats.map((seat) => game.totals[seat]).join(" – ")),
      h("span", { class: "coaching" }, coaching)),
    button(verb, () => act(game), { class: "quiet", "aria-label": `${verb} ${names}` }));
}

/** Redraws only the rows that changed, so that coaching in the background disturbs no click or focus. */
function drawRows(list, games) {
  games.forEach((game, place) => {
    const [old, content] = [list.children[place], JSON.stringify([game, state.me])];
    if (old?.content === content) return;
    const row = Object.assign(gameRow(game), { content });
    const focused = [...(old?.children ?? [])].indexOf(document.activeElement);
    if (old) old.replaceWith(row);
    else list.append(row);
    row.children[focused]?.focus();
  });
  while (list.children.length > games.length) list.lastChild.remove();
}

/** The games, a page at a time, with a search box and filters. */
function gameList(screen) {
  let games = [];
  let view = screen.saved.view ?? { search: "", filter: "All", shown: PAGE };
  const list = h("ul", { class: "game-list" });
  const tally = h("p", { class: "soft" });
  const more = button("Show more", () => change({ shown: view.shown + 2 * PAGE }));
  const form = h("form", {
    class: "list-filters",
    onsubmit: (event) => event.preventDefault(),
    oninput: () => change({ ...Object.fromEntries(new FormData(form)), shown: PAGE }),
  },
    radios("Show", "filter", Object.keys(FILTERS).map((name) => [name, name]), view.filter),
    h("input", { type: "search", name: "search", value: view.search, placeholder: "Find a player or date", "aria-label": "Find a player or date" }));

  function change(changes) {
    view = { ...view, ...changes };
    screen.save({ view });
    draw();
  }

  function draw() {
    const words = view.search.toLowerCase().split(/\s+/).filter(Boolean);
    const text = (game) => [...game.players, game.date, day(game.date), game.file].join(" ").toLowerCase();
    const found = games.filter((game) => FILTERS[view.filter](game) && words.every((word) => text(game).includes(word)));
    drawRows(list, found.slice(0, view.shown));
    more.hidden = found.length <= view.shown;
    setText(tally, found.length ? `${more.hidden ? "" : `${view.shown} of `}${count(found.length, "game")}` : "No games match.");
  }

  return {
    element: h("section", { "aria-label": "Games" }, form, list, h("div", { class: "list-end" }, tally, more)),
    update(latest) {
      games = latest;
      draw();
    },
  };
}

function drawBin(element, removed) {
  const ids = removed.map((game) => game.id).join();
  element.hidden = !removed.length;
  if (element.dataset.ids === ids) return;
  element.dataset.ids = ids;
  fill(element, h("summary", {}, count(removed.length, "removed game")), removed.map((game) =>
    h("p", {}, `${game.players.join(" v ")}, ${day(game.date)}`, button("Restore", () => restoreGame(game), { class: "quiet" }))));
}

export async function libraryScreen(screen) {
  const [adder, list] = [addGamesPanel(screen), gameList(screen)];
  const unreadableFiles = h("details", { class: "panel unreadable", hidden: true });
  const welcome = h("header", { class: "welcome", hidden: true },
    h("h1", {}, "What should you have played?"),
    h("p", { class: "soft" }, "Add a game of Haggis. The coach grades every decision, and your mistakes come back as puzzles."),
    howToCopy());
  const noGame = h("div", { class: "buttons no-game", hidden: true },
    h("span", { class: "soft" }, "No game at hand?"),
    button("Open a simulated sample", adder.addSample, { class: "primary" }),
    linkButton("#/play", "Play the expert"));
  const bin = h("details", { class: "bin", hidden: true });
  const help = h("details", { class: "copy-help" }, h("summary", {}, "How to copy a game from Board Game Arena"), howToCopy());
  const heading = h("h1", { class: "visually-hidden" }, "Your games");
  const forGames = [heading, help, list.element];
  for (const part of forGames) part.hidden = true;
  screen.show("Your games", h("div", { class: "page-column" },
    welcome, heading, adder.element, noGame, help, unreadableFiles, list.element, bin,
    h("p", { class: "soft fine folder" }, "You can also drop saved pages, score sheets and JSON logs here. Games are kept in ", h("code", {}, state.folder))));

  await screen.keepFresh(async () => {
    const { games, removed, unreadable } = await screen.get("games");
    welcome.hidden = noGame.hidden = games.length > 0;
    for (const part of forGames) part.hidden = !games.length;
    list.update(games);
    drawBin(bin, removed);
    unreadableFiles.hidden = !unreadable.length;
    fill(unreadableFiles, h("summary", { class: "warning" }, `${count(unreadable.length, "record")} in the folder cannot be read`), paragraphs(unreadable));
  });
}
