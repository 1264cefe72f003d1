// Starts the app: its routes, and the parts around every screen.
import { fill, h } from "/table/dom.js";
import { startRouter } from "./router.js";
import { gameScreen } from "./screens/game.js";
import { libraryScreen } from "./screens/library.js";
import { newGameScreen, playScreen } from "./screens/play.js";
import { practiceScreen } from "./screens/practice.js";
import { progressScreen } from "./screens/progress.js";
import { tryScreen } from "./screens/try.js";
import { keepPolling, onPoll, outage, poll, request, ServerError, state } from "./server.js";
import { ask, button, count, setText, toast } from "./widgets.js";

const ROUTES = [
  { pattern: /^\/game\/([^/]+)\//, section: "games", open: gameScreen },
  { pattern: /^\/try\/([^/]+)\/(\d+)\/(\d+)(?:\/(.+))?$/, section: "games", open: tryScreen },
  { pattern: /^\/practice(?:\/(theme|game)\/(.+))?$/, section: "practice", open: practiceScreen },
  { pattern: /^\/play$/, section: "play", open: newGameScreen },
  { pattern: /^\/play\/(.+)$/, section: "play", open: playScreen },
  { pattern: /^\/progress$/, section: "progress", open: progressScreen },
  { pattern: /^/, section: "games", open: libraryScreen },
];

const $ = (id) => document.getElementById(id);

/** What the server is busy with, or "". */
function activity() {
  if (outage || state.expert.failed) return "";
  if (state.unread) return `Reading ${count(state.unread, "more file")}…`;
  if (!state.expert.ready) return state.expert.message;
  return state.coaching.waiting ? `Coaching ${count(state.coaching.waiting, "game")}…` : "";
}

function drawStatus() {
  const trouble = outage ?? (state.expert.failed ? state.expert.message : "");
  setText($("trouble"), trouble);
  $("trouble").hidden = !trouble;
  setText($("activity"), activity());
}

async function setMe(name) {
  await request("me", { name });
  await poll();
}

async function changeMe() {
  const { games } = await request("games");
  const names = [...new Set(games.flatMap((game) => game.players))];
  const answer = await ask("Which player are you?", [
    h("p", { class: "soft" }, "Your puzzles and your progress come from this player's decisions."),
    h("input", { name: "name", list: "names", placeholder: state.me ?? "", required: true, autocomplete: "off", "aria-label": "Your name" }),
    h("datalist", { id: "names" }, names.map((value) => h("option", { value }))),
  ], "Save");
  if (answer) await setMe(answer.get("name"));
}

let namesOffered = "";

function drawMe() {
  if (!state) return;
  setText($("me"), state.me ?? "Who are you?");
  $("me").hidden = !state.me && Boolean(state.ask_me);
  $("who").hidden = !state.ask_me;
  if (!state.ask_me || namesOffered === JSON.stringify(state.ask_me)) return;
  namesOffered = JSON.stringify(state.ask_me);
  fill($("who"),
    h("p", {}, h("b", {}, "Which player are you?"), " Your mistakes become your puzzles."),
    h("div", { class: "buttons" },
      state.ask_me.slice(0, 6).map((name) => button(name, () => setMe(name))),
      button("None of these", () => setMe(null), { class: "quiet" })));
}

// A failed request is shown here, so that each button need not catch its own.
addEventListener("unhandledrejection", (event) => {
  const error = event.reason;
  if (error instanceof ServerError) toast(error.message, { error: true });
  if (error instanceof ServerError || error.name === "AbortError") event.preventDefault();
});
document.addEventListener("visibilitychange", () => document.hidden || poll());
history.replaceState(history.state, "", `/${location.hash}`); // the cookie holds the token now
$("me").onclick = changeMe;
onPoll(drawStatus);
onPoll(drawMe);
await poll();
if (state) {
  startRouter(ROUTES);
  keepPolling();
}
