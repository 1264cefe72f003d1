"""Positions: unchanging snapshots of a round, as the viewers show them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from haggis_replay.errors import HaggisError
from haggis_replay.logs.records import Round
from haggis_replay.play.known_cards import known_deal, naturals_played, with_whole_hands, without
from haggis_replay.play.run import Run, has_bare_ranks, history, run_round, seat_of
from haggis_replay.rules import cards as c
from haggis_replay.rules.combinations import Readings
from haggis_replay.rules.plays import legal_plays
from haggis_replay.rules.round import RoundState
from haggis_replay.rules.rulesets import RuleSet


class Action(NamedTuple):
    """A play or a pass, as a `Position` shows it.

    Args:
        player: Who made it.
        cards: The cards played. A pass has none.
        reading: How the play is read, in words.

    Example:
        >>> str(hr.Action("North", ("7b", "7r"), "pair of 7s")), str(hr.Action("East"))
        ('7b 7r (pair of 7s)', 'pass')
    """

    player: str
    cards: tuple[str, ...] = ()
    reading: str | None = None

    def __str__(self) -> str:
        return f"{' '.join(self.cards)} ({self.reading})" if self.cards else "pass"


class Seat(NamedTuple):
    """One player's hand and score in a `Position`.

    Args:
        player: The player's name.
        cards: The natural cards in the hand that can be shown, sorted.
        hidden: How many other natural cards the player holds.
        wilds: The wilds in the hand. They are always face up.
        bet: The bet that counts; None until the player declares one.
        captured: The card points taken in this round.
        total: The game total, including this round once it is scored; None if it is not known.
        place: 1 for the first player out, 2 for the second, and otherwise None.

    Example:
        >>> seat = hr.Board.deal(["North", "East"], seed=1).position.seat("East")
        >>> seat.cards_left, seat.wilds
        (17, ('J', 'Q', 'K'))
    """

    player: str
    cards: tuple[str, ...]
    hidden: int
    wilds: tuple[str, ...]
    bet: int | None
    captured: int
    total: int | None
    place: int | None

    @property
    def cards_left(self) -> int:
        """How many cards the player holds, including wilds and hidden cards."""
        return len(self.cards) + self.hidden + len(self.wilds)


class _Source(NamedTuple):
    """What a position was made from: the hands that it shows in full, and the moves so far."""

    record: Round
    rules: RuleSet
    deck: tuple[str, ...]
    gift_due: bool
    on_table: Readings | None
    """The readings to beat; None if a card has no suit."""


@dataclass(frozen=True, slots=True, repr=False)
class Position:
    """A snapshot of a round. It comes from `Board.position`, or from a step of a replay.

    Args:
        round: The round's number, from 1.
        move: How many moves have been made. At 0 the cards have just been dealt.
        seats: Each player's hand and score, in seat order.
        turn: Who must play, pass or give; None if the round is over, or if that is not known.
        trick: The plays and passes of the current trick.
        last_trick: Those of the trick that has just ended, until the next is led.
        haggis: The undealt cards, once the round is over and if they are known.
        pov: The player whose point of view this is, if any.
        unseen: With a point of view, the natural cards that the player has not seen.

    Example:
        >>> position = hr.Board.deal(["North", "East"], seed=1).position
        >>> position.turn, position.seen_by("North").seat("East").hidden
        ('North', 14)
    """

    round: int
    move: int
    seats: tuple[Seat, ...]
    turn: str | None
    trick: tuple[Action, ...]
    last_trick: tuple[Action, ...]
    haggis: tuple[str, ...]
    pov: str | None = None
    unseen: tuple[str, ...] = ()
    _known: _Source | None = field(default=None, compare=False)

    def seen_by(self, player: str) -> "Position":
        """The position without the cards that `player` could not see."""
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
        record = self._known.record
        own = {name: hand for name, hand in record.hands.items() if name == viewer.player}
        unseen = without(self._known.deck, [*naturals_played(record.moves or ()), *viewer.cards])
        known = self._known._replace(record=Round(own, moves=record.moves))
        return replace(view, unseen=unseen, _known=known)

    def seat(self, player: str) -> Seat:
        """The `Seat` of the named player."""
        return self.seats[seat_of(player, [seat.player for seat in self.seats])]

    def legal_plays(self) -> list[Action] | None:
        """The pass and the plays open to the player on turn; None if some cards are hidden."""
        source = self._known
        if self.turn is None or source is None or source.gift_due:
            return []
        seat = self.seat(self.turn)
        if seat.hidden:
            return None
        if source.on_table is None:  # without suits, what is legal depends on the earlier plays
            players = [each.player for each in self.seats]
            state = run_round(source.record, players, source.rules).state
            plays = state.legal_plays(players.index(self.turn))
        else:
            masks = legal_plays(c.mask(seat.cards + seat.wilds), source.on_table)
            plays = [(c.names(cards), reading) for cards, reading in masks]
        passing = [Action(self.turn)] if self.trick else []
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


class RoundPositions:
    """The positions of a round. They show the cards and readings that later moves reveal.

    `leader` is shown as on turn before the first card.
    """

    def __init__(
        self, run: Run, number: int, totals: Sequence[int | None], leader: int | None
    ) -> None:
        self._run, self._number, self._totals, self._leader = run, number, totals, leader
        self.history = history(run)
        self._moves = [event.move for event in self.history]
        legal = Round() if run.bad_deal else Round(run.record.hands, run.record.haggis, self._moves)
        self._dealt = known_deal(legal, run.players)
        self._whole = with_whole_hands(legal, run.players)
        self._lacks_suits = run.lacks_suits or has_bare_ranks(" ".join(self._dealt.deck))

    def positions(self) -> Iterator[Position]:
        """The position after the deal, and after each move made."""
        return (self._position(state, made) for made, state in enumerate(self._run.states()))

    def last_position(self) -> Position:
        """The position after the last move made."""
        return self._position(self._run.state, self._run.made)

    def _position(self, state: RoundState, made: int) -> Position:
        turn, actions = state.to_move(self._leader), self._latest_trick(made)
        so_far = Round(self._whole.hands, self._whole.haggis, self._moves[:made])
        on_table = None if self._lacks_suits else state.on_table
        source = _Source(so_far, state.rules, self._dealt.deck, state.giver is not None, on_table)
        return Position(
            self._number,
            made,
            tuple(self._seat(state, seat, made) for seat in range(state.seats)),
            None if turn is None else self._run.players[turn],
            trick=actions if state.trick else (),
            last_trick=() if state.trick else actions,
            haggis=self._dealt.haggis if state.over else (),
            _known=source,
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
            captured=state.captured(seat),
            total=self._totals[seat],
            place=next((n for n, out in enumerate(state.exits, 1) if out.seat == seat), None),
        )
