"""Estimates the chance of winning a game between equal players, from its totals."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from haggis_replay.play.run import Run
from haggis_replay.rules import cards as c
from haggis_replay.rules.rulesets import ALL_BETS
from haggis_replay.rules.scoring import POINTS_PER_CARD_LEFT
from haggis_replay.rules.standing import Standing, lead

Floats: TypeAlias = NDArray[np.floating[Any]]

# By the number of players, fitted to games put together from the expert's own rounds.
_MEAN_SCORE = {2: 45.0, 3: 38.0}
_SPREAD = {2: 66.0, 3: 28.0}
"""A lead of this many points, with one round to go, multiplies the odds by e."""
NEGLIGIBLE = 0.001
"""A difference in chance that counts as none."""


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


def expected_scores(
    scores: Floats, to_come: Floats, first: Floats, over: NDArray[np.bool_]
) -> NDArray[np.float64]:
    """Each seat's likely score for the round in each deal, from the fields of `Outcomes`."""
    seats = scores.shape[1]
    ahead = (to_come - to_come.mean(axis=1, keepdims=True)) * (seats - 1) / seats
    shared = np.maximum(_MEAN_SCORE[seats] - scores.mean(axis=1), -ahead.min(axis=1)) * ~over
    return np.asarray(scores + ahead + shared[:, None], float)


def during_round(
    now: Any, totals: Sequence[int], target: int, seat: int, margins: Floats, firsts: Floats
) -> NDArray[np.float64]:
    """A first guess at a seat's chance after each option, from its margin and chance of going out.

    `now` is the compiled round, whose points may already have decided the game.
    """
    seats = len(totals)
    if (winner := _sure_winner(now, totals, target)) is not None:
        return np.full(len(margins), float(winner == seat))
    expected = np.add.outer(-margins / seats, totals) + _MEAN_SCORE[seats]
    expected[:, seat] += margins
    uncertainty = (0.02 + 3.5 * firsts * (1 - firsts))[:, None]
    beyond = (expected.max(axis=1, keepdims=True) - target) / (25 * uncertainty**0.5)
    goes_on = 1 / (1 + np.exp(np.minimum(beyond, 30)))
    return _chances(expected, goes_on * _rounds_left(expected, target) + uncertainty)[:, seat]


def _sure_winner(now: Any, totals: Sequence[int], target: int) -> int | None:
    """The seat that has reached the target, if no way of ending the round can catch it."""
    least = (now["banked"][: len(totals)] + totals).tolist()
    hands = now["hands"][: len(totals)].tolist()
    in_play = [int(now["unplayed"]), *(hand & c.WILDS for hand in hands)]
    at_stake = sum(map(c.points, in_play)) + int(now["pot"] + now["bonus"])
    at_stake += POINTS_PER_CARD_LEFT * max(hand.bit_count() for hand in hands)
    for hand, bet in zip(hands, now["bets"], strict=False):
        at_stake += max(ALL_BETS) if hand.bit_count() == c.HAND_SIZE else ALL_BETS[bet]
    leader = int(np.argmax(least))
    return leader if least[leader] >= target and lead(least, leader) > at_stake else None


def _rounds_left(totals: NDArray[np.float64], target: int) -> NDArray[np.float64]:
    gap = np.maximum(target - totals.max(axis=-1, keepdims=True), 0)
    return np.asarray(1 + gap / _MEAN_SCORE[totals.shape[-1]])


def _chances(totals: NDArray[np.float64], rounds: NDArray[np.float64]) -> NDArray[np.float64]:
    behind = totals - totals.max(axis=-1, keepdims=True)
    odds = np.exp(behind / (_SPREAD[totals.shape[-1]] * np.sqrt(rounds)))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))
