"""A moment of a game, as the viewers show it. Positions never change."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from haggis_replay.errors import HaggisError
from haggis_replay.logs.records import Round
from haggis_replay.play.holdings import naturals_played, without
from haggis_replay.play.runs import run_round, seat_of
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
