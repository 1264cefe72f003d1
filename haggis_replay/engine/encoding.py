"""How cards, plays and bets are packed into integers for the compiled code.

- Cards are the bit masks of `rules.cards`.
- A *code* is a reading: its width, length and top rank, in four bits each.
- A *move* of the expert is `code << CODE_SHIFT | cards`, or `PASS`.
- An *option* is a move with the bet made before it: an index in `BET_AMOUNTS`, at `BET_SHIFT`.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from haggis_replay.engine.compiler import compiled
from haggis_replay.engine.intrinsics import popcount
from haggis_replay.rules.cards import (
    ALL_RANKS,
    JACK,
    KING,
    NATURALS,
    POINT_CARDS,
    QUEEN,
    WILDS,
    Cards,
)
from haggis_replay.rules.combinations import Reading

Record: TypeAlias = Any
"""One element of a structured NumPy array."""
Records: TypeAlias = NDArray[Any]
Floats: TypeAlias = NDArray[np.float32]
Moves: TypeAlias = NDArray[np.int64]

CARDS = NATURALS | WILDS
WILD_SHIFT = NATURALS.bit_length()
TWOS = NATURALS // ALL_RANKS
"""The 2 of every suit. Shifted left by `rank - 2`, they are the cards of any natural rank."""

TOP_BITS = 4
LEAD = 0
"""The code of an empty table."""
BOMB = 9 << 2 * TOP_BITS
"""The bombs' codes start here, above that of every other play."""

PASS = 0
CODE_SHIFT = 48
BET_SHIFT = 60
BET_AMOUNTS = (0, 5, 15, 30)
NO_MOVE = 1 << 62
"""Marks an option that is only a bet, or that changes nothing."""


def encode_reading(reading: Reading | None) -> int:
    """The code of a reading, or `LEAD` for none."""
    if reading is None:
        return LEAD
    if reading.kind == "bomb":
        return BOMB | reading.top
    return (reading.width << TOP_BITS | reading.length) << TOP_BITS | reading.top


def encode_play(cards: Cards, reading: Reading) -> int:
    return encode_reading(reading) << CODE_SHIFT | cards


def encode_bet(amount: int) -> int:
    return BET_AMOUNTS.index(amount) << BET_SHIFT | NO_MOVE


@compiled()
def beats(code: int, on_table: int) -> bool:
    """Whether a play with this code may be made on the one on the table, which may be `LEAD`."""
    same_shape = code >> TOP_BITS == on_table >> TOP_BITS
    return code > on_table and (same_shape or code >= BOMB or on_table == LEAD)


@compiled()
def code_of(move: int) -> int:
    return move >> CODE_SHIFT & 0xFFF


@compiled()
def shape_of(code: int) -> tuple[int, int, int]:
    """The width, length and top rank in a code."""
    return code >> 8, code >> 4 & 15, code & 15


@compiled()
def ranks_of(cards: int) -> int:
    """The natural ranks among the cards, with bit 0 for the 2."""
    return (cards | cards >> 9 | cards >> 18 | cards >> 27 | cards >> 36) & ALL_RANKS


@compiled()
def suits_of(cards: int) -> int:
    """The suits among the cards, as the 2 of each."""
    lower = NATURALS ^ TWOS << 8
    return ((cards & lower) + lower | cards) >> 8 & TWOS


@compiled()
def points(cards: int) -> int:
    wilds = 2 * popcount(cards & JACK) + 3 * popcount(cards & QUEEN) + 5 * popcount(cards & KING)
    return popcount(cards & POINT_CARDS) + wilds
