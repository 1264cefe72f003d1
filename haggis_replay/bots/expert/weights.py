"""The learned nets on disk: plain arrays of small whole numbers, with a scale for each row."""

from functools import cache
from pathlib import Path
from typing import BinaryIO, NamedTuple

import numpy as np

from haggis_replay.bots.expert.net import Net
from haggis_replay.bots.expert.state import Floats

_ALIGNMENT = 64


class Nets(NamedTuple):
    player: Net
    critic: Net


def path_of(seats: int) -> Path:
    return Path(__file__).with_name(f"weights-{seats}.npz")


def save(nets: Nets, file: BinaryIO, made_by: str) -> None:
    arrays = {"made_by": np.array(made_by)}
    for name, net in nets._asdict().items():
        for depth, layer in enumerate(net):
            kind = np.int16 if depth else np.int8  # the first layer is most of the size
            scales = abs(layer).max(axis=1, keepdims=True) / np.iinfo(kind).max
            arrays[f"{name}_{depth}"] = np.round(layer / np.maximum(scales, 1e-12)).astype(kind)
            arrays[f"{name}_{depth}_scales"] = scales
    np.savez_compressed(file, allow_pickle=False, **arrays)


@cache
def load(seats: int) -> Nets:
    with np.load(path_of(seats)) as arrays:

        def net(name: str) -> Net:
            keys = (f"{name}_{depth}" for depth in range(4))
            one, two, three, four = (aligned(arrays[k] * arrays[f"{k}_scales"]) for k in keys)
            return one, two, three, four

        return Nets(*map(net, Nets._fields))


def aligned(numbers: Floats) -> Floats:
    """A copy that starts on a cache line, which halves the lines that a row touches."""
    room = np.empty(numbers.size + _ALIGNMENT, np.float32)
    start = -room.ctypes.data % _ALIGNMENT // room.itemsize
    copy = room[start : start + numbers.size].reshape(numbers.shape)
    copy[:] = numbers
    return copy
