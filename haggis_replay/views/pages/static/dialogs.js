// The viewer's two dialogs: the legal plays, and help.
import { SUIT_NAMES, cardRow } from "./cards.js";
import { h, paragraphs } from "./dom.js";

const LINE_KEYS = [["w", "why: at a mistake, the better line and then the one played"], ["Esc", "leave a line"]];

function showDialog(parent, title, ...content) {
  const dialog = h("dialog", { "aria-label": title, onclose: () => dialog.remove() },
    h("form", { method: "dialog" }, h("button", {}, "Close")), h("h2", {}, title), content);
  parent.append(dialog);
  dialog.showModal();
}

export function showLegalPlays(parent, cursor) {
  const { words, legal } = cursor.game;
  const { seats, turn } = cursor.seen(cursor.shown).position;
  const { count, plays } = legal[cursor.shown];
  const row = ({ cards, reading }) => h("p", {}, cards ? [cardRow(cards.split(" ")), " ", reading] : "pass");
  const rest = count > plays.length && h("p", { class: "soft" }, `and ${count - plays.length} more`);
  const refusal = seats[turn]?.hidden ? words.handHidden : !count && words.noPlay;
  showDialog(parent, "Legal plays", refusal ? h("p", {}, refusal) : [plays.map(row), rest]);
}

export function showHelp(parent, { legal, words: { keys, marks } }) {
  const example = (card, meaning) => h("span", { class: "key" }, cardRow([card]), ` ${meaning}`);
  const rows = [...keys.filter(([key]) => legal || key !== "l"), ...LINE_KEYS].map(([key, meaning]) => h("tr", {}, h("th", {}, key), h("td", {}, meaning)));
  showDialog(parent, "Help",
    h("p", {}, Object.entries(SUIT_NAMES).map(([suit, name]) => example(`7${suit}`, name)), example("7", "suit not known"), example("K", "wild")),
    h("p", {}, "At a mistake, ", h("i", { class: "mark best" }), " marks the better move's cards and ", h("i", { class: "mark played" }),
      " those played. A blue table shows a line in a sampled deal, not the real one."),
    paragraphs(marks),
    h("table", {}, rows));
}
