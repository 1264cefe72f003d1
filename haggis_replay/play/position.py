"""A moment of a game, as the viewers show it. Positions never change."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from haggis_replay.errors import HaggisError
from haggis_replay.logs.records import Round
from haggis_replay.play.holdings import holdings, naturals_played, with_whole_hands, without
from haggis_replay.play.run import Run, history, run_round, seat_of
from haggis_replay.rules import cards as c
from haggis_replay.rules.round import RoundState
from haggis_replay.rules.rulesets import RuleSet


class Action(NamedTuple):
    """A play with its reading or, with no cards, a pass."""

    player: str
    cards: tuple[str, ...] = ()
    reading: str | None = None

    def __str__(self) -> str:
        return f"{' '.join(self.cards)} ({self.reading})" if self.cards else "pass"


class Seat(NamedTuple):
    """One player at one moment."""

    player: str
    cards: tuple[str, ...]
    """The natural cards that can be shown, sorted."""
    hidden: int
    """How many other natural cards the player holds."""
    wilds: tuple[str, ...]
    bet: int | None
    """The bet that counts; None until the player declares."""
    captured: int
    """Card points taken in this round."""
    total: int | None
    """The running score, with this round once it is scored; None if it cannot be known."""
    place: int | None
    """1 for the first out, 2 for the second."""

    @property
    def cards_left(self) -> int:
        return len(self.cards) + self.hidden + len(self.wilds)


class Known(NamedTuple):
    """What a position was made from: the whole hands that it shows, and the moves so far."""

    record: Round
    rules: RuleSet
    deck: tuple[str, ...]


@dataclass(frozen=True, slots=True, repr=False)
class Position:
    """The table after `move` moves of a round. Move 0 is the deal."""

    round: int
    move: int
    seats: tuple[Seat, ...]
    turn: str | None
    trick: tuple[Action, ...]
    last_trick: tuple[Action, ...]
    """The trick just ended, until the next is led."""
    haggis: tuple[str, ...]
    """Shown once the round is over, if it is known."""
    pov: str | None = None
    unseen: tuple[str, ...] = ()
    """With a point of view, the natural cards which that player has not seen."""
    _known: Known | None = field(default=None, compare=False)

    def seen_by(self, player: str) -> "Position":
        """The position without what that player could not see."""
        viewer = self.seat(player)
        if self.pov not in (None, viewer.player):
            raise HaggisError(f"this position holds only what {self.pov} could see")
        seats = tuple(
            seat
            if seat is viewer
            else seat._replace(cards=(), hidden=seat.hidden + len(seat.cards))
            for seat in self.seats
        )
        view = replace(self, seats=seats, haggis=(), pov=viewer.player)
        if self._known is None:
            return view
        record, rules, deck = self._known
        own = {name: hand for name, hand in record.hands.items() if name == viewer.player}
        unseen = without(deck, [*naturals_played(record.moves or ()), *viewer.cards])
        known = Known(Round(own, moves=record.moves), rules, deck)
        return replace(view, unseen=unseen, _known=known)

    def seat(self, player: str) -> Seat:
        return self.seats[seat_of(player, [seat.player for seat in self.seats])]

    def legal_plays(self) -> list[Action] | None:
        """What the player in turn may play or pass; None if their hand is not all shown."""
        if self.turn is None or self._known is None:
            return []
        players = [seat.player for seat in self.seats]
        state = run_round(self._known.record, players, self._known.rules).state
        if state.giver is not None:
            return []
        if self.seat(self.turn).hidden:
            return None
        plays = state.legal_plays(players.index(self.turn))
        passing = [Action(self.turn)] if state.trick else []
        return passing + [Action(self.turn, cards, str(reading)) for cards, reading in plays]

    def __repr__(self) -> str:
        hands = "; ".join(
            f"{seat.player}: {' '.join([*seat.cards, *['??'] * seat.hidden, *seat.wilds]) or 'out'}"
            for seat in self.seats
        )
        return f"<Position after round {self.round}, move {self.move}. {hands}>"

    def _repr_png_(self) -> bytes:
        from haggis_replay.views.notebook import position_png

        return position_png(self)


# FROM-DOCSTRING The positions of a round, with each reading and each card that its later moves reveal.


class RoundPositions:
    """`leader` is shown as the one to play before the first card."""

    def __init__(
        self, run: Run, number: int, totals: Sequence[int | None], leader: int | None
    ) -> None:
        self._run, self._number, self._totals, self._leader = run, number, totals, leader
        self.history = history(run)
        self._moves = [event.move for event in self.history]
        legal = Round() if run.bad_deal else Round(run.record.hands, run.record.haggis, self._moves)
        self._dealt = holdings(legal, run.players)
        self._whole = with_whole_hands(legal, run.players)

    def positions(self) -> Iterator[Position]:
        """After the deal, and after each legal move."""
        return (self._position(state, made) for made, state in enumerate(self._run.states()))

    def last_position(self) -> Position:
        return self._position(self._run.state, self._run.made)

    def _position(self, state: RoundState, made: int) -> Position:
        turn, actions = state.to_move(self._leader), self._latest_trick(made)
        so_far = Round(self._whole.hands, self._whole.haggis, self._moves[:made])
        return Position(
            self._number,
            made,
            tuple(self._seat(state, seat, made) for seat in range(state.seats)),
            None if turn is None else self._run.players[turn],
            trick=actions if state.trick else (),
            last_trick=() if state.trick else actions,
            haggis=self._dealt.haggis if state.over else (),
            _known=Known(so_far, state.rules, self._dealt.deck),
        )

    def _latest_trick(self, made: int) -> tuple[Action, ...]:
        actions: list[Action] = []
        for event in reversed(self.history[:made]):
            if actions and event.trick:
                break
            if event.move.play:
                cards = tuple(event.move.play.split())
                actions.append(Action(event.move.player, cards, str(event.reading)))
            elif event.move.passed:
                actions.append(Action(event.move.player))
        return tuple(reversed(actions))

    def _seat(self, state: RoundState, seat: int, made: int) -> Seat:
        player = self._run.players[seat]
        played = naturals_played(move for move in self._moves[:made] if move.player == player)
        cards = without(self._dealt.hands[seat], played)
        wilds = c.names(state.holdable[seat] & c.WILDS)
        return Seat(
            player,
            cards,
            hidden=state.cards_left[seat] - len(cards) - len(wilds),
            wilds=wilds,
            bet=state.stakes[seat] if seat in state.declared else None,
            captured=sum(trick.points for trick in state.tricks if trick.receiver == seat),
            total=self._totals[seat],
            place=next((n for n, out in enumerate(state.exits, 1) if out.seat == seat), None),
        )
