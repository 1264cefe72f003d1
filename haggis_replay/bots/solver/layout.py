"""How hands, plays and results lie in memory for the compiled code."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from haggis_replay.rules.cards import HAND_SIZE
from haggis_replay.rules.combinations import Reading

Record: TypeAlias = Any
Records: TypeAlias = NDArray[Any]

PART = np.dtype(
    [
        ("key", "i8"),  # shared only by parts that play alike
        ("first", "i4"),  # where the part's plays are listed; 0 until the search needs them
        ("last", "i4"),
        ("history", "i2", (4,)),  # how playing these cards has fared, in each kind of position
        ("effort", "i2"),  # a guess at how hard these cards are to shed
        ("size", "i1"),
        ("points", "i1"),
    ],
    align=True,
)
"""Some of a hand's cards. A bit mask over the hand's own cards is its index."""

Laid: TypeAlias = tuple[Records, NDArray[np.int32]]
"""A hand's parts, and its lists of plays. A play is `code << CARD_BITS | part`.

The lists start with their own length so far, then hold every play of the whole hand.
"""

ENTRY = np.dtype(
    [("mine", "i8"), ("theirs", "i8"), ("terms", "i4"), ("low", "i2"), ("high", "i2")], align=True
)
"""What the transposition table knows about the value of a lead."""

JOB = np.dtype(
    [
        ("prize", "i8"),
        ("leftovers", "i8"),
        ("nodes", "i8"),
        ("node_limit", "i8"),
        ("stacked", "i8"),
        ("stack", "i8", (1 << 18,)),  # the untried moves of every position on the current line
    ]
)
"""What all the positions of one search share."""

CARD_BITS = HAND_SIZE
CARD_MASK = (1 << CARD_BITS) - 1
TOP_BITS = 4
LEAD = 0
BOMB = 9 << 2 * TOP_BITS


def encode(reading: Reading | None) -> int:
    """A reading's code: its shape, then its top. Every bomb is above every other play."""
    if reading is None:
        return LEAD
    if reading.kind == "bomb":
        return BOMB | reading.top
    return (reading.width << TOP_BITS | reading.length) << TOP_BITS | reading.top
