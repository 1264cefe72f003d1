"""The expert's neural net: its forward pass, and loading and saving its weights."""

from functools import cache
from pathlib import Path
from typing import BinaryIO, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from haggis_replay.engine.compiler import compiled
from haggis_replay.engine.encoding import Floats, Record
from haggis_replay.engine.intrinsics import LANES, add_rows, lowest_bit, positive_lanes

Net: TypeAlias = tuple[Floats, Floats, Floats, Floats]
"""A table with a row for each feature, then three dense layers whose last row is the bias."""

Rows: TypeAlias = NDArray[np.int16]
"""A list of features: its length, then each feature's row in the first layer."""
ROWS = np.dtype(("i2", 128))

_MAX_WIDTH = 512
OUTPUTS = 8
"""Three margins still to come, then three log odds of going out first. The viewer's is first."""
POINTS_PER_UNIT = 32.0

ACTIVATIONS = np.dtype(
    [
        ("context", "f4", (_MAX_WIDTH,)),
        ("sums", "f4", (_MAX_WIDTH,)),
        ("values", "f4", (_MAX_WIDTH + 8,)),
        ("active", "i2", (_MAX_WIDTH + 8,)),
    ],
    align=True,
)
"""Scratch memory for `forward`."""

_ONES = np.ones(ROWS.shape, np.float32)
_ALIGNMENT = 64


@compiled(fastmath=True)
def add_features(table: Floats, features: Rows, sums: Floats) -> None:
    """Add the first layer's rows for these features to `sums`."""
    for start in range(0, table.shape[1], LANES):
        add_rows(sums, table, features[1:], _ONES, features[0], start)


@compiled(fastmath=True)
def set_context(net: Net, context: Rows, activations: Record) -> None:
    """Sum the features that all the options of a position share, once for all of them."""
    activations.context[:] = 0
    add_features(net[0], context, activations.context)


@compiled(fastmath=True)
def forward(net: Net, outcome: Rows, activations: Record) -> None:
    """Run the net after `set_context`. The outputs are left at the start of `activations.sums`."""
    sums, values, active = activations.sums, activations.values, activations.active
    for unit in range(net[0].shape[1]):
        sums[unit] = activations.context[unit]
    add_features(net[0], outcome, sums)
    for layer in net[1:]:
        # Most units are zero after the ReLU, so only the rows of the active ones are added.
        count, bias = 0, len(layer) - 1
        for start in range(0, bias, LANES):
            positive = positive_lanes(sums, start)
            while positive:
                unit = start + lowest_bit(positive)
                active[np.uint64(count)], values[np.uint64(count)] = unit, sums[np.uint64(unit)]
                count, positive = count + 1, positive ^ 1 << unit - start
        for unit in range(layer.shape[1]):
            sums[unit] = layer[bias, unit]
        for start in range(0, layer.shape[1], LANES):
            add_rows(sums, layer, active, values, count, start)


class Nets(NamedTuple):
    """The expert's three nets, for one number of players."""

    player: Net
    """Values a position from one hand."""
    critic: Net
    """Values a position from every hand."""
    belief: Net
    """Says how well a hand explains its holder's moves."""


def weights_path(seats: int) -> Path:
    return Path(__file__).with_name(f"weights-{seats}.npz")


def save_nets(nets: Nets, file: BinaryIO, made_by: str) -> None:
    """Write the nets as plain arrays of small integers, with a scale for each row."""
    arrays = {"made_by": np.array(made_by)}
    for name, net in nets._asdict().items():
        for depth, layer in enumerate(net):
            levels = 127 if depth else 47  # the first layer is most of the size, and packs smaller
            scales = abs(layer).max(axis=1, keepdims=True) / levels
            arrays[f"{name}_{depth}"] = np.round(layer / np.maximum(scales, 1e-12)).astype(np.int8)
            arrays[f"{name}_{depth}_scales"] = scales
    np.savez_compressed(file, allow_pickle=False, **arrays)


def read_nets(path: Path) -> dict[str, Net]:
    """The nets in a file of weights, by name."""
    with np.load(path) as arrays:

        def net(name: str) -> Net:
            keys = (f"{name}_{depth}" for depth in range(4))
            one, two, three, four = (aligned(arrays[k] * arrays[f"{k}_scales"]) for k in keys)
            return one, two, three, four

        return {name: net(name) for name in Nets._fields if f"{name}_0" in arrays}


@cache
def load_nets(seats: int) -> Nets:
    """The nets that ship with the package, for two or three players."""
    return Nets(**read_nets(weights_path(seats)))


def aligned(numbers: Floats) -> Floats:
    """A copy that starts on a cache line, which halves the lines that a row touches."""
    buffer = np.empty(numbers.size + _ALIGNMENT, np.float32)
    start = -buffer.ctypes.data % _ALIGNMENT // buffer.itemsize
    copy = buffer[start : start + numbers.size].reshape(numbers.shape)
    copy[:] = numbers
    return copy
