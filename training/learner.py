"""Gradient descent with Adam, for a net of the form in `engine.expert.net`."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from haggis_replay.engine.compiler import compiled
from haggis_replay.engine.encoding import Floats, Records
from haggis_replay.engine.expert.net import OUTPUTS, Net, Rows, add_features, aligned
from haggis_replay.engine.intrinsics import LANES
from training.losses import Indexes, Loss

_BETA_1, _BETA_2, _WEIGHT_DECAY = 0.9, 0.999, 0.01
_UNSEEN, _SEEN = 1e-25, 1e-12
"""Second moments that tell a feature that has not occurred from one that has."""
_WARM_UP_STEPS = 1000


class Settings(NamedTuple):
    """The size of one net, and how it is trained."""

    rows: int
    widths: tuple[int, int, int]
    rate: float
    """The learning rate at its highest."""
    batch: int
    """The number of examples in one step."""
    passes: int
    """How many times an example is used, on average."""


class Learner:
    """Trains one net."""

    def __init__(self, settings: Settings, loss: Loss, random: Generator) -> None:
        self._settings, self._loss = settings, loss
        rows, widths = settings.rows, settings.widths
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

    def start_from(self, net: Net) -> None:
        """Take the weights of a net that is no wider. Extra units begin with no effect."""
        for layer, given in zip(self.net[1:], net[1:], strict=True):
            width = given.shape[1]
            layer[:, :width] = 0
            layer[: len(given) - 1, :width], layer[-1, :width] = given[:-1], given[-1]
        self.net[0][:, : net[0].shape[1]] = net[0]
        self._layers(self.parameters[2])[0][net[0].any(axis=1)] = _SEEN  # or a short run drops them

    def train(self, examples: Records, new: int, share_of_rate: float, random: Generator) -> None:
        """Take as many steps as this number of new examples calls for."""
        size, rate = self._settings.batch, share_of_rate * self._settings.rate
        steps = round(self._settings.passes * new / size)
        for batch in random.integers(len(examples), size=(steps, size)):
            self.steps += 1
            self.error += (self._backpropagate(examples, batch) - self.error) / 200
            warmed_up = min(self.steps / _WARM_UP_STEPS, 1)
            _adam(self.parameters, self._gradient, rate * warmed_up, self.steps)

    def trained_net(self) -> Net:
        """The net, with zeros for the features that never occurred."""
        was_seen = self._layers(self.parameters[2])[0].max(axis=1, keepdims=True) > _UNSEEN
        return self.net[0] * was_seen, *self.net[1:]

    def _layers(self, flat: Floats) -> Net:
        parts = np.split(flat, np.cumsum([a * b for a, b in self._shapes])[:-1])
        one, two, three, four = map(np.reshape, parts, self._shapes)
        return one, two, three, four

    def _backpropagate(self, examples: Records, batch: Indexes) -> float:
        """Compute the gradients for a batch, and return its error."""
        activations = [_first_layer(self.net[0], examples, batch)]
        dense = [self.net[1], self.net[2], self.net[3][:, :OUTPUTS]]
        for layer in dense:
            activations.append(activations[-1] @ layer[:-1])
            _activate(activations[-1], layer[-1], layer is not dense[-1])
        gradient = activations.pop()
        error = self._loss(gradient, examples, batch)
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
