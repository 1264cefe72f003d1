"""Searches for suits that make a round legal, where the log gives only ranks.

A card logged without its suit is called bare, and one with its suit is called named. Sequences
and bombs constrain how many suits a play may be in, and `SuitSearch` looks for cards that meet
all of a round's constraints at once.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations, groupby, product
from random import Random
from typing import NamedTuple

from haggis_replay.logs.notation import CARD_RANKS
from haggis_replay.rules import cards as c
from haggis_replay.rules.cards import ALL_RANKS, NATURALS, OF_RANK, OF_SUIT, Cards, ranks_in
from haggis_replay.rules.combinations import (
    BOMBS,
    Play,
    Readings,
    as_declared,
    read_play,
    readings_of_ranks,
)
from haggis_replay.rules.round import Played

MAX_STEPS = 10_000
"""The most steps that the searches of one round may take."""
GAME_STEPS = 100_000
"""The most steps that the searches of one game may take."""


class Naturals(NamedTuple):
    """The natural cards of a play."""

    named: Cards
    bare: tuple[int, ...]
    ranks: tuple[int, ...]
    """The ranks of all of them, named or bare."""
    suit_counts: frozenset[int]
    """How many suits they could be in."""


@dataclass(frozen=True, slots=True)
class BarePlay(Play):
    """A play that may have bare cards. It has every reading that some choice of suits gives it."""

    naturals: Naturals


class Constraint(NamedTuple):
    """The numbers of suits that one play's natural cards may be in, for the play to be legal."""

    seat: int
    naturals: Naturals
    suit_counts: frozenset[int]


@lru_cache(maxsize=1 << 15)
def read_bare_play(text: str, declared: str | None = None) -> BarePlay:
    """The play for a move's clean `play` and `as` fields. Its `cards` leave out the bare ones."""
    names = text.split()
    known = read_play(" ".join(name for name in names if name in c.CARDS), declared)
    named = known.cards & NATURALS
    bare = tuple([CARD_RANKS[name] for name in names if name not in c.CARDS])
    ranks = tuple([CARD_RANKS[name] for name in names if CARD_RANKS[name] in c.RANKS])
    fewest = max([c.suit_count(named), *Counter(ranks).values()])
    counts = frozenset(range(fewest, min(c.suit_count(named) + len(bare), len(c.SUITS)) + 1))
    naturals = Naturals(named, bare, ranks, counts)
    if not bare:
        return BarePlay(known.cards, known.size, known.points, known.readings, naturals)
    spanned = sum({c.card(rank, 0) for rank in ranks})
    possible = frozenset(r for n in counts for r in readings_of_ranks(spanned, n, len(names)))
    points = known.points + sum(c.points(c.card(rank, 0)) for rank in bare)
    return BarePlay(known.cards, len(names), points, as_declared(possible, declared), naturals)


def constraints_of(trick: Sequence[Played]) -> Iterator[tuple[Cards, Constraint]]:
    """The weakest constraints that make a trick legal, each keyed by the cards of its play.

    A wider reading allows every choice of suits that a narrower one does. So all the plays of a
    trick can take the widest shape that is still open, and their constraints are independent.
    """
    later: Readings = frozenset()
    for seat, play, fits in reversed(trick):
        assert isinstance(play, BarePlay)
        later, naturals = _beaten_by(fits, later), play.naturals
        if (counts := _allowed_suit_counts(naturals.suit_counts, later)) != naturals.suit_counts:
            yield play.cards, Constraint(seat, naturals, counts)


@cache
def _beaten_by(fits: Readings, later: Readings) -> Readings:
    """The readings of a play that the next play's readings can beat; all if there is none."""
    return frozenset(old for old in fits if not later or any(new.beats(old) for new in later))


@cache
def _allowed_suit_counts(suit_counts: frozenset[int], readings: Readings) -> frozenset[int]:
    allowed: set[int] = set()
    for reading in readings:
        if reading.kind == "sequence":
            allowed.update(range(1, reading.width + 1))
        elif reading in (BOMBS["suited"], BOMBS["rainbow"]):
            allowed.add(1 if reading == BOMBS["suited"] else 4)
        else:
            return suit_counts
    return suit_counts & allowed


class StepLimitReached(Exception):
    """The search ran out of steps."""


class NamedCards(NamedTuple):
    """The natural cards whose suits the log gives."""

    owned: tuple[Cards, ...]
    """For each seat, those in its dealt hand or in one of its plays."""
    spent: Cards
    """Those played by name or in the haggis. No bare card of a play can be one of them."""

    @property
    def cards(self) -> Cards:
        return sum(self.owned) | self.spent


def deck_with(named: Cards, seats: int, suits: Iterable[Cards] = OF_SUIT) -> Cards:
    """A deck with the suits of the named cards, filled up with the first of the other `suits`."""
    deck = c.suits_of(named)
    for suit in suits:
        if c.suit_count(deck) < c.SUITS_IN_PLAY[seats]:
            deck |= suit
    return deck


def draw(pile: Cards, ranks: Iterable[int]) -> Cards | None:
    """A card of each of these ranks, whatever its suit; None if the pile runs out."""
    left = pile
    for rank in ranks:
        of_rank = left & OF_RANK[rank]
        if not of_rank:
            return None
        left ^= of_rank & -of_rank
    return pile ^ left


class _Pending(NamedTuple):
    """A play that has not been given its cards yet, and the choices that it has left."""

    play: Cards
    seat: int
    options: list[Cards]


class SuitSearch:
    """A backtracking search that first gives cards to the play with the fewest choices.

    Only plays with a constraint take part. Any remaining cards will do for the others, since
    their ranks have already been checked. `hands` are the dealt hands, with placeholder suits.
    """

    def __init__(self, hands: Sequence[Cards], named: NamedCards, deck: Cards, steps: int) -> None:
        self.steps = steps
        self._hands, self._named = hands, named
        self._pool = deck & ~named.cards
        self._spare = [owned & ~named.spent for owned in named.owned]
        self._dead_ends: set[tuple[int, ...]] = set()

    def choose(
        self, constraints: Mapping[Cards, Constraint], random: Random | None = None
    ) -> dict[Cards, Cards] | None:
        """The cards for each play's bare ranks; None if no choice meets every constraint."""
        plays = [
            _Pending(play, constraint.seat, self._options(constraint))
            for play, constraint in constraints.items()
        ]
        if random:
            for play in plays:
                random.shuffle(play.options)
        return self._extend(plays, 0, self._unnamed_slots())

    def _options(self, constraint: Constraint) -> list[Cards]:
        barred = ~(self._pool | self._spare[constraint.seat])
        every = _suit_choices(
            constraint.naturals.bare, constraint.naturals.named, constraint.suit_counts
        )
        return [cards for cards in every if not cards & barred]

    def _unnamed_slots(self) -> Cards:
        """The placeholders of the bare cards, in each hand that also has unplayed named cards."""
        return sum(
            hand ^ (draw(hand, ranks_in(owned)) or 0)
            for hand, owned, spare in zip(self._hands, self._named.owned, self._spare, strict=True)
            if spare
        )

    def _extend(
        self, plays: list[_Pending], used: Cards, slots: Cards
    ) -> dict[Cards, Cards] | None:
        if not plays:
            return {}
        if self._dead_ends and self._state_key(plays, used, slots) in self._dead_ends:
            return None
        (play, seat, options), *others = sorted(plays, key=lambda play: len(play.options))
        for cards in options:
            self.steps -= 1
            if self.steps < 0:
                raise StepLimitReached
            filled: Cards | None = 0
            if self._spare[seat]:
                filled = draw(slots & self._hands[seat], ranks_in(cards & self._pool))
            if filled is None:
                continue
            left = [_Pending(p, s, [o for o in every if not o & cards]) for p, s, every in others]
            if (rest := self._extend(left, used | cards, slots ^ filled)) is not None:
                return {play: cards, **rest}
        if options:
            self._dead_ends.add(self._state_key(plays, used, slots))
        return None

    def _state_key(self, plays: list[_Pending], used: Cards, slots: Cards) -> tuple[int, ...]:
        """A key for remembering dead ends. Suits that the log never names are interchangeable."""
        waiting, named = sum(play.play & NATURALS for play in plays), self._named.cards
        wanted = c.ranks_of(waiting) * OF_RANK[2]
        used &= wanted
        unnamed = sorted(
            [used >> 9 * n & ALL_RANKS for n, s in enumerate(OF_SUIT) if not s & named]
        )
        return waiting, slots & wanted, used & c.suits_of(named), *unnamed


@lru_cache(maxsize=1 << 12)
def _suit_choices(bare: tuple[int, ...], named: Cards, counts: frozenset[int]) -> list[Cards]:
    """Each choice of suits for the bare ranks that puts the whole play in one of `counts` suits."""
    by_rank = [(rank, len(list(same))) for rank, same in groupby(bare)]
    named_suits, found = c.suits_of(named), set[Cards]()
    for suits in map(sum, combinations(OF_SUIT, max(counts))):
        if suits & named_suits == named_suits:
            places = (combinations(c.singles(suits & OF_RANK[rank]), n) for rank, n in by_rank)
            found.update(sum(map(sum, choice)) for choice in product(*places))
    return sorted(cards for cards in found if c.suit_count(cards | named_suits) in counts)
