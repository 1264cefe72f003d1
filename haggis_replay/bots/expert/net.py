"""A small net: rows of features, summed, and then three dense layers."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from haggis_replay.bots.compiler import compiled
from haggis_replay.bots.expert.machine import LANES, add_rows
from haggis_replay.bots.expert.state import Floats
from haggis_replay.bots.solver.layout import Record

Net: TypeAlias = tuple[Floats, Floats, Floats, Floats]
"""The last row of each dense layer is its bias."""

Rows: TypeAlias = NDArray[np.int16]
"""How many features there are, and then the row of each in the first layer."""
ROWS = np.dtype(("i2", 128))

WIDEST = 512
OUTPUTS = 8
"""For each seat from the viewer's on, its margin still to come; then its odds to go out first."""
POINTS_A_UNIT = 32.0

ACTIVITY = np.dtype(
    [
        ("setting", "f4", (WIDEST,)),
        ("sums", "f4", (WIDEST,)),
        ("levels", "f4", (WIDEST + 8,)),
        ("active", "i2", (WIDEST + 8,)),
    ],
    align=True,
)
_ONES = np.ones(ROWS.shape, np.float32)


@compiled(fastmath=True)
def add_features(table: Floats, features: Rows, sums: Floats) -> None:
    for start in range(0, table.shape[1], LANES):
        add_rows(sums, table, features[1:], _ONES, features[0], start)


@compiled(fastmath=True)
def enter_setting(net: Net, setting: Rows, activity: Record) -> None:
    activity.setting[:] = 0
    add_features(net[0], setting, activity.setting)


@compiled(fastmath=True)
def evaluate(net: Net, outcome: Rows, activity: Record) -> None:
    """Leaves the outputs at the start of `activity.sums`."""
    sums, levels, active = activity.sums, activity.levels, activity.active
    for unit in range(net[0].shape[1]):
        sums[unit] = activity.setting[unit]
    add_features(net[0], outcome, sums)
    for layer in net[1:]:
        # Most units are off, so only the rows of the others are added.
        many, bias = 0, len(layer) - 1
        for unit in range(bias):
            active[np.uint64(many)], levels[np.uint64(many)] = unit, sums[unit]
            many += sums[unit] > 0
        for unit in range(layer.shape[1]):
            sums[unit] = layer[bias, unit]
        for start in range(0, layer.shape[1], LANES):
            add_rows(sums, layer, active, levels, many, start)
