"""Gradient descent with Adam, for a net of the form in `engine.expert.net`."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from haggis_replay.engine.compiler import compiled
from haggis_replay.engine.encoding import Floats, Record, Records
from haggis_replay.engine.expert.net import (
    OUTPUTS,
    POINTS_PER_UNIT,
    Net,
    Rows,
    add_features,
    aligned,
)
from haggis_replay.engine.intrinsics import LANES

Indexes = NDArray[np.int64]
_BETA_1, _BETA_2, _WEIGHT_DECAY = 0.9, 0.999, 0.01
_FIRST_WEIGHT, _SHARED_DISCOUNT = 1.5, 0.85
_UNSEEN = 1e-25


class Learner:
    """Trains one net, on `batch` examples a step, using each example `passes` times on average."""

    def __init__(
        self, rows: int, widths: Sequence[int], random: Generator, batch: int, passes: float
    ) -> None:
        self._batch, self._passes = batch, passes
        self._shapes = [(rows, widths[0]), *((a + 1, b) for a, b in pairwise([*widths, LANES]))]
        self.parameters = aligned(np.zeros((3, sum(a * b for a, b in self._shapes)), np.float32))
        """The weights, and Adam's two moments."""
        self.steps, self.error = 0, 0.0
        self._gradient = aligned(self.parameters[0])
        self.net, self._layer_gradients = (
            self._layers(self.parameters[0]),
            self._layers(self._gradient),
        )
        self.net[0][:] = random.normal(0, 0.06, self._shapes[0])
        for layer in self.net[1:3]:
            layer[:-1] = random.normal(0, (2 / len(layer)) ** 0.5, layer[:-1].shape)

    def train(
        self, examples: Records, new: int, seats: int, rate: float, random: Generator
    ) -> None:
        steps = round(self._passes * new / self._batch)
        for batch in random.integers(len(examples), size=(steps, self._batch)):
            self.steps += 1
            error = POINTS_PER_UNIT * self._backpropagate(examples, batch, seats) ** 0.5
            self.error += (error - self.error) / 200
            _adam(self.parameters, self._gradient, rate, self.steps)

    def trained_net(self) -> Net:
        """The net, with zeros for the features that never occurred."""
        was_seen = self._layers(self.parameters[2])[0].max(axis=1, keepdims=True) > _UNSEEN
        return self.net[0] * was_seen, *self.net[1:]

    def _layers(self, flat: Floats) -> Net:
        parts = np.split(flat, np.cumsum([a * b for a, b in self._shapes])[:-1])
        one, two, three, four = map(np.reshape, parts, self._shapes)
        return one, two, three, four

    def _backpropagate(self, examples: Records, batch: Indexes, seats: int) -> float:
        """Compute the gradients for a batch, and return the mean squared error of its margins."""
        activations = [_first_layer(self.net[0], examples, batch)]
        dense = [self.net[1], self.net[2], self.net[3][:, :OUTPUTS]]
        for layer in dense:
            activations.append(activations[-1] @ layer[:-1])
            _activate(activations[-1], layer[-1], layer is not dense[-1])
        gradient = activations.pop()
        error = _output_gradients(gradient, examples, batch, seats)
        for layer, gradients, activation in zip(
            dense[::-1], self._layer_gradients[:0:-1], activations[::-1], strict=True
        ):
            width = layer.shape[1]
            gradients[:-1, :width], gradients[-1, :width] = activation.T @ gradient, gradient.sum(0)
            gradient = gradient @ layer[:-1].T
            _relu_gradient(gradient, activation)
        _first_gradients(self._layer_gradients[0], gradient, examples, batch)
        return error


@compiled(allocates=True, fastmath=True)
def _first_layer(table: Floats, examples: Records, batch: Indexes) -> Floats:
    activations = np.empty((sum([examples[at].count for at in batch]), table.shape[1]), np.float32)
    context, n = np.empty(table.shape[1], np.float32), 0
    for at in batch:
        context[:] = 0
        add_features(table, examples[at].context, context)
        for outcome in examples[at].outcomes[: examples[at].count]:
            activation = activations[n]
            for unit in range(len(activation)):
                activation[unit] = context[unit]
            add_features(table, outcome, activation)
            for unit in range(len(activation)):
                activation[unit] = max(activation[unit], np.float32(0))
            n += 1
    return activations


@compiled(fastmath=True)
def _activate(activations: Floats, bias: Floats, rectify: bool) -> None:
    floor = np.float32(0 if rectify else -1e9)
    for n in range(len(activations)):
        for unit in range(activations.shape[1]):
            activations[n, unit] = max(activations[n, unit] + bias[unit], floor)


@compiled(fastmath=True)
def _relu_gradient(gradients: Floats, activations: Floats) -> None:
    for n in range(len(activations)):
        for unit in range(activations.shape[1]):
            gradients[n, unit] = gradients[n, unit] if activations[n, unit] > 0 else np.float32(0)


@compiled(allocates=True, fastmath=True)
def _output_gradients(outputs: Floats, examples: Records, batch: Indexes, seats: int) -> float:
    """Turn outputs into gradients: of squared error for margins, and of log loss for chances."""
    n, squares = 0, 0.0
    for at in batch:
        example = examples[at]
        for index in range(example.count):
            _loss_gradient(outputs[n + index], example, index, seats)
            squares += outputs[n + index, 0] ** 2
        # An error that all the options share changes no choice, so it counts for less.
        for output in range(seats if example.count else 0):
            shared = 0.0
            for index in range(example.count):
                shared += outputs[n + index, output] / example.count
            for index in range(example.count):
                outputs[n + index, output] -= _SHARED_DISCOUNT * shared
        n += example.count
    return squares / n


@compiled(allocates=True, fastmath=True)
def _first_gradients(table: Floats, gradients: Floats, examples: Records, batch: Indexes) -> None:
    shared, n = np.empty(table.shape[1], np.float32), 0
    for at in batch:
        shared[:] = 0
        for outcome in examples[at].outcomes[: examples[at].count]:
            _add_to_rows(table, outcome, gradients[n])
            for unit in range(len(shared)):
                shared[unit] += gradients[n, unit]
            n += 1
        _add_to_rows(table, examples[at].context, shared)


@compiled(fastmath=True, inline=True)
def _add_to_rows(table: Floats, features: Rows, gradient: Floats) -> None:
    for index in range(1, features[0] + 1):
        row = table[features[index]]
        for unit in range(len(row)):
            row[unit] += gradient[unit]


@compiled(fastmath=True)
def _adam(parameters: Floats, gradient: Floats, rate: float, step: int) -> None:
    weights, mean, square = parameters[0], parameters[1], parameters[2]
    size = np.float32(rate * (1 - _BETA_2**step) ** 0.5 / (1 - _BETA_1**step))
    kept, tiny = np.float32(1 - rate * _WEIGHT_DECAY), np.float32(1e-6)
    for n in range(len(weights)):
        slope = gradient[n] + np.float32(1e-15)  # avoids denormal floats, which are slow
        mean[n] += np.float32(1 - _BETA_1) * (slope - mean[n])
        square[n] += np.float32(1 - _BETA_2) * (slope * slope - square[n])
        weights[n] = kept * weights[n] - size * mean[n] / (np.sqrt(square[n]) + tiny)
        gradient[n] = 0


@compiled(allocates=True, fastmath=True)
def _loss_gradient(outputs: Floats, example: Record, index: int, seats: int) -> None:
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
