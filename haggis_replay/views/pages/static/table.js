// The card table: draws one position, as table.py gives it, and lets the user pick cards.
import { cardBack, cardFace, cardRow } from "./cards.js";
import { fill, h } from "./dom.js";

const heldCards = (seat) => [...seat.cards, ...seat.wilds];

/** The places in `cards` of the `wanted` names. Cards without suits may share a name. */
function placesOf(wanted, cards) {
  const places = new Set();
  for (const name of wanted) places.add(cards.findIndex((card, place) => card === name && !places.has(place)));
  places.delete(-1);
  return places;
}

/** Cards side by side, which overlap as far as their room requires. */
const spread = (className, cards, attributes = {}) =>
  h("div", { class: `spread ${className}`, style: { "--count": cards.length }, ...attributes }, cards);

function namePlate(position, index, hasOnlyScores) {
  const { name, label, total, captured, bet, place, cards, hidden, wilds } = position.seats[index];
  const held = cards.length + hidden + wilds.length;
  const lastAction = position.trickOver ? null : position.trick.findLast((action) => action.seat === index);
  const fact = (value, word) => h("span", {}, h("b", {}, value), ` ${word}`);
  const isLead = position.trickOver || !position.trick.length;
  const status = position.turn === index ? (isLead ? "to lead" : "to move")
    : place ? `out ${["first", "second"][place - 1]}`
    : lastAction?.cards.length === 0 && "passed";
  return h("div", { class: "plate" },
    h("b", { class: "name", title: name }, label),
    bet ? h("span", { class: "chip bet" }, `bet ${bet}`) : null,
    status && h("span", { class: "chip status" }, status),
    h("span", { class: "facts" },
      !hasOnlyScores && [fact(held, held === 1 ? "card" : "cards"), fact(captured, "captured")], fact(total ?? "?", "total")));
}

function markCards(faces, seat, marks) {
  for (const kind of ["best", "played"]) {
    for (const place of placesOf(marks[kind] ?? [], heldCards(seat))) {
      faces[place].classList.add("marked", kind);
      faces[place].append(h("i", { class: `mark ${kind}` }));
    }
  }
}

function trickHistory({ trick, seats }) {
  return h("div", { class: "history" }, h("ol", { "aria-label": "The trick so far" }, trick.map(({ seat, cards }) =>
    h("li", {}, h("span", {}, seats[seat].label), cards.length ? cardRow(cards) : h("i", {}, "pass")))));
}

function topPlay({ trick, trickOver, seats, turn }, { bottom, isNew }) {
  const play = trick.findLast((action) => action.cards.length);
  if (!play) return h("div", { class: "play empty" }, turn === null ? "" : `${seats[turn].label} leads`);
  const arrival = isNew && !trickOver ? (play.seat === bottom ? "from-below" : "from-above") : "";
  return h("div", { class: `play ${trickOver ? "over" : "to-beat"} ${arrival}` },
    spread("", play.cards.map((name) => cardFace(name))),
    h("p", {}, trickOver ? "Last trick: " : "To beat: ", h("b", {}, play.reading), ` by ${seats[play.seat].label}`));
}

/**
 * A card table. `onPick(cards)` hears each change of the picked cards, and `onPlay(cards)` hears Enter.
 * Put `element` in the page, and any buttons in `actions`.
 */
export function cardTable({ onPick, onPlay } = {}) {
  const across = h("div", { class: "across" });
  const middle = h("div", { class: "middle" });
  const near = h("div", { class: "near" });
  const actions = h("div", { class: "actions buttons" });
  const element = h("div", { class: "card-table" }, h("div", { class: "felt" }, across, middle, near, actions));
  let hand = [], buttons = [], pickedPlaces = new Set(), tabStop = 0, playShown;

  const picked = () => hand.filter((_, place) => pickedPlaces.has(place));

  function drawPicked() {
    buttons.forEach((button, place) => {
      button.setAttribute("aria-pressed", pickedPlaces.has(place));
      button.tabIndex = place === tabStop ? 0 : -1;
    });
  }

  function pick(cards) {
    pickedPlaces = placesOf(cards, hand);
    drawPicked();
    onPick?.(picked());
  }

  function toggle(place) {
    if (!pickedPlaces.delete(place)) pickedPlaces.add(place);
    tabStop = place;
    drawPicked();
    onPick?.(picked());
  }

  function focus(place = tabStop) {
    tabStop = Math.max(0, Math.min(place, buttons.length - 1));
    drawPicked();
    buttons[tabStop]?.focus({ preventScroll: true });
  }

  const keys = {
    ArrowLeft: () => focus(tabStop - 1),
    ArrowRight: () => focus(tabStop + 1),
    Home: () => focus(0),
    End: () => focus(buttons.length),
    Escape: () => pick([]),
    Enter: () => (onPlay && pickedPlaces.size ? onPlay(picked()) : toggle(tabStop)),
  };

  function onkeydown(event) {
    if (!Object.hasOwn(keys, event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Escape" && !pickedPlaces.size) return;
    event.preventDefault();
    event.stopPropagation();
    keys[event.key]();
  }

  function seatElement(position, index, { marks, pickable, hasOnlyScores }) {
    const seat = position.seats[index];
    const faces = heldCards(seat).map((name, place) => (pickable
      ? cardFace(name, "button", { type: "button", "data-focus": `card-${place}`, onclick: () => toggle(place) })
      : cardFace(name)));
    if (pickable) buttons = faces;
    if (marks?.seat === index) markCards(faces, seat, marks);
    const cards = faces.toSpliced(seat.cards.length, 0, ...Array.from({ length: seat.hidden }, cardBack));
    return h("section", { class: `seat${position.turn === index ? " turn" : ""}`, "aria-label": seat.name },
      namePlate(position, index, hasOnlyScores),
      (!hasOnlyScores || seat.cards.length > 0) && spread(pickable ? "hand pickable" : "hand", cards, { onkeydown: pickable && onkeydown }));
  }

  /**
   * Draws a position. `bottom` is the seat nearest the user, whose hand may be `pickable`.
   * `marks` is { seat, best, played }, with lists of cards. `caption` goes above the trick.
   * A deal that `isSampled` is not the real one, and gets a felt of another colour.
   * A round that `hasOnlyScores` shows no card or count that the log does not give.
   */
  function show(position, { bottom = position.pov ?? 0, pickable = false, marks, caption, isSampled = false, hasOnlyScores } = {}) {
    const { seats, trick, haggis } = position;
    const hadFocus = near.contains(document.activeElement);
    if (heldCards(seats[bottom]).join() !== hand.join()) pickedPlaces = new Set();
    hand = heldCards(seats[bottom]);
    buttons = [];
    tabStop = Math.max(0, Math.min(tabStop, hand.length - 1));
    // Play goes clockwise, so the next player sits on the left.
    const others = seats.slice(1).map((_, n) => (bottom + 1 + n) % seats.length);
    const play = JSON.stringify(trick.findLast((action) => action.cards.length));
    if (pickable) element.classList.add("picking"); // it stays, so that the hand keeps its layout between turns
    element.classList.toggle("sampled", isSampled);
    across.classList.toggle("two", others.length === 2);
    across.classList.toggle("face-up", others.some((index) => seats[index].cards.length));
    fill(across, others.map((index) => seatElement(position, index, { marks, hasOnlyScores })));
    fill(middle,
      h("div", { class: "caption" }, caption),
      hasOnlyScores ? h("div", { class: "play empty" }, "No moves were recorded") : topPlay(position, { bottom, isNew: play !== playShown }),
      trickHistory(position),
      haggis.length > 0 && h("div", { class: "haggis" }, h("span", {}, "Haggis"), cardRow(haggis)));
    fill(near, seatElement(position, bottom, { marks, pickable, hasOnlyScores }));
    playShown = play;
    if (hadFocus) focus();
    else drawPicked();
  }

  return { element, actions, show, picked, pick, focus: () => focus() };
}
