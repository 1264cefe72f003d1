"""How likely a combination is to be beaten without wilds, as a grade from 0 (never) to 7."""

from math import comb

import numpy as np

from haggis_replay.bots.compiler import compiled
from haggis_replay.bots.expert.machine import count
from haggis_replay.bots.expert.moves import TWOS
from haggis_replay.bots.solver.layout import Record

GRADES = 8
THREATS = np.dtype(
    [
        ("cards", "i8"),  # the natural cards that an opponent may hold
        ("share", "f8"),  # the chance that the fullest opposing hand holds any one of them
        ("to_sets", "i1", (9, 14)),  # by width and rank
    ],
    align=True,
)
_CHOICES = np.array([[comb(held, width) for width in range(6)] for held in range(6)])
_LIMITS = (0.0, 0.08, 0.25, 0.55, 0.999, 1.999, 3.999)


@compiled()
def survey(cards: int, held: int, threats: Record) -> None:
    threats.cards, threats.share = cards, held / max(count(cards), 1)
    for width in range(1, 6):
        ways, chance = 0, threats.share**width
        for rank in range(10, 1, -1):
            threats.to_sets[width, rank] = _grade(ways * chance)
            ways += _CHOICES[count(cards & TWOS << rank - 2), width]


@compiled()
def threat(threats: Record, width: int, length: int, top: int) -> int:
    if length == 1:
        return int(threats.to_sets[width, top])
    starts, ways = threats.cards, 0
    for step in range(1, length):
        starts &= threats.cards >> step
    for low in range(top - length + 2, 12 - length):
        ways += _CHOICES[count(starts & TWOS << low - 2), width]
    return _grade(ways * threats.share ** (width * length))


@compiled()
def _grade(expected: float) -> int:
    grade = 0
    for limit in _LIMITS:
        grade += expected > limit
    return grade
