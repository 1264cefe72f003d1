"""A play as far as a log outlines it, and what a trick then needs of its suits."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations, groupby, product
from random import Random
from typing import NamedTuple

from haggis_replay.logs.notation import CARD_RANKS
from haggis_replay.rules import cards as c
from haggis_replay.rules.cards import ALL_RANKS, NATURALS, OF_RANK, OF_SUIT, Cards
from haggis_replay.rules.combinations import (
    BOMBS,
    Play,
    Readings,
    as_declared,
    read_play,
    readings_of_ranks,
)
from haggis_replay.rules.round import Played


class Outline(NamedTuple):
    """The natural cards of a play."""

    named: Cards
    bare: tuple[int, ...]
    ranks: tuple[int, ...]
    """Of them all, named or bare."""
    suit_counts: frozenset[int]
    """How many suits they could be in."""


@dataclass(frozen=True, slots=True)
class OutlinedPlay(Play):
    """Its readings are those that some choice of suits gives it."""

    outline: Outline


class Need(NamedTuple):
    """A seat's play that is legal only if its cards are in so many suits."""

    seat: int
    outline: Outline
    suit_counts: frozenset[int]


@lru_cache(maxsize=1 << 15)
def read_outlined(text: str, declared: str | None = None) -> OutlinedPlay:
    """The play that a log's clean `play` and `as` stand for. Its `cards` lack the bare ones."""
    names = text.split()
    known = read_play(" ".join(name for name in names if name in c.CARDS), declared)
    named = known.cards & NATURALS
    bare = tuple([CARD_RANKS[name] for name in names if name not in c.CARDS])
    ranks = tuple([CARD_RANKS[name] for name in names if CARD_RANKS[name] in c.RANKS])
    fewest = max([c.suit_count(named), *Counter(ranks).values()])
    counts = frozenset(range(fewest, min(c.suit_count(named) + len(bare), len(c.SUITS)) + 1))
    outline = Outline(named, bare, ranks, counts)
    if not bare:
        return OutlinedPlay(known.cards, known.size, known.points, known.readings, outline)
    spanned = sum({c.card(rank, 0) for rank in ranks})
    possible = frozenset(r for n in counts for r in readings_of_ranks(spanned, n, len(names)))
    points = known.points + sum(c.points(c.card(rank, 0)) for rank in bare)
    return OutlinedPlay(known.cards, len(names), points, as_declared(possible, declared), outline)


def needs_of(trick: Sequence[Played]) -> Iterator[tuple[Cards, Need]]:
    """The least that a trick asks of the suits, by the cards of each play that it asks it of.

    A wider reading allows every choice of suits that a narrower one does, so the plays of a trick
    can all take the widest shape that is still open, and their needs are independent.
    """
    later: Readings = frozenset()
    for seat, play, fits in reversed(trick):
        assert isinstance(play, OutlinedPlay)
        later, outline = _beaten(fits, later), play.outline
        if (counts := _allowed(outline.suit_counts, later)) != outline.suit_counts:
            yield play.cards, Need(seat, outline, counts)


@cache
def _beaten(fits: Readings, later: Readings) -> Readings:
    return frozenset(old for old in fits if not later or any(new.beats(old) for new in later))


@cache
def _allowed(suit_counts: frozenset[int], readings: Readings) -> frozenset[int]:
    allowed: set[int] = set()
    for reading in readings:
        if reading.kind == "sequence":
            allowed.update(range(1, reading.width + 1))
        elif reading in (BOMBS["suited"], BOMBS["rainbow"]):
            allowed.add(1 if reading == BOMBS["suited"] else 4)
        else:
            return suit_counts
    return suit_counts & allowed


# FROM-DOCSTRING A bounded search for suits that meet every need of a round.

MAX_STEPS = 10_000
"""For all the searches of one round."""
GAME_STEPS = 100_000
"""For all the rounds of one game."""


class Undecided(Exception):
    """The search ran out of steps."""


class Named(NamedTuple):
    """The natural cards whose suits the log gives."""

    owned: tuple[Cards, ...]
    """By seat: in its dealt hand, or in one of its plays."""
    spent: Cards
    """Played by name, or in the haggis, so that no bare card of a play can be one of them."""

    @property
    def cards(self) -> Cards:
        return sum(self.owned) | self.spent


def deck_with(named: Cards, seats: int, suits: Iterable[Cards] = OF_SUIT) -> Cards:
    """The suits of the named cards, and then the first of the others that a deck has room for."""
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


def ranks_in(cards: Cards) -> list[int]:
    return [(card.bit_length() - 1) % len(c.RANKS) + 2 for card in c.singles(cards)]


class _Open(NamedTuple):
    """A play that still needs cards, and the options that it has left."""

    play: Cards
    seat: int
    options: list[Cards]


class Chooser:
    """Gives cards to the play with the fewest options first, and backs up at a dead end.

    Only plays with needs take part. Any cards that are left will do for the others, since their
    ranks have been counted. `hands` are stand-ins for the dealt hands, right only in their ranks.
    """

    def __init__(self, hands: Sequence[Cards], named: Named, deck: Cards, steps: int) -> None:
        self.steps = steps
        self._hands, self._named = hands, named
        self._pool = deck & ~named.cards
        self._spare = [owned & ~named.spent for owned in named.owned]
        self._dead_ends: set[tuple[int, ...]] = set()

    def choose(
        self, needs: Mapping[Cards, Need], random: Random | None = None
    ) -> dict[Cards, Cards] | None:
        """For each play, the cards for its bare ranks; None if no choice meets every need."""
        plays = [_Open(play, need.seat, self._options(need)) for play, need in needs.items()]
        if random:
            for play in plays:
                random.shuffle(play.options)
        return self._extend(plays, 0, self._room())

    def _options(self, need: Need) -> list[Cards]:
        barred = ~(self._pool | self._spare[need.seat])
        every = _fillings(need.outline.bare, need.outline.named, need.suit_counts)
        return [cards for cards in every if not cards & barred]

    def _room(self) -> Cards:
        """Stand-ins for the cards with no name, in each hand that has named cards to spare too."""
        return sum(
            hand ^ (draw(hand, ranks_in(owned)) or 0)
            for hand, owned, spare in zip(self._hands, self._named.owned, self._spare, strict=True)
            if spare
        )

    def _extend(self, plays: list[_Open], used: Cards, room: Cards) -> dict[Cards, Cards] | None:
        if not plays:
            return {}
        if self._dead_ends and self._outlook(plays, used, room) in self._dead_ends:
            return None
        (play, seat, options), *others = sorted(plays, key=lambda play: len(play.options))
        for cards in options:
            self.steps -= 1
            if self.steps < 0:
                raise Undecided
            filled: Cards | None = 0
            if self._spare[seat]:
                filled = draw(room & self._hands[seat], ranks_in(cards & self._pool))
            if filled is None:
                continue
            left = [_Open(p, s, [o for o in every if not o & cards]) for p, s, every in others]
            if (rest := self._extend(left, used | cards, room ^ filled)) is not None:
                return {play: cards, **rest}
        if options:
            self._dead_ends.add(self._outlook(plays, used, room))
        return None

    def _outlook(self, plays: list[_Open], used: Cards, room: Cards) -> tuple[int, ...]:
        """All that matters to these plays. Suits that the log never names are alike."""
        waiting, named = sum(play.play & NATURALS for play in plays), self._named.cards
        wanted = c.ranks_of(waiting) * OF_RANK[2]
        used &= wanted
        blank = sorted([used >> 9 * n & ALL_RANKS for n, s in enumerate(OF_SUIT) if not s & named])
        return waiting, room & wanted, used & c.suits_of(named), *blank


@lru_cache(maxsize=1 << 12)
def _fillings(bare: tuple[int, ...], named: Cards, counts: frozenset[int]) -> list[Cards]:
    """Every choice of suits for these ranks that, with the named cards, makes so many suits."""
    by_rank = [(rank, len(list(same))) for rank, same in groupby(bare)]
    named_suits, found = c.suits_of(named), set[Cards]()
    for suits in map(sum, combinations(OF_SUIT, max(counts))):
        if suits & named_suits == named_suits:
            places = (combinations(c.singles(suits & OF_RANK[rank]), n) for rank, n in by_rank)
            found.update(sum(map(sum, choice)) for choice in product(*places))
    return sorted(cards for cards in found if c.suit_count(cards | named_suits) in counts)
