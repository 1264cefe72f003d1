"""Every legal play of a hand."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, product

from haggis_replay.rules import cards as c
from haggis_replay.rules.cards import OF_RANK, OF_SUIT, RANKS, WILDS, Cards
from haggis_replay.rules.combinations import (
    BOMBS,
    MAX_WIDTH,
    WILD_READINGS,
    Reading,
    Readings,
    shortest_sequence,
)

_SETS = [Reading("set", width, 1, rank) for width in range(1, 9) for rank in RANKS]
_SEQUENCES = [
    Reading("sequence", width, length, top)
    for width in range(1, MAX_WIDTH + 1)
    for length in range(shortest_sequence(width), c.HAND_SIZE // width + 1)
    for top in range(length + 1, 14)
]
_NATURAL_BOMBS = {
    sum(map(c.card, (3, 5, 7, 9), suits)): BOMBS["suited" if len(set(suits)) == 1 else "rainbow"]
    for suits in product(range(5), repeat=4)
    if len(set(suits)) in (1, 4)
}


def legal_plays(hand: Cards, on_table: Readings = frozenset()) -> list[tuple[Cards, Reading]]:
    """Each distinct (cards, reading) that beats the play on the table, or that leads."""
    found = {
        (cards, reading) for reading in _answers(on_table) for cards in _fillings(hand, reading)
    }
    wild_plays = [(cards, r) for cards, r in WILD_READINGS.items() if cards & hand == cards]
    found.update(p for p in wild_plays + natural_bombs(hand) if _may_follow(p[1], on_table))
    return sorted(found, key=_simplest_first)


def natural_bombs(hand: Cards) -> list[tuple[Cards, Reading]]:
    if not (hand & OF_RANK[3] and hand & OF_RANK[5] and hand & OF_RANK[7] and hand & OF_RANK[9]):
        return []
    return [(cards, bomb) for cards, bomb in _NATURAL_BOMBS.items() if cards & hand == cards]


def _may_follow(reading: Reading, on_table: Readings) -> bool:
    return not on_table or any(map(reading.beats, on_table))


@cache
def _answers(on_table: Readings) -> list[Reading]:
    return [reading for reading in _SETS + _SEQUENCES if _may_follow(reading, on_table)]


def _fillings(hand: Cards, reading: Reading) -> Iterator[Cards]:
    """The ways to make a set or sequence from at least one natural card, and wilds."""
    size = reading.width * reading.length
    wilds = c.singles(hand & WILDS)
    fewest_naturals = max(1, size - len(wilds))
    for places in _places(reading):
        held = hand & places
        for count in range(fewest_naturals, min(size, held.bit_count()) + 1):
            for naturals in combinations(c.singles(held), count):
                for stand_ins in combinations(wilds, size - count):
                    yield sum(naturals) + sum(stand_ins)


@cache
def _places(reading: Reading) -> list[Cards]:
    """For each choice of suits, the natural cards that have a place in the combination."""
    span = range(reading.top - reading.length + 1, reading.top + 1)
    ranks = sum(OF_RANK.get(rank, 0) for rank in span)
    if reading.kind == "set":
        return [ranks]
    return [ranks & sum(suits) for suits in combinations(OF_SUIT, reading.width)]


def _simplest_first(play: tuple[Cards, Reading]) -> tuple[object, ...]:
    cards, reading = play
    return reading.kind == "bomb", (cards & WILDS).bit_count(), reading.length, reading, cards
