// Draws cards from their names: "7r", "7" if the suit is not known, or "K".
import { h } from "./dom.js";

const CARD_NAME = /^(?:(10|[2-9])([bgory])?|([JQK]))$/;
export const SUIT_NAMES = { b: "blue", g: "green", o: "orange", r: "red", y: "yellow" };

/** One card, face up. With `tag` "button" it can be pressed. */
export function cardFace(name, tag = "span", attributes = {}) {
  const [, rank, suit, wild] = name.match(CARD_NAME);
  const kind = wild ? "wild" : suit ? `suit-${suit}` : "no-suit";
  const label = wild ? `wild ${wild}` : suit ? `${SUIT_NAMES[suit]} ${rank}` : rank;
  const role = tag === "span" && "img";
  return h(tag, { class: `card ${kind}`, role, "aria-label": label, "data-card": name, ...attributes },
    h("b", {}, rank ?? wild));
}

export const cardBack = () => h("span", { class: "card back" });

/** Small cards, for use in a line of text. */
export const cardRow = (names) => h("span", { class: "cards" }, names.map((name) => cardFace(name)));

/** A move's words as nodes, with the cards at their start drawn. */
export function withCards(words) {
  const parts = words.split(" ");
  const end = parts.findIndex((part) => !CARD_NAME.test(part));
  if (end === 0) return [words];
  return end < 0 ? [cardRow(parts)] : [cardRow(parts.slice(0, end)), ` ${parts.slice(end).join(" ")}`];
}

// A bare number in a sentence is a card only in quotes, or after "plays".
const ANY_CARD = "(?:(?:10|[2-9])[bgory]?|[JQK])", SUITED_CARD = "(?:10|[2-9])[bgory]";
const ANY_CARDS = `${ANY_CARD}(?: ${ANY_CARD})*`;
const CARD_RUN = new RegExp(
  `(“${ANY_CARDS}(?: as [^”]+)?”|(?<=\\bplays )${ANY_CARDS}\\b|\\b${SUITED_CARD}(?: ${SUITED_CARD})*(?: [JQK])*\\b)`);
const RIGHT_TO_LEFT = /[\p{Script=Arabic}\p{Script=Hebrew}]/u;

/** A sentence as nodes, with its cards drawn. It stays text if one of the players' `names` looks like a card. */
export function sentence(text, names) {
  // Unless it is isolated, a name that is written from right to left swaps places with the number after it.
  const isolated = names.filter((name) => RIGHT_TO_LEFT.test(name)).reduce((all, name) => all.split(name).join(`\u2068${name}\u2069`), text);
  if (names.some((name) => CARD_RUN.test(name))) return [isolated];
  return isolated.split(CARD_RUN).flatMap((part, n) => (n % 2 ? withCards(part.replace(/[“”]/g, "")) : part));
}
