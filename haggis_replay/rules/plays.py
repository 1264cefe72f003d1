"""Every legal play of a hand."""

from functools import cache, lru_cache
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


def legal_plays(
    hand: Cards, on_table: Readings = frozenset(), largest: int = c.HAND_SIZE
) -> list[tuple[Cards, Reading]]:
    """Each distinct (cards, reading) that beats the play on the table, or may lead if none is.

    Sets and sequences of more than `largest` cards are left out.
    """
    wilds = hand & WILDS
    found = {
        (cards, reading)
        for reading, size, usable in _followers(on_table)
        if size <= largest and (hand & usable | wilds).bit_count() >= size
        for cards in _selections(hand & usable, wilds, size)
    }
    wild_plays = [(cards, r) for cards, r in WILD_READINGS.items() if cards & hand == cards]
    found.update(p for p in wild_plays + natural_bombs(hand) if _may_follow(p[1], on_table))
    return sorted(found, key=_simplest_first)


def natural_bombs(hand: Cards) -> list[tuple[Cards, Reading]]:
    """Each 3-5-7-9 bomb that the hand can make, with its reading."""
    if not (hand & OF_RANK[3] and hand & OF_RANK[5] and hand & OF_RANK[7] and hand & OF_RANK[9]):
        return []
    return [(cards, bomb) for cards, bomb in _NATURAL_BOMBS.items() if cards & hand == cards]


def _may_follow(reading: Reading, on_table: Readings) -> bool:
    return not on_table or any(map(reading.beats, on_table))


@cache
def _followers(on_table: Readings) -> list[tuple[Reading, int, Cards]]:
    """Each set and sequence that may follow, with its size, once for each choice of suits."""
    return [
        (reading, reading.width * reading.length, usable)
        for reading in _SETS + _SEQUENCES
        if _may_follow(reading, on_table)
        for usable in _usable_cards(reading)
    ]


@lru_cache(maxsize=1 << 14)
def _selections(naturals: Cards, wilds: Cards, size: int) -> list[Cards]:
    """Each way to choose `size` of these cards that includes a natural card."""
    every = map(sum, combinations(c.singles(naturals | wilds), size))
    return [cards for cards in every if cards & naturals]


def _usable_cards(reading: Reading) -> list[Cards]:
    """For each choice of suits, the natural cards that can be part of the combination."""
    span = range(reading.top - reading.length + 1, reading.top + 1)
    ranks = sum(OF_RANK.get(rank, 0) for rank in span)
    if reading.kind == "set":
        return [ranks]
    return [ranks & sum(suits) for suits in combinations(OF_SUIT, reading.width)]


def _simplest_first(play: tuple[Cards, Reading]) -> tuple[object, ...]:
    cards, reading = play
    return reading.kind == "bomb", (cards & WILDS).bit_count(), reading.length, reading, cards
