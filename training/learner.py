"""Gradient descent with Adam, for a net of `expert.net`'s form."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from haggis_replay.bots.compiler import compiled
from haggis_replay.bots.expert.machine import LANES
from haggis_replay.bots.expert.net import OUTPUTS, POINTS_A_UNIT, Net, Rows, add_features
from haggis_replay.bots.expert.state import Floats
from haggis_replay.bots.expert.weights import aligned
from haggis_replay.bots.solver.layout import Record, Records

Places = NDArray[np.int64]
_MOMENTUM, _MEMORY, _DECAY = 0.9, 0.999, 0.01
_FIRST_WEIGHT, _SHARED_DISCOUNT = 1.5, 0.85
_NEVER_MET = 1e-25


class Learner:
    """It takes `batch` lessons at a step, and on average goes over each one `passes` times."""

    def __init__(
        self, rows: int, widths: Sequence[int], random: Generator, batch: int, passes: float
    ) -> None:
        self._batch, self._passes = batch, passes
        self._shapes = [(rows, widths[0]), *((a + 1, b) for a, b in pairwise([*widths, LANES]))]
        self.memory = aligned(np.zeros((3, sum(a * b for a, b in self._shapes)), np.float32))
        """The weights, and Adam's two moments."""
        self.steps, self.error = 0, 0.0
        self._gradient = aligned(self.memory[0])
        self.net, self._slopes = self._layers(self.memory[0]), self._layers(self._gradient)
        self.net[0][:] = random.normal(0, 0.06, self._shapes[0])
        for layer in self.net[1:3]:
            layer[:-1] = random.normal(0, (2 / len(layer)) ** 0.5, layer[:-1].shape)

    def study(self, lessons: Records, new: int, seats: int, rate: float, random: Generator) -> None:
        steps = round(self._passes * new / self._batch)
        for places in random.integers(len(lessons), size=(steps, self._batch)):
            self.steps += 1
            error = POINTS_A_UNIT * self._find_slopes(lessons, places, seats) ** 0.5
            self.error += (error - self.error) / 200
            _adam(self.memory, self._gradient, rate, self.steps)

    def learned(self) -> Net:
        """The net, with zeros for the features that it has not met."""
        has_met = self._layers(self.memory[2])[0].max(axis=1, keepdims=True) > _NEVER_MET
        return self.net[0] * has_met, *self.net[1:]

    def _layers(self, flat: Floats) -> Net:
        parts = np.split(flat, np.cumsum([a * b for a, b in self._shapes])[:-1])
        one, two, three, four = map(np.reshape, parts, self._shapes)
        return one, two, three, four

    def _find_slopes(self, lessons: Records, places: Places, seats: int) -> float:
        """Return the mean squared error of the margins."""
        levels = [_first_layer(self.net[0], lessons, places)]
        dense = [self.net[1], self.net[2], self.net[3][:, :OUTPUTS]]
        for layer in dense:
            levels.append(levels[-1] @ layer[:-1])
            _activate(levels[-1], layer[-1], layer is not dense[-1])
        slope = levels.pop()
        error = _output_slopes(slope, lessons, places, seats)
        for layer, slopes, level in zip(
            dense[::-1], self._slopes[:0:-1], levels[::-1], strict=True
        ):
            width = layer.shape[1]
            slopes[:-1, :width], slopes[-1, :width] = level.T @ slope, slope.sum(0)
            slope = slope @ layer[:-1].T
            _where_active(slope, level)
        _first_slopes(self._slopes[0], slope, lessons, places)
        return error


@compiled(allocates=True, fastmath=True)
def _first_layer(table: Floats, lessons: Records, places: Places) -> Floats:
    levels = np.empty((sum([lessons[at].many for at in places]), table.shape[1]), np.float32)
    setting, n = np.empty(table.shape[1], np.float32), 0
    for at in places:
        setting[:] = 0
        add_features(table, lessons[at].setting, setting)
        for outcome in lessons[at].outcomes[: lessons[at].many]:
            level = levels[n]
            for unit in range(len(level)):
                level[unit] = setting[unit]
            add_features(table, outcome, level)
            for unit in range(len(level)):
                level[unit] = max(level[unit], np.float32(0))
            n += 1
    return levels


@compiled(fastmath=True)
def _activate(levels: Floats, bias: Floats, rectify: bool) -> None:
    floor = np.float32(0 if rectify else -1e9)
    for n in range(len(levels)):
        for unit in range(levels.shape[1]):
            levels[n, unit] = max(levels[n, unit] + bias[unit], floor)


@compiled(fastmath=True)
def _where_active(slopes: Floats, levels: Floats) -> None:
    for n in range(len(levels)):
        for unit in range(levels.shape[1]):
            slopes[n, unit] = slopes[n, unit] if levels[n, unit] > 0 else np.float32(0)


@compiled(allocates=True, fastmath=True)
def _output_slopes(outputs: Floats, lessons: Records, places: Places, seats: int) -> float:
    """Turn outputs into slopes: of squared error for margins, and of log loss for chances."""
    n, squares = 0, 0.0
    for at in places:
        lesson = lessons[at]
        for place in range(lesson.many):
            _compare(outputs[n + place], lesson, place, seats)
            squares += outputs[n + place, 0] ** 2
        # An error that all the options share changes no choice, so it counts for less.
        for output in range(seats if lesson.many else 0):
            shared = 0.0
            for place in range(lesson.many):
                shared += outputs[n + place, output] / lesson.many
            for place in range(lesson.many):
                outputs[n + place, output] -= _SHARED_DISCOUNT * shared
        n += lesson.many
    return squares / n


@compiled(allocates=True, fastmath=True)
def _first_slopes(table: Floats, slopes: Floats, lessons: Records, places: Places) -> None:
    shared, n = np.empty(table.shape[1], np.float32), 0
    for at in places:
        shared[:] = 0
        for outcome in lessons[at].outcomes[: lessons[at].many]:
            _spread(table, outcome, slopes[n])
            for unit in range(len(shared)):
                shared[unit] += slopes[n, unit]
            n += 1
        _spread(table, lessons[at].setting, shared)


@compiled(fastmath=True, inline=True)
def _spread(table: Floats, features: Rows, slope: Floats) -> None:
    for place in range(1, features[0] + 1):
        row = table[features[place]]
        for unit in range(len(row)):
            row[unit] += slope[unit]


@compiled(fastmath=True)
def _adam(memory: Floats, gradient: Floats, rate: float, step: int) -> None:
    weights, mean, square = memory[0], memory[1], memory[2]
    size = np.float32(rate * (1 - _MEMORY**step) ** 0.5 / (1 - _MOMENTUM**step))
    kept, tiny = np.float32(1 - rate * _DECAY), np.float32(1e-6)
    for n in range(len(weights)):
        slope = gradient[n] + np.float32(1e-15)  # keeps the moments clear of slow, tiny floats
        mean[n] += np.float32(1 - _MOMENTUM) * (slope - mean[n])
        square[n] += np.float32(1 - _MEMORY) * (slope * slope - square[n])
        weights[n] = kept * weights[n] - size * mean[n] / (np.sqrt(square[n]) + tiny)
        gradient[n] = 0


@compiled(allocates=True, fastmath=True)
def _compare(outputs: Floats, lesson: Record, place: int, seats: int) -> None:
    margin, first = outputs[:seats], outputs[3 : 3 + seats]
    highest, odds = first.max(), 0.0
    for seat in range(seats):
        first[seat] = np.exp(first[seat] - highest)
        odds += first[seat]
    for seat in range(seats):
        right = lesson.first[place, seat]
        chance = first[seat] / odds if lesson.first_is_open[place] else right
        first[seat] = _FIRST_WEIGHT * (chance - right)
        margin[seat] -= lesson.margin[place, seat]
        for other in range(seats):
            margin[other] += chance * lesson.sure[place, seat, other]
    outputs[seats:3] = outputs[3 + seats :] = 0
