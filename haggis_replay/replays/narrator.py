"""Turns one checked round into steps."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from haggis_replay.audits.check import CheckedRound
from haggis_replay.logs.records import Move
from haggis_replay.play.position import Action, Position, Seat
from haggis_replay.play.runs import kind_of
from haggis_replay.play.words import count, move_words
from haggis_replay.replays.steps import PlayerScore, Step, TrickResult
from haggis_replay.rules import cards as c
from haggis_replay.rules.combinations import Reading, read_play
from haggis_replay.rules.round import RoundState, Trick
from haggis_replay.rules.scoring import Points


class Narrator:
    """The round has been run once, so every reading and every card played is already known."""

    def __init__(self, checked: CheckedRound, number: int) -> None:
        run = self._run = checked.run
        self._checked, self._number, self._players = checked, number, run.players
        self._readings = iter(run.state.settled_readings())
        self._hands = [
            hand or run.state.played_by(seat) & c.NATURALS
            for seat, hand in enumerate(run.state.deal.hands)
        ]
        suits = c.suits_of(run.state.placed)
        known_suits = c.suit_count(suits) == c.SUITS_IN_PLAY[len(run.players)]
        self._deck = self._unplayed = suits if known_suits else c.NATURALS
        self._trick: tuple[Action, ...] = ()
        self._last_trick: tuple[Action, ...] = ()
        self._on_table: Reading | None = None
        self._tricks_ended = self._tricks_taken = self._exits = 0

    def steps(self) -> list[Step]:
        run, states = self._run, self._run.states()
        text = f"Round {self._number} " + ("has only scores" if run.is_sheet_line else "is dealt")
        deal = Step("deal", text, self._position(next(states), 0), self._number, 0)
        steps = [replace(deal, comments=_comments(run.record.comment))]
        for number, (move, state) in enumerate(zip(run.legal_moves, states, strict=True), 1):
            steps.append(self._step(number, move, state))
        if refused := run.refused_move:
            text = f"{move_words(refused)}: illegal, so the round stops here"
            where = steps[-1].position, self._number, run.made + 1
            comments = _comments(refused.comment)
            steps.append(Step("illegal", text, *where, refused.player, comments=comments))
        steps[-1] = self._with_result(steps[-1])
        return steps

    def _step(self, number: int, move: Move, state: RoundState) -> Step:
        action, bomb, text = Action(move.player), None, move_words(move)
        if move.play:
            self._on_table = reading = next(self._readings)
            self._unplayed &= ~read_play(move.play).cards
            action, bomb = Action(move.player, tuple(move.play.split()), str(reading)), reading.bomb
            text += f" ({reading})"
        if move.play or move.passed:
            self._trick, self._last_trick = (*self._trick, action), ()
        notes = list(self._exit_notes(state))
        if len(state.tricks) > self._tricks_ended:
            self._tricks_ended += 1
            self._trick, self._last_trick, self._on_table = (), self._trick, None
            notes.append(self._trick_note(state.tricks[-1]))
        elif move.give and self._tricks_taken < self._tricks_ended:
            notes.append(f"{move.give} takes {count(state.tricks[-1].points, 'point')}.")
        return Step(
            kind_of(move),
            text,
            self._position(state, number),
            self._number,
            number,
            *action,
            bomb=bomb,
            bet=move.bet,
            given_to=move.give,
            trick=self._trick_result(state),
            notes=tuple(notes),
            comments=_comments(move.comment),
        )

    def _exit_notes(self, state: RoundState) -> Iterator[str]:
        for out in state.exits[self._exits :]:
            order, fullest = ("first", "second")[self._exits], count(max(out.cards_left), "card")
            self._exits += 1
            yield f"{self._players[out.seat]} goes out {order}, against a hand of {fullest}."

    def _trick_note(self, trick: Trick) -> str:
        winner, points = self._players[trick.winner], count(trick.points, "point")
        if not trick.bombed:
            return f"{winner} wins the trick with its highest play, and takes {points}."
        if trick.receiver is None:
            return f"{winner} wins the trick with a bomb, and must give away its {points}."
        receiver = self._players[trick.receiver]
        return f"{winner} wins the trick with a bomb, so {receiver} takes its {points}."

    def _trick_result(self, state: RoundState) -> TrickResult | None:
        if self._tricks_taken == self._tricks_ended or state.tricks[-1].receiver is None:
            return None
        self._tricks_taken += 1
        trick, name = state.tricks[-1], self._players
        return TrickResult(
            name[trick.winner], name[trick.receiver or 0], trick.points, trick.bombed
        )

    def _position(self, state: RoundState, move: int) -> Position:
        turn = state.turn if state.giver is None else state.giver
        if not state.tricks and not state.trick and (lead := self._run.lead()):
            turn = lead[1]
        to_beat = frozenset([self._on_table] if self._on_table else [])
        return Position(
            self._number,
            move,
            tuple(self._seat(state, seat) for seat in range(state.seats)),
            None if turn is None else self._players[turn],
            self._trick,
            self._last_trick,
            self._haggis() if state.over else (),
            _unplayed=self._unplayed,
            _to_beat=to_beat if state.giver is None else None,
        )

    def _seat(self, state: RoundState, seat: int) -> Seat:
        cards = c.names(self._hands[seat] & self._unplayed)
        wilds = c.names(state.holdable[seat] & c.WILDS)
        return Seat(
            self._players[seat],
            cards,
            state.cards_left[seat] - len(cards) - len(wilds),
            wilds,
            state.stakes[seat] if seat in state.declared else None,
            sum(trick.points for trick in state.tricks if trick.receiver == seat),
            self._checked.before[seat],
            next((n for n, out in enumerate(state.exits, 1) if out.seat == seat), None),
        )

    def _haggis(self) -> tuple[str, ...]:
        rest = self._run.state.deal.haggis or self._deck & ~sum(self._hands)
        return c.names(rest) if rest.bit_count() == c.HAGGIS_SIZE[len(self._players)] else ()

    def _with_result(self, step: Step) -> Step:
        checked = self._checked
        points: Sequence[Points | None] = checked.points or [None] * len(self._players)
        scores = tuple(map(PlayerScore, self._players, points, checked.written, checked.after))
        seats = (
            s._replace(total=t) for s, t in zip(step.position.seats, checked.after, strict=True)
        )
        return replace(
            step,
            position=replace(step.position, seats=tuple(seats)),
            scores=scores if checked.points or self._run.record.scores else (),
        )


def _comments(comment: str | None) -> tuple[str, ...]:
    return (comment,) if comment else ()
