"""The compiled move generator. A property test holds it to `rules.plays`.

A move is one number: its cards, and above them the solver's code for its reading.
"""

import numpy as np
from numpy.typing import NDArray

from haggis_replay.bots.compiler import compiled
from haggis_replay.bots.expert.machine import count, lowest
from haggis_replay.bots.solver.layout import BOMB, LEAD
from haggis_replay.rules import cards as c
from haggis_replay.rules.cards import ALL_RANKS, JACK, KING, NATURALS, POINT_CARDS, QUEEN, WILDS

Moves = NDArray[np.int64]

MOST_MOVES = 1 << 15
PASS = 0
CODE_SHIFT = 48
CARDS = NATURALS | WILDS
TWOS = c.OF_RANK[2]
_RAINBOW, _SUITED = BOMB | 1, BOMB | 6
_WILD_CODES = np.array([0, 0x11B, 0x11C, BOMB | 2, 0x11D, BOMB | 3, BOMB | 4, BOMB | 5])
"""The reading of each group of wilds on its own."""


@compiled()
def code_of(move: int) -> int:
    return move >> CODE_SHIFT & 0xFFF


@compiled()
def shape_of(code: int) -> tuple[int, int, int]:
    """Width, length and top."""
    return code >> 8, code >> 4 & 15, code & 15


@compiled()
def ranks_of(cards: int) -> int:
    return (cards | cards >> 9 | cards >> 18 | cards >> 27 | cards >> 36) & ALL_RANKS


@compiled()
def suits_of(cards: int) -> int:
    """The 2 of each suit that the cards touch."""
    lower = NATURALS ^ TWOS << 8
    return ((cards & lower) + lower | cards) >> 8 & TWOS


@compiled()
def points(cards: int) -> int:
    wilds = 2 * count(cards & JACK) + 3 * count(cards & QUEEN) + 5 * count(cards & KING)
    return count(cards & POINT_CARDS) + wilds


@compiled()
def generate(hand: int, table: int, narrow: bool, found: Moves) -> int:
    """Fill `found` with the moves that lead, or that answer the table, and say how many.

    `narrow` leaves out those that are hardly ever best: a higher wild where a lower would do, a
    lower reading of the same sequence, and several wilds spent early or where the hand has cards.
    """
    found[0], n = PASS, int(table != LEAD)
    if table == LEAD or (table < BOMB and table >> 4 & 15 == 1):
        n = _sets(hand, table, narrow, found, n)
    if table == LEAD or (table < BOMB and table >> 4 & 15 > 1):
        n = sequences(hand, table, narrow, found, n)
    for wilds in range(1, 8):
        if not wilds << 45 & ~hand:
            n = _offer(wilds << 45, _WILD_CODES[wilds], table, found, n)
    return natural_bombs(hand, table, found, n)


@compiled()
def _offer(cards: int, code: int, table: int, found: Moves, n: int) -> int:
    if code > table and (table == LEAD or code >= BOMB or code >> 4 == table >> 4):
        found[n] = code << CODE_SHIFT | cards
        return n + 1
    return n


@compiled()
def _fill(naturals: int, code: int, hand: int, narrow: bool, found: Moves, n: int) -> int:
    """Add each way in which the hand's wilds complete a combination."""
    width, length, _ = shape_of(code)
    needed, others = width * length - count(naturals), count(hand & NATURALS ^ naturals)
    if narrow and needed > 1 and count(naturals) < 2 * needed and others > 6:
        return n
    for wilds in range(8):
        if count(wilds) == needed and not wilds << 45 & ~hand:
            found[n] = code << CODE_SHIFT | naturals | wilds << 45
            n += 1
            if narrow:
                break
    return n


@compiled()
def _sets(hand: int, table: int, narrow: bool, found: Moves, n: int) -> int:
    wanted, _, to_beat = shape_of(table)
    for rank in range(max(2, to_beat + 1), 11):
        held = part = hand & TWOS << rank - 2
        while part:
            for width in range(count(part), count(part) + count(hand & WILDS) + 1):
                wasteful = width > count(part) + (table != LEAD) and part != held
                if wanted in (0, width) and not (narrow and wasteful):
                    n = _fill(part, width << 8 | 1 << 4 | rank, hand, narrow, found, n)
            part = (part - 1) & held
    return n


@compiled()
def sequences(hand: int, table: int, narrow: bool, found: Moves, n: int) -> int:
    wanted_width, wanted_length, to_beat = shape_of(table)
    wilds, suits = count(hand & WILDS), suits_of(hand)
    while suits:
        # Beside the suits of its natural cards, a sequence may have one that is all wilds.
        for width in range(count(suits), min(count(suits) + (wilds > 1), 5) + 1):
            for low in range(2, 11 if wanted_width in (0, width) else 2):
                for length in range(3 if width == 1 else 2, 15 - low):
                    top = low + length - 1
                    held = hand & suits * ((1 << length) - 1 << low - 2 & ALL_RANKS)
                    spare = count(held) + wilds - width * length
                    if spare < 0:
                        break
                    if wanted_length in (0, length) and top > to_beat:
                        code = width << 8 | length << 4 | top
                        n = _thinned(held, suits, spare, code, hand, narrow, found, n)
        suits = (suits - 1) & suits_of(hand)
    return n


@compiled()
def _thinned(
    held: int, suits: int, spare: int, code: int, hand: int, narrow: bool, found: Moves, n: int
) -> int:
    """Add a sequence with all the cards held for it, and with up to `spare` of them kept back."""
    width, length, top = shape_of(code)
    if narrow:
        spare = min(spare, int(count(held) == width * length))
    kept = 0
    while True:
        part = held ^ kept
        could_be_higher = top < 13 and not part & TWOS << top - length - 1
        if suits_of(part) == suits and not (narrow and could_be_higher):
            n = _fill(part, code, hand, narrow, found, n)
        # The next subset of `held` that has no more than `spare` cards.
        step = kept & -kept if count(kept) == spare else 1
        kept = ((kept | ~held) + step) & held
        if not kept:
            return n


@compiled()
def natural_bombs(hand: int, table: int, found: Moves, n: int) -> int:
    threes = hand & TWOS << 1
    while threes:
        three = 1 << lowest(threes)
        if not three * 0b1010101 & ~hand:
            n = _offer(three * 0b1010101, _SUITED, table, found, n)
        fives = hand & (TWOS << 3 ^ three << 2)
        while fives:
            five = 1 << lowest(fives)
            sevens = hand & (TWOS << 5 ^ three << 4 ^ five << 2)
            while sevens:
                seven = 1 << lowest(sevens)
                nines = hand & (TWOS << 7 ^ three << 6 ^ five << 4 ^ seven << 2)
                while nines:
                    n = _offer(three | five | seven | nines & -nines, _RAINBOW, table, found, n)
                    nines &= nines - 1
                sevens ^= seven
            fives ^= five
        threes ^= three
    return n
