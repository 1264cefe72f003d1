// Playing the expert: starting a game, and the game itself.
import { fill, h } from "/table/dom.js";
import { scoreTable } from "/table/scores.js";
import { moveTable } from "../move-table.js";
import { address, gameAddress, go } from "../router.js";
import { poll, state } from "../server.js";
import { ask, button, radios, linkButton, rulesName, titleBar, toast } from "../widgets.js";

const STALE = 409;

const strengthName = (id) => state.strengths.find((strength) => strength.id === id)?.name ?? id;

function unfinishedGames(games) {
  return h("section", {},
    h("h2", {}, "Carry on"),
    h("ul", { class: "unfinished" }, games.map((game) =>
      h("li", {}, h("a", { class: "panel", href: address("play", game.id) },
        h("b", {}, game.players.join(" v ")),
        h("span", { class: "score" }, game.totals.join(" – ")),
        h("small", { class: "soft" }, `Round ${game.round} · ${strengthName(game.strength)} · ${rulesName(game.rules)}`))))));
}

export async function newGameScreen(screen) {
  const { games } = await screen.get("play");
  const defaults = { players: 2, strength: "expert", rules: "bga", target: state.targets[0] };
  const chosen = { ...defaults, ...JSON.parse(localStorage.getItem("newGame")) };
  const deal = h("button", { class: "primary" }, "Deal");

  async function start(event) {
    event.preventDefault();
    const fields = Object.fromEntries(new FormData(event.target));
    localStorage.setItem("newGame", JSON.stringify(fields));
    deal.disabled = true;
    deal.textContent = state.expert.ready ? "Dealing…" : "Waiting for the expert…";
    try {
      const game = await screen.post("play", { ...fields, players: Number(fields.players), target: Number(fields.target) });
      go(address("play", game.id));
      await poll();
    } finally {
      deal.disabled = false;
      deal.textContent = "Deal";
    }
  }

  screen.show("Play", h("div", { class: "page-column narrow" },
    titleBar("Play the expert", "Every move is saved. The finished game joins your library, coached."),
    games.length > 0 && [unfinishedGames(games), h("h2", {}, "New game")],
    h("form", { class: "panel new-game", onsubmit: start },
      !state.me && h("label", {}, "Your name", h("input", { name: "name", required: true, autocomplete: "nickname" })),
      radios("Players", "players", [[2, "Two"], [3, "Three"]], chosen.players),
      radios("Strength", "strength", state.strengths.map(({ id, name }) => [id, name]), chosen.strength),
      radios("Rules", "rules", state.rules.map((id) => [id, rulesName(id)]), chosen.rules),
      radios("Play to", "target", state.targets.map((target) => [target, target]), chosen.target),
      deal)));
}

export async function playScreen(screen, id) {
  let game = await screen.get(`play/${id}`);
  const [title, race, result] = [h("div"), h("section", { class: "panel race" }), h("section", { class: "panel feedback" })];

  /** Sends a change. If another tab has moved first, the game as it now stands comes back instead. */
  async function post(path, change) {
    try {
      return await screen.post(`play/${id}${path}`, { step: game.step, ...change });
    } catch (error) {
      if (error.status !== STALE) throw error;
      toast(error.message);
      return screen.get(`play/${id}`);
    }
  }

  async function accept(reply) {
    game = reply;
    result.hidden = true;
    await table.animate(game);
    draw();
  }

  const table = moveTable(screen, { send: (play) => post("", { play }), accept });
  const nextRound = () => table.whileBusy(async () => accept(await post("", { next_round: true })));

  async function resign() {
    const consequence = h("p", {}, "The game ends here. What has been played goes to your library.");
    if (await ask("Resign this game?", consequence, "Resign")) await table.whileBusy(async () => accept(await post("/resign")));
  }

  function draw() {
    const { finished, players, totals, round, target, rules, strength } = game;
    const { scores } = game.frames.at(-1);
    fill(title, titleBar(finished ? "The game is over" : `Round ${round}`, `${strengthName(strength)} · ${rulesName(rules)} rules`, !finished && button("Resign", resign)));
    table.show(game, finished
      ? [game.game && linkButton(gameAddress(game.game), "See what the coach says", "primary"), linkButton("#/play", "New game")]
      : [button("Next round", nextRound, { class: "primary" })]);
    fill(race, h("h2", {}, `Playing to ${target}`), players.map((name, seat) =>
      [h("span", {}, name), h("progress", { value: totals[seat], max: target, "aria-hidden": true }), h("b", {}, totals[seat])]));
    result.hidden = !scores;
    fill(result, h("h2", {}, `Round ${round}'s scores`), scores && scoreTable(scores));
  }

  screen.show("Play", title, h("div", { class: "table-and-side" }, table.element, h("aside", {}, result, race, table.moves)));
  screen.listen(window, "focus", async () => {
    const latest = await screen.get(`play/${id}`);
    if (latest.step > game.step) await table.whileBusy(() => accept(latest));
  });
  draw();
  table.focus();
}
