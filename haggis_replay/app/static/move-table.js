// The card table with the controls for making a move, and the list of moves made.
// Trying a move, practice and play all use it. The server says what can be done, and judges it.
import { annotationPanel } from "/table/annotation.js";
import { cardRow, sentence } from "/table/cards.js";
import { fill, h, paragraphs } from "/table/dom.js";
import { cardTable } from "/table/table.js";
import { pause, state } from "./server.js";
import { button, setText } from "./widgets.js";

const FRAME_MS = 750;

const namesIn = (frame) => frame.position.seats.map((seat) => seat.name);

/** The round's moves so far, newest first, and the cards that the user has not seen. */
function moveList() {
  const [list, unseen, announcement] = [h("ol"), h("p"), h("p", { class: "visually-hidden", "aria-live": "polite" })];
  const element = h("section", { class: "panel move-list" },
    h("h2", {}, "Moves, newest first"), list, announcement,
    h("details", {}, h("summary", {}, "Cards that you have not seen"), unseen));

  /** Shows the moves of a turn, as far as one of its frames. */
  function show({ earlier, frames }, frame = frames.at(-1)) {
    const moves = [...earlier, ...frames.slice(0, frames.indexOf(frame) + 1)].reverse();
    fill(list, moves.map(({ text, notes }) => h("li", {}, h("p", {}, sentence(text, namesIn(frame))), paragraphs(notes, "soft"))));
    fill(unseen, cardRow(frame.position.unseen));
    setText(announcement, frame.text);
  }
  return { element, show };
}

/**
 * Put `element` in the page, and `moves` beside it.
 * `send(move)` posts the user's move and resolves to the server's reply.
 * `accept(reply, move)` gets each reply that is not a refusal. No other move is taken until it has finished.
 */
export function moveTable(screen, { send, accept }) {
  const table = cardTable({ onPick: showPrompt, onPlay: (cards) => make({ cards }) });
  const message = h("div", { class: "move-message", role: "status" });
  const element = h("div", { class: "move-table" }, table.element, message);
  const moves = moveList();
  let turn = null;
  let ending = [];
  let busy = false;
  let lessons = [];

  const present = () => turn.frames.at(-1);
  const seatOf = ({ seats, pov }) => pov ?? seats.findIndex((seat) => seat.name === turn.player);
  const moveButton = (label, move, attributes) => button(label, () => make(move), attributes);
  const playButton = button("Play", () => make({ cards: table.picked() }), { class: "primary", title: "Play the picked cards (Enter)" });
  const passButton = moveButton("Pass", { pass: true }, { title: "Pass (p)" });

  function showPrompt() {
    playButton.disabled = !table.picked().length;
    if (!busy) fill(message, turn.prompt && h("p", {}, turn.prompt));
  }

  function drawFrame(frame, pickable = false) {
    const { position, text, marks, caption = text && sentence(text, namesIn(frame)) } = frame;
    table.show(position, { bottom: seatOf(position), pickable, marks, caption });
  }

  function draw() {
    const { can, over } = turn;
    drawFrame(present(), !over && can.play);
    fill(table.actions, over ? ending : [
      can.play && playButton,
      can.pass && passButton,
      can.bets.length > 0 && h("span", { class: "buttons" }, can.bets.map((bet) => moveButton(bet ? `Bet ${bet}` : "No bet", { bet }))),
      can.give.map((give) => moveButton(`Give the trick to ${give}`, { give })),
    ]);
    showPrompt();
  }

  function showRefusal(move, { message: reason, readings }) {
    const offers = readings.map(({ reading, words }) => moveButton(words, { ...move, reading }));
    fill(message, h("p", { class: offers.length ? "" : "error" }, sentence(reason, namesIn(present()))), h("div", { class: "buttons" }, offers));
    message.scrollIntoView({ block: "nearest" });
    offers[0]?.focus();
  }

  /** Runs a request that moves the game on, unless one is running. */
  async function whileBusy(work) {
    if (busy) return;
    busy = true;
    element.setAttribute("aria-busy", "true");
    fill(message, h("p", { class: "waiting" }, state.expert.ready ? "The expert is thinking…" : state.expert.message));
    try {
      await work();
    } finally {
      busy = false;
      element.removeAttribute("aria-busy");
      if (message.querySelector(".waiting")) showPrompt();
      if (document.activeElement === document.body) focus();
    }
  }

  const make = (move) => whileBusy(async () => {
    const reply = await send(move);
    if (reply.refused) showRefusal(move, reply.refused);
    else await accept(reply, move);
  });

  function focus() {
    if (playButton.isConnected) table.focus();
    // Not a bet or a gift, which a stray Enter would then make.
    else if (turn?.over) ending.find(Boolean)?.focus({ preventScroll: true });
  }

  /** Shows a turn. If it is over, the `buttons` stand in place of the moves. */
  function show(next, buttons = []) {
    [turn, ending] = [next, buttons];
    moves.show(turn);
    draw();
  }

  /** Shows a turn's frames one by one, up to the last, so that the user can follow the replies. */
  async function animate(next) {
    fill(table.actions);
    for (const frame of next.frames) {
      drawFrame(frame);
      moves.show(next, frame);
      if (frame !== next.frames.at(-1)) await pause(FRAME_MS);
      screen.signal.throwIfAborted();
    }
  }

  function showLineFrame(source, frame) {
    if (!frame) return draw();
    for (const other of lessons) if (other !== source) other.close();
    table.show(frame.position, { ...frame, bottom: seatOf(present().position) });
    fill(message);
    if (table.actions.contains(lineControls)) return;
    fill(table.actions, lineControls);
    table.element.scrollIntoView({ block: "nearest" });
  }

  /** A panel for each graded decision, in place of any earlier ones. Their lines play out on this table. */
  function explain(...annotations) {
    lessons = annotations.map((annotation, n) => annotationPanel(annotation, { onShow: (frame) => showLineFrame(lessons[n], frame) }));
    return lessons.map((lesson) => lesson.element);
  }

  const stepLine = (direction) => lessons.some((lesson) => lesson.step(direction)) || focus();
  const closeLines = () => lessons.forEach((lesson) => lesson.close());
  const lineControls = h("span", { class: "buttons" },
    button("‹", () => stepLine(-1), { "aria-label": "Previous move of the line" }),
    button("Leave the line", closeLines),
    button("›", () => stepLine(1), { "aria-label": "Next move of the line" }));
  screen.keys({
    p: () => passButton.isConnected && make({ pass: true }),
    Escape: closeLines,
    ArrowLeft: () => stepLine(-1),
    ArrowRight: () => stepLine(1),
  });

  return { element, moves: moves.element, show, animate, explain, focus, make, whileBusy };
}
