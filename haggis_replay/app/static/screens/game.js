// One game: its audit, and the viewer, which fills in as the coach works.
import { fill, h } from "/table/dom.js";
import { mountViewer } from "/table/viewer.js";
import { address, gameAddress, go } from "../router.js";
import { onPoll, state } from "../server.js";
import { button, count, linkButton, paragraphs, reportLink, setText, titleBar } from "../widgets.js";
import { removeGame } from "./library.js";

function auditPanel({ status, summary, findings }, showMove) {
  const line = [h("b", { class: status === "ok" ? "good" : "error" }, status === "ok" ? "✓ Audit: " : "✗ Audit: "), summary];
  if (!findings.length) return h("p", { class: "audit" }, line);
  return h("details", { class: "audit", open: findings.some((finding) => finding.severity === "error") },
    h("summary", {}, line),
    h("ul", { class: "panel" }, findings.map(({ severity, round, move, lines: [first, ...rest] }) =>
      h("li", {},
        h("div", {}, h("p", { class: severity }, first), paragraphs(rest)),
        showMove && round ? button("Show", () => showMove(round, move ?? 0)) : null))));
}

/** What the coach is doing for this game, or "" once it has finished. */
function coachingStatus({ done, total, finished, problem }) {
  if (finished || problem || state.expert.failed) return "";
  if (!state.expert.ready) return `${state.expert.message} You can step through the game meanwhile.`;
  return `The coach has graded ${done} of ${count(total, "round")}…`;
}

export async function gameScreen(screen, id) {
  const [title, audit, board] = [h("div"), h("div"), h("div")];
  const coachLine = h("p", { class: "waiting", role: "status" });
  const coachProblem = h("p", { class: "warning" });
  let latest = null;
  let viewer = null;

  async function remove() {
    await removeGame(latest.row);
    go("#/");
  }

  function showMove(round, move) {
    viewer.go(round, move);
    board.scrollIntoView({ block: "nearest" });
  }

  function drawCoaching() {
    setText(coachLine, coachingStatus(latest.coaching));
    setText(coachProblem, latest.coaching.problem ?? "");
  }

  function drawViewer({ game, me }) {
    if (viewer) return viewer.update(game);
    viewer = mountViewer(board, game, {
      player: me ?? undefined,
      heading: false,
      address: gameAddress(id).slice(1),
      onTry: ({ round, move, player }) => go(address("try", id, round, move, player), { cameFromGame: true }),
    });
  }

  screen.signal.addEventListener("abort", () => viewer?.destroy());
  await screen.keepFresh(async () => {
    const [before, reply] = [latest, await screen.get(`games/${id}`)];
    const changed = (key) => JSON.stringify(before?.[key]) !== JSON.stringify(reply[key]);
    const { row, heading, game } = (latest = reply);
    if (!before) screen.show(row.players.join(" v "), title, h("div", { class: "game-status" }, audit, coachLine, coachProblem), board);
    if (changed("row")) {
      fill(title, titleBar(row.players.join(" v "), heading,
        row.errors ? linkButton(address("practice", "game", id), "Practise my mistakes", "primary") : null,
        reportLink(`/report?game=${id}`, "Report", "button"),
        row.hidden ? null : button(row.own ? "Remove" : "Hide", remove)));
    }
    if (changed("audit")) fill(audit, auditPanel(reply.audit, game && showMove));
    if (before && changed("me")) viewer = viewer?.destroy(); // the user takes the near seat
    if (game && (changed("game") || !viewer)) drawViewer(reply);
    drawCoaching();
  });
  onPoll(drawCoaching, screen.signal);
}
