// The user's loss per decision over time, their leaks, and their opponents.
import { sentence } from "/table/cards.js";
import { fill, h, svg } from "/table/dom.js";
import { address, gameAddress } from "../router.js";
import { state } from "../server.js";
import { count, day, emptyState, estimate, linkButton, reportLink, titleBar, waiting } from "../widgets.js";

const TREND_GAMES = 10;
const OPPONENTS_SHOWN = 10;

const sum = (values) => values.reduce((total, value) => total + value, 0);

/** The loss per decision over these games together. */
const pooledLoss = (games) => sum(games.map((game) => game.loss * game.decisions)) / sum(games.map((game) => game.decisions));

/** Round values from 0 up to at least `highest`, for an axis. */
function ticks(highest) {
  const unit = 10 ** Math.floor(Math.log10(highest / 4));
  const step = [1, 2, 5, 10].map((n) => n * unit).find((size) => size * 4 >= highest);
  return Array.from({ length: Math.ceil(highest / step) + 1 }, (_, n) => Number((n * step).toFixed(3)));
}

/** A dot for each game, which opens it, and a line for the running average. */
function lossChart(games) {
  const axis = ticks(Math.max(0.1, ...games.map((game) => game.loss)));
  const x = (n) => (100 * (n + 0.5)) / games.length;
  const y = (loss) => 100 - (100 * loss) / axis.at(-1);
  const trend = games.map((_, n) => `${x(n)},${y(pooledLoss(games.slice(Math.max(0, n + 1 - TREND_GAMES), n + 1)))}`);
  const dot = (game, n) => {
    const label = `${day(game.date)}, against ${game.opponents.join(" and ")}: ${estimate(game.loss)} over ${count(game.decisions, "decision")}`;
    return h("a", { href: gameAddress(game.game), title: label, "aria-label": label, tabindex: -1, style: { left: `${x(n)}%`, top: `${y(game.loss)}%` } });
  };
  const ends = games.length > 1 ? [games[0], games.at(-1)] : games;
  return h("figure", { class: "panel loss-chart" },
    h("h2", {}, "Points lost per decision"),
    h("div", { class: games.length > 60 ? "plot crowded" : "plot" },
      axis.map((loss) => h("div", { class: "gridline", style: { top: `${y(loss)}%` } }, h("span", {}, loss))),
      games.map(dot),
      svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": "true" }, svg("polyline", { points: trend.join(" ") }))),
    h("div", { class: "dates fine" }, ends.map((game) => h("span", {}, day(game.date)))),
    h("figcaption", { class: "fine" },
      "The coach's estimates: lower is better. Each dot opens a game. ",
      games.length > 1 ? `The line averages up to ${TREND_GAMES} games.` : "A trend needs more games."));
}

function figures({ games, decisions, loss, loss_low: low, loss_high: high, over_time: overTime }) {
  const interval = low === null ? "" : ` (95% interval: ${low.toFixed(2)} to ${high.toFixed(2)})`;
  const tile = (value, label) => h("p", { class: "panel" }, h("b", {}, value), label);
  return h("div", { class: "figures" },
    tile(estimate(loss), `points lost per decision${interval}`),
    overTime.length > TREND_GAMES && tile(estimate(pooledLoss(overTime.slice(-TREND_GAMES))), `in your last ${TREND_GAMES} games`),
    tile(games.toLocaleString("en"), games === 1 ? "coached game" : "coached games"),
    tile(decisions.toLocaleString("en"), "graded decisions"));
}

function leakList(leaks, games) {
  function example({ game: id, round, move, text }) {
    const { date, opponents } = games.find(({ game }) => game === id);
    return h("li", {}, h("a", { href: gameAddress(id, round, move) },
      h("p", {}, sentence(text, opponents)), h("small", {}, `${day(date)}, against ${opponents.join(" and ")}, round ${round}`)));
  }
  return h("section", { class: "panel leaks" },
    h("h2", {}, "Your leaks, by points lost"),
    leaks.length === 0 && h("p", { class: "soft" }, "The coach has found no mistakes."),
    leaks.map((leak, n) =>
      h("details", { open: n === 0 },
        h("summary", { style: { "--share": `${(100 * leak.loss) / leaks[0].loss}%` } },
          h("b", {}, leak.name),
          h("span", { class: "soft" }, `${estimate(leak.loss, 0)} in ${count(leak.errors, "mistake")}`)),
        h("ul", {}, leak.examples.map(example)),
        linkButton(address("practice", "theme", leak.theme), "Practise these"))));
}

function opponentTable(opponents) {
  const number = (tag, value) => h(tag, { class: "number" }, value);
  const table = (rows) => h("table", {},
    h("tr", {}, h("th", {}, "Report on"), ["Games", "You won", "Your loss per decision"].map((heading) => number("th", heading))),
    rows.map(({ name, games, won, loss, report }) =>
      h("tr", {}, h("td", {}, reportLink(report, name)), [games, won, estimate(loss)].map((value) => number("td", value)))));
  const rest = opponents.slice(OPPONENTS_SHOWN);
  return h("section", { class: "panel opponents" },
    h("h2", {}, "Your opponents"),
    table(opponents.slice(0, OPPONENTS_SHOWN)),
    rest.length > 0 && h("details", {}, h("summary", {}, `${rest.length} more`), table(rest)));
}

function nothingYet({ waiting: games }) {
  if (games) return emptyState("The coach is still at work", "Your progress appears here once it has graded one of your games.");
  if (state.ask_me) return emptyState("No progress to show yet", "Say above which player you are.");
  return emptyState("No progress to show yet", "It comes from the coached games in which you play.",
    linkButton("#/", "Add a game", "primary"), linkButton("#/play", "Play the expert"));
}

export async function progressScreen(screen) {
  const page = h("div", { class: "progress" }, waiting("Adding up your games…"));
  let shown = "";
  screen.show("Progress", page);
  await screen.keepFresh(async () => {
    const progress = await screen.get("progress");
    if (shown === JSON.stringify(progress)) return;
    shown = JSON.stringify(progress);
    const opened = [...page.querySelectorAll("details")].map((details) => details.open);
    const { me, report, league_report: leagueReport, over_time: overTime, leaks, opponents } = progress;
    fill(page,
      titleBar("Progress", me && (progress.waiting ? `${me}, with ${count(progress.waiting, "game")} still to be coached` : me),
        report && reportLink(report, "Your report", "button"),
        leagueReport && reportLink(leagueReport, "All players", "button")),
      overTime.length ? [figures(progress), lossChart(overTime)] : nothingYet(progress),
      h("div", { class: "pair" }, overTime.length > 0 && leakList(leaks, overTime), opponents.length > 0 && opponentTable(opponents)));
    // The page is redrawn as each game is coached, which should not close what the user is reading.
    page.querySelectorAll("details").forEach((details, n) => (details.open = opened[n] ?? details.open));
  });
}
