"""A play as far as a log outlines it, and what a trick then needs of its suits."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from haggis_replay.logs.notation import CARD_RANKS
from haggis_replay.rules import cards as c
from haggis_replay.rules.cards import NATURALS, Cards
from haggis_replay.rules.combinations import (
    BOMBS,
    Play,
    Readings,
    as_declared,
    read_play,
    readings_of_outline,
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
    possible = frozenset(r for n in counts for r in readings_of_outline(spanned, n, len(names)))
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
