"""What self-play leaves to be learned."""

import numpy as np

from haggis_replay.bots.compiler import compiled
from haggis_replay.bots.expert.net import POINTS_A_UNIT, ROWS
from haggis_replay.bots.expert.state import sure_margin
from haggis_replay.bots.solver.layout import Record

OPTIONS = 6


def lesson(options: int) -> np.dtype[np.void]:
    """One decision: its setting, and for some of its options the outcome and what it is worth."""
    fields = [
        ("setting", ROWS),
        ("many", "i2"),
        ("outcomes", ROWS.base, (options, *ROWS.shape)),
        ("first_is_open", "i1", (options,)),
        # Seats count from the viewer's on, and margins are in the net's units.
        ("margin", "f4", (options, 3)),
        ("first", "f4", (options, 3)),
        ("sure", "f4", (options, 3, 3)),  # for each seat that may be first, each seat's sure margin
    ]
    return np.dtype(fields, align=True)


_CERTAIN = np.eye(3, dtype=np.float32)


@compiled()
def set_target(lesson: Record, place: int, after: Record, seat: int, prospect: Record) -> None:
    lesson.first_is_open[place] = not after.outs
    for step in range(after.seats):
        other = (seat + step) % after.seats
        lesson.margin[place, step] = prospect.margin[other] / POINTS_A_UNIT
        lesson.first[place, step] = prospect.first[other]
        for first in range(after.seats):
            sure = sure_margin(after, other, _CERTAIN[(seat + first) % after.seats])
            lesson.sure[place, first, step] = sure / POINTS_A_UNIT
