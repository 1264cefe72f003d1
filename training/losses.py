"""What the nets are trained to reduce.

Each loss replaces a batch's outputs with its gradient, and returns the batch's error.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from haggis_replay.engine.compiler import compiled
from haggis_replay.engine.encoding import Floats, Record, Records
from haggis_replay.engine.expert.net import POINTS_PER_UNIT

Indexes: TypeAlias = NDArray[np.int64]
Loss: TypeAlias = Callable[[Floats, Records, Indexes], float]
_FIRST_WEIGHT, _SHARED_DISCOUNT = 1.5, 0.85


@compiled(allocates=True, fastmath=True)
def value_loss(outputs: Floats, examples: Records, batch: Indexes, seats: int) -> float:
    """Squared error for margins, and log loss for chances. The error is in points."""
    n, squares = 0, 0.0
    for at in batch:
        example = examples[at]
        for index in range(example.count):
            _option_gradient(outputs[n + index], example, index, seats)
            squares += outputs[n + index, 0] ** 2
        # An error that all the options share changes no choice, so it counts for less.
        for output in range(seats if example.count else 0):
            shared = 0.0
            for index in range(example.count):
                shared += outputs[n + index, output] / example.count
            for index in range(example.count):
                outputs[n + index, output] -= _SHARED_DISCOUNT * shared
        n += example.count
    return float(POINTS_PER_UNIT * (squares / n) ** 0.5)


@compiled(allocates=True, fastmath=True)
def _option_gradient(outputs: Floats, example: Record, index: int, seats: int) -> None:
    """Replace one option's outputs with the gradient of its loss."""
    margin, first = outputs[:seats], outputs[3 : 3 + seats]
    highest, odds = first.max(), 0.0
    for seat in range(seats):
        first[seat] = np.exp(first[seat] - highest)
        odds += first[seat]
    for seat in range(seats):
        target = example.first[index, seat]
        chance = first[seat] / odds if example.first_is_open[index] else target
        first[seat] = _FIRST_WEIGHT * (chance - target)
        margin[seat] -= example.margin[index, seat]
        for other in range(seats):
            margin[other] += chance * example.settled[index, seat, other]
    outputs[seats:3] = outputs[3 + seats :] = 0


def belief_loss(outputs: Floats, examples: Records, batch: Indexes) -> float:
    """Log loss for picking the real hand, which is the first, from each example's hands."""
    scores = outputs[:, 0].reshape(len(batch), -1)
    chances = np.exp(scores - scores.max(axis=1, keepdims=True))
    chances /= chances.sum(axis=1, keepdims=True)
    error = -np.log(chances[:, 0] + 1e-9).mean()
    chances[:, 0] -= 1
    outputs[:, 0], outputs[:, 1:] = chances.ravel(), 0
    return float(error)
