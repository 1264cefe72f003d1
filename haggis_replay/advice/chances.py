"""Estimates the chance of winning a game between equal players, from its totals."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from haggis_replay.play.run import Run
from haggis_replay.rules.standing import Standing, game_winner

# By the number of players, fitted to games put together from the expert's own rounds.
_MEAN_SCORE = {2: 45.0, 3: 38.0}
_SPREAD = {2: 66.0, 3: 28.0}
"""A lead of this many points, with one round to go, multiplies the odds by e."""
LARGEST_USUAL_SCORE = 180


def between_rounds(totals: ArrayLike, target: int) -> NDArray[np.float64]:
    """Each seat's chance of winning between rounds. The last axis of `totals` is the seats."""
    figures = np.asarray(totals, float)
    chances = _chances(figures, _rounds_left(figures, target))
    on_top = figures == figures.max(axis=-1, keepdims=True)
    is_over = (figures.max(axis=-1) >= target) & (on_top.sum(axis=-1) == 1)
    return np.where(is_over[..., None], on_top, chances)


def around_round(run: Run, standing: Standing) -> tuple[dict[str, float], dict[str, float]] | None:
    """Each player's chance before and after a round; None without scores, totals or a target."""
    if not (run.scores and standing.totals and standing.target):
        return None
    totals = np.cumsum([standing.totals, run.scores], axis=0)
    chances = between_rounds(totals, standing.target).round(3).tolist()
    before, after = (dict(zip(run.players, each, strict=True)) for each in chances)
    return before, after


def during_round(
    totals: Sequence[int], target: int, seat: int, margin: float, out_first: float
) -> float:
    """One seat's chance, from the totals before the round and its estimates for the round."""
    seats = len(totals)
    expected = np.array(totals) + _MEAN_SCORE[seats] - margin / seats
    expected[seat] += margin
    uncertainty = 0.02 + 3.5 * out_first * (1 - out_first)
    goes_on = 1 / (1 + np.exp(min((expected.max() - target) / (25 * uncertainty**0.5), 30)))
    return float(_chances(expected, goes_on * _rounds_left(expected, target) + uncertainty)[seat])


def one_round_can_end(totals: Sequence[int], target: int) -> bool:
    """Whether the game is still open, and one round could end it."""
    return game_winner(totals, target) is None and max(totals) + LARGEST_USUAL_SCORE >= target


def _rounds_left(totals: NDArray[np.float64], target: int) -> NDArray[np.float64]:
    gap = np.maximum(target - totals.max(axis=-1, keepdims=True), 0)
    return np.asarray(1 + gap / _MEAN_SCORE[totals.shape[-1]])


def _chances(totals: NDArray[np.float64], rounds: NDArray[np.float64]) -> NDArray[np.float64]:
    behind = totals - totals.max(axis=-1, keepdims=True)
    odds = np.exp(behind / (_SPREAD[totals.shape[-1]] * np.sqrt(rounds)))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))
