// The game viewer: the card table, with its controls, commentary, lists, story and graph.
import { followLink, linkTo, pageAddress } from "./address.js";
import { marksKey } from "./annotation.js";
import { sentence, withCards } from "./cards.js";
import { commentary } from "./commentary.js";
import { gameControls } from "./controls.js";
import { showHelp, showLegalPlays } from "./dialogs.js";
import { fill, h, paragraphs } from "./dom.js";
import { Cursor } from "./game.js";
import { chanceGraph } from "./graph.js";
import { gameLists } from "./lists.js";
import { cardTable } from "./table.js";

/**
 * Shows a game in `parent`, from the data of `replay_data` in replay.py.
 *
 * `player` names whose game is looked at first. `onTry({ round, move, player })` adds "Try a move", and
 * gets the position on the table. With `address`, the page's hash after that prefix follows the viewer.
 */
export function mountViewer(parent, packed, { player, heading = true, onTry, address: prefix } = {}) {
  const cursor = new Cursor(packed);
  const listeners = new AbortController();
  const address = prefix === undefined ? null : pageAddress(prefix, follow, listeners.signal);
  /** What the table shows of an open line, and what was wrong with the last link. */
  let lineFrame = null, linkFault = {};

  const table = cardTable();
  const tryButton = onTry ? h("button", { class: "primary", onclick: tryMove }, "Try a move") : null;
  const legalButton = cursor.game.legal && h("button", { class: "quiet", onclick: () => showLegalPlays(root, cursor) }, "Legal plays");
  const comments = commentary(cursor, showLine, [legalButton, tryButton]);
  const controls = gameControls(cursor,
    { go, jump, isInLine: () => lineFrame !== null, stepLine: comments.stepLine, closeLine: comments.closeLine },
    {
      v: () => chooseView(cursor.viewNumber + 1),
      w: comments.nextLine,
      l: () => legalButton?.click(),
      "?": () => helpButton.click(),
    });
  const lists = gameLists(cursor, link);
  const graph = chanceGraph(cursor, jump);
  const viewNames = cursor.game.views.map(({ pov }) => (pov === null ? "All hands" : `As ${cursor.game.players[pov].label}`));
  const viewMenu = h("select", { "aria-label": "Point of view", onchange: () => chooseView(viewMenu.selectedIndex) },
    viewNames.map((name) => h("option", {}, name)));
  const seatButtons = h("div", { class: "segmented", role: "group", "aria-label": "Whose game to look at" });
  const mistakesButton = h("button", { class: "to-mistakes", onclick: showMistakes });
  const banners = h("div", { class: "banners" });
  const story = h("section", { class: "panel story" });
  const tools = h("div", { class: "buttons" }, seatButtons, mistakesButton, viewMenu);
  const helpButton = h("button", { class: "help", "aria-label": "Help", onclick: () => showHelp(root, cursor.game) }, "?");
  const body = h("div", { class: "viewer-body" },
    h("div", { class: "column main" }, table.element, h("div", { class: "controls" }, controls.steps, controls.jumps), graph.element),
    h("div", { class: "column side" }, lists.element, h("div", { class: "column words" }, comments.element, story)));
  const title = heading && h("div", { class: "title" },
    h("h1", {}, cursor.names.join(" v ")), h("p", { class: "fine" }, cursor.game.heading));
  const root = h("div", { class: "viewer" }, h("header", {}, title, tools, helpButton), banners, body);

  function link(index, open, attributes, ...children) {
    const onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      jump(index, open);
    };
    return h("a", { href: `#${prefix ?? ""}${linkTo(cursor, index)}`, onclick, ...attributes }, children);
  }

  /** Makes a change to the cursor, and shows it on the page and in the address. */
  function change(action, isStep = false) {
    comments.closeLine();
    linkFault = {};
    action();
    draw();
    address?.write(linkTo(cursor), isStep);
  }

  function go(index) {
    change(() => cursor.go(index), true);
  }

  function jump(index, open = false) {
    change(() => cursor.go(index, open));
    revealTable();
  }

  function chooseView(number) {
    change(() => {
      cursor.viewNumber = number % viewNames.length;
      cursor.go(cursor.here, cursor.opened !== null);
    });
  }

  function follow(text) {
    comments.closeLine();
    linkFault = followLink(cursor, text);
    cursor.chosenSeat ??= cursor.seatNamed(player);
    draw();
  }

  function showLine(frame) {
    lineFrame = frame;
    drawTable();
    controls.draw();
    if (frame) revealTable();
  }

  function revealTable() {
    const { top, bottom } = table.element.getBoundingClientRect();
    // On a phone the commentary is under the table, so the table goes to the top of the screen.
    const isStacked = comments.element.getBoundingClientRect().top > bottom && comments.element.offsetLeft === table.element.offsetLeft;
    if (top < 0 || bottom > innerHeight || isStacked) table.element.scrollIntoView();
  }

  function showMistakes() {
    const [worst] = cursor.mistakes();
    lists.open("mistakes");
    if (worst) jump(worst.index, worst.number);
  }

  /** The seat that has to decide in the position on the table, or null. */
  const decidingSeat = () => cursor.openedAnnotation?.seat ?? cursor.seen().position.turn;

  function tryMove() {
    const { round, move } = cursor.seen(cursor.shown).position;
    if (decidingSeat() !== null) onTry({ round, move, player: cursor.game.players[decidingSeat()].name });
  }

  function drawTable() {
    const bottom = cursor.seat;
    if (lineFrame) return table.show(lineFrame.position, { ...lineFrame, bottom });
    const { position } = cursor.seen(cursor.shown);
    const opened = cursor.openedAnnotation;
    if (opened) return table.show(position, { bottom, marks: opened.marks, caption: marksKey(opened) });
    const error = cursor.seen().annotations.find((each) => each.isError);
    const caption = error && h("button", { onclick: () => jump(cursor.here, true) },
      `${error.sign} ${error.title}. Better was `, withCards(error.best));
    table.show(position, { bottom, caption, hasOnlyScores: cursor.hasOnlyScores() });
  }

  function drawHeader() {
    const { game, seat, pov } = cursor;
    const count = cursor.mistakes().length;
    const choose = (number) => change(() => { cursor.chosenSeat = number; });
    viewMenu.selectedIndex = cursor.viewNumber;
    viewMenu.disabled = viewNames.length < 2;
    seatButtons.hidden = pov !== null;
    fill(seatButtons, game.players.map(({ name, label }, number) => h("button",
      { "aria-pressed": number === seat, title: name, "data-focus": `seat-${number}`, onclick: () => choose(number) }, label)));
    mistakesButton.hidden = count === 0;
    fill(mistakesButton, count === 1 ? "1 mistake" : `${count} mistakes`);
  }

  function drawBanners() {
    const { alert, omissions } = cursor.game;
    const { problem, isViewUnclear } = linkFault;
    const choices = viewNames.map((name, number) => h("button", { onclick: () => chooseView(number) }, name));
    // A link that may have been meant to hide hands shows none, until the user has chosen.
    body.hidden = tools.hidden = Boolean(isViewUnclear);
    fill(banners,
      problem ? h("div", { class: "banner warning", role: "alert" }, problem, isViewUnclear && h("span", { class: "buttons" }, choices)) : null,
      alert && !isViewUnclear && h("p", { class: "banner error" }, alert.text,
        h("button", { "data-focus": "alert", onclick: () => jump(alert.index) }, "Show")),
      paragraphs(omissions, "banner soft"));
  }

  function draw() {
    const { game, pov, player: { story: sentences } } = cursor;
    drawHeader();
    drawBanners();
    drawTable();
    comments.draw();
    controls.draw();
    lists.draw();
    graph.draw();
    fill(story, pov === null ? paragraphs(sentences.map((text) => sentence(text, cursor.names))) : game.isJudged && h("p", { class: "fine" }, game.words.soFar));
    root.classList.toggle("judged", game.isJudged);
    if (legalButton) legalButton.hidden = cursor.hasOnlyScores();
    if (tryButton) tryButton.ariaDisabled = decidingSeat() === null;
  }

  document.addEventListener("keydown", (event) => body.offsetParent && controls.onKey(event), { signal: listeners.signal });
  parent.replaceChildren(root);
  follow(address?.read() ?? "");

  return {
    /** Takes newer data for the same game, and keeps the place. */
    update(newer) {
      cursor.load(newer);
      draw();
    },
    go(round, move) {
      const index = cursor.indexOf(round, move);
      if (index >= 0) jump(index, true);
    },
    destroy() {
      listeners.abort();
      root.remove();
    },
  };
}
