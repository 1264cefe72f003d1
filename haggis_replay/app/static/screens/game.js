// One game: its audit, and the viewer, which fills in as the coach works.
import { fill, h, paragraphs } from "/table/dom.js";
import { mountViewer } from "/table/viewer.js";
import { address, gameAddress, go } from "../router.js";
import { onPoll, state } from "../server.js";
import { button, count, day, linkButton, reportLink, setText, terms, titleBar } from "../widgets.js";
import { removeGame } from "./library.js";

/** The audit's findings, which start open if there is an error among them. */
function findingList(findings, showMove) {
  const errors = findings.filter((finding) => finding.severity === "error").length;
  return h("details", { class: "findings", open: errors > 0 },
    h("summary", {}, `The audit has ${count(findings.length, "finding")}`),
    h("ul", { class: "panel" }, findings.map(({ severity, round, move, lines: [first, ...rest] }) =>
      h("li", {},
        h("div", {}, round && h("small", { class: "soft" }, `Round ${round}`, move ? `, move ${move}` : ""), h("p", { class: severity }, first), paragraphs(rest)),
        showMove && round ? button("Show", () => showMove(round, move ?? 0)) : null))));
}

/** What the coach is doing for this game, or "" once it has finished. */
function coachingStatus({ done, total, finished, problem }) {
  if (finished || problem || state.expert.failed) return "";
  if (!state.expert.ready) return state.expert.message;
  return `The coach has graded ${done} of ${count(total, "round")}…`;
}

export async function gameScreen(screen, id) {
  const [title, findings, board] = [h("div"), h("div"), h("div")];
  const auditLine = h("p", { class: "audit" });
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

  function drawAudit({ audit, game }) {
    // The viewer has a banner of its own for a game that fails.
    fill(auditLine, audit.status === "ok" ? [h("b", {}, "✓ "), audit.summary] : !game && audit.summary);
    fill(findings, audit.findings.length > 0 && findingList(audit.findings, game && showMove));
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
    const { row, game } = (latest = reply);
    if (!before) {
      screen.show(row.players.join(" v "), title, coachProblem, findings, h("div", { class: "game-status" }, auditLine, coachLine), board);
    }
    if (changed("row")) {
      fill(title, titleBar(row.players.join(" v "), `${day(row.date)} · ${terms(row)}`,
        row.errors ? linkButton(address("practice", "game", id), "Practise my mistakes", "primary") : null,
        reportLink(`/report?game=${id}`, "Report", "button"),
        row.hidden ? null : button(row.own ? "Remove" : "Hide", remove)));
    }
    if (changed("audit")) drawAudit(reply);
    if (before && changed("me")) viewer = viewer?.destroy(); // the user takes the near seat
    if (game && (changed("game") || !viewer)) drawViewer(reply);
    drawCoaching();
  });
  onPoll(drawCoaching, screen.signal);
}
