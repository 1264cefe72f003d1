"""Sets, sequences and bombs: what a group of cards can be read as, and what beats what."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal, NamedTuple, TypeAlias

from haggis_replay.rules import cards as c
from haggis_replay.rules.cards import JACK, KING, QUEEN, RANK_NAMES, WILDS, Cards

BOMB_NAMES = ("rainbow", "JQ", "JK", "QK", "JQK", "suited")
ODD_BOMB_NAME = "3579"
MAX_WIDTH = 5
_SET_NAMES = ("single", "pair", "three", "four", "five", "six", "seven", "eight")


class Reading(NamedTuple):
    """One way to read a group of cards: as a set, a sequence or a bomb.

    Args:
        kind: "set", "sequence" or "bomb".
        width: The number of cards in a set, or of suits in a sequence. It is 0 for a bomb.
        length: The number of ranks: 1 for a set, and 0 for a bomb.
        top: The highest rank, where J, Q and K are 11 to 13. For a bomb, its strength from 1 to 6.

    Example:
        >>> reading = hr.Reading("sequence", width=1, length=3, top=7)
        >>> str(reading), reading.beats(hr.Reading("sequence", 1, 3, 6))
        ('sequence 5-7', True)
    """

    kind: Literal["set", "sequence", "bomb"]
    width: int
    length: int
    top: int

    @property
    def bomb(self) -> str | None:
        """The name of the bomb, such as "rainbow" or "JQ"; None for a set or a sequence."""
        return (ODD_BOMB_NAME, *BOMB_NAMES)[self.top] if self.kind == "bomb" else None

    @property
    def declaration(self) -> str:
        """The reading as a log's `as` field gives it: "set", "bomb", or a range such as "5-7"."""
        if self.kind != "sequence":
            return self.kind
        return f"{RANK_NAMES[self.top - self.length + 1]}-{RANK_NAMES[self.top]}"

    def beats(self, other: "Reading") -> bool:
        """Whether a play with this reading may follow one with the `other` reading."""
        if self.kind == "bomb" and other.kind != "bomb":
            return True
        return self[:3] == other[:3] and self.top > other.top

    def __str__(self) -> str:
        if self.kind == "bomb":
            return f"{self.bomb} bomb"
        if self.kind == "sequence":
            suits = f" in {self.width} suits" if self.width > 1 else ""
            return f"sequence {self.declaration}{suits}"
        of = " of" if self.width == 2 else ""
        plural = "s" if self.width > 1 else ""
        return f"{_SET_NAMES[self.width - 1]}{of} {RANK_NAMES[self.top]}{plural}"


Readings: TypeAlias = frozenset[Reading]

BOMBS = {name: Reading("bomb", 0, 0, top) for top, name in enumerate(BOMB_NAMES, 1)}
ODD_BOMB = Reading("bomb", 0, 0, 0)
"""How a 3-5-7-9 is shown when its suits could make it rainbow or suited."""
WILD_READINGS = {
    JACK: Reading("set", 1, 1, 11),
    QUEEN: Reading("set", 1, 1, 12),
    KING: Reading("set", 1, 1, 13),
    JACK | QUEEN: BOMBS["JQ"],
    JACK | KING: BOMBS["JK"],
    QUEEN | KING: BOMBS["QK"],
    WILDS: BOMBS["JQK"],
}
_ODD_RANKS = c.ranks_of(c.POINT_CARDS)


def shortest_sequence(width: int) -> int:
    """The fewest ranks that a sequence in `width` suits may have."""
    return 3 if width == 1 else 2


def readings(cards: Cards) -> Readings:
    """Every reading of a group of cards; none if it is no combination.

    >>> sorted(map(str, readings(c.mask(["7r", "J", "Q"]))))
    ['sequence 5-7', 'sequence 6-8', 'sequence 7-9', 'three 7s']
    """
    if cards in WILD_READINGS:
        return frozenset([WILD_READINGS[cards]])
    return readings_of_ranks(c.ranks_of(cards), c.suit_count(cards), cards.bit_count())


@cache
def readings_of_ranks(ranks: c.Ranks, suits: int, size: int) -> Readings:
    """Every reading of `size` cards whose natural cards have these ranks, in so many suits."""
    return frozenset(_read_ranks(ranks, suits, size) if ranks else ())


def _read_ranks(ranks: c.Ranks, suits: int, size: int) -> Iterator[Reading]:
    # Wilds fill whatever places are left, so ranks, suits and size decide everything.
    low, high = (ranks & -ranks).bit_length() + 1, ranks.bit_length() + 1
    if ranks == _ODD_RANKS and size == 4 and suits in (1, 4):
        yield BOMBS["suited" if suits == 1 else "rainbow"]
    if low == high:
        yield Reading("set", size, 1, high)
    for width in range(suits, MAX_WIDTH + 1):
        length, spare = divmod(size, width)
        if not spare and length >= shortest_sequence(width):
            for top in range(max(high, length + 1), min(low + length - 1, 13) + 1):
                yield Reading("sequence", width, length, top)


@dataclass(frozen=True, slots=True)
class Play:
    """Cards put on the table, with the readings that their player left open."""

    cards: Cards
    size: int
    points: int
    readings: Readings


REPEATED: Cards = KING << 1
"""Marks a play that lists a card twice. No hand holds this bit, so the play is refused."""


@lru_cache(maxsize=1 << 15)
def read_play(text: str, declared: str | None = None) -> Play:
    """The play for a move's `play` and `as` fields, which must be in clean form."""
    listed = text.split()
    cards = c.mask(listed)
    if cards.bit_count() < len(listed):
        return Play(cards | REPEATED, len(listed), 0, frozenset())
    return Play(cards, len(listed), c.points(cards), as_declared(readings(cards), declared))


@cache
def as_declared(possible: Readings, declared: str | None) -> Readings:
    """The readings that fit a declaration; all of them if there is none."""
    return frozenset(reading for reading in possible if declared in (None, reading.declaration))


@cache
def beating(on_table: Readings, offered: Readings) -> Readings:
    """The offered readings that beat at least one reading of the play on the table."""
    return frozenset(new for new in offered if any(map(new.beats, on_table)))


def resolve_readings(trick: Sequence[Readings]) -> list[Reading]:
    """One reading for each play of a trick, such that each beats the one before it."""
    resolved: list[Reading] = []
    later = None
    for still_open in reversed(trick):
        later = preferred(still_open, later)
        resolved.append(later)
    return resolved[::-1]


@lru_cache(maxsize=1 << 14)
def preferred(still_open: Readings, beaten_by: Reading | None = None) -> Reading:
    """The reading to show: a set before a sequence, then the wider, then the higher.

    With `beaten_by`, only the readings that it beats are considered.
    """
    fitting = (r for r in still_open if beaten_by is None or beaten_by.beats(r))
    return max(fitting, key=lambda r: (r.kind == "set", r.width, r.top))
