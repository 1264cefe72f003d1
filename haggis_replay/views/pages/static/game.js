// A game's data, as replay.py gives it, and the viewer's place in it.

/** Undoes `pack` in packing.py. */
function unpack(rows) {
  const objects = [];
  const value = (packed) => {
    if (!Array.isArray(packed)) return packed;
    return Array.isArray(packed[0]) ? packed[0].map(value) : object(packed[0]);
  };
  const object = (number) => {
    const [keys, ...values] = rows[number];
    return (objects[number] ??= Object.fromEntries(rows[keys].map((key, n) => [key, value(values[n])])));
  };
  return object(rows.length - 1);
}

/** Where the viewer is: the step, the point of view, and the player whose game is looked at. */
export class Cursor {
  viewNumber = 0;
  /** The seat that the user chose, if any. */
  chosenSeat = null;
  /** The number of the step's annotation whose choice is on the table. If null, the move has been made. */
  opened = null;

  constructor(packed) {
    this.load(packed);
    this.go(this.game.start, true);
  }

  load(packed) {
    this.game = unpack(packed);
    this.last = this.game.steps.length - 1;
  }

  get step() { return this.game.steps[this.here]; }
  get pov() { return this.game.views[this.viewNumber].pov; }
  get seat() { return this.pov ?? this.chosenSeat ?? this.game.graded[0] ?? 0; }
  get player() { return this.game.players[this.seat]; }
  get names() { return this.game.players.map(({ name }) => name); }
  get openedAnnotation() { return this.seen().annotations[this.opened]; }

  /** Whether the log has only scores for a step's round. */
  hasOnlyScores(index = this.here) { return this.game.steps[index].move === 0 && this.game.steps[index].scores !== null; }

  /** The step whose position is on the table. */
  get shown() {
    const annotation = this.openedAnnotation;
    return annotation ? this.here - this.step.move + annotation.before : this.here;
  }

  /** The parts of a step that depend on the point of view. */
  seen(index = this.here) { return this.game.steps[index].views[this.viewNumber]; }

  /** Later moves would give away the hands that a point of view hides. */
  isKnown(index) { return this.pov === null || index <= this.here; }

  /** Goes to a step. `open` is the number of an annotation, or true for the step's worst error. */
  go(index, open = false) {
    this.here = index;
    const number = open === true ? this.seen().annotations.findIndex((each) => each.isError) : open;
    this.opened = number === false || number < 0 ? null : number;
  }

  /** The steps at which one kind of jump stops. Only the chosen player's moves count as costly. */
  stops(kind) {
    const places = this.game.views[this.viewNumber].stops[kind];
    return kind === "costly move" ? places.filter((index) => this.game.steps[index].seat === this.seat) : places;
  }

  /** The chosen player's errors, the worst first. */
  mistakes() {
    return this.player.mistakes
      .filter(({ index }) => this.isKnown(index))
      .map(({ index, number }) => ({ index, number, annotation: this.seen(index).annotations[number] }));
  }

  indexOf(round, move) {
    return this.game.steps.findIndex((step) => step.round === round && step.move === move);
  }

  seatNamed(name) {
    const { players } = this.game;
    const seat = players.findIndex((player) => player.name.toLowerCase() === name?.toLowerCase());
    return seat < 0 ? null : seat;
  }
}
