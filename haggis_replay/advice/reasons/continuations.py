"""Plays an error and the best move on to the end of the round, in the deals of their search.

That gives the two lines to show, and the sources of the points that the error loses.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from haggis_replay.engine.expert.options import Option
from haggis_replay.engine.expert.search import Search
from haggis_replay.play.run import Run
from haggis_replay.replays.annotations import Line, Lines
from haggis_replay.rules.standing import margin

_DEALS_ITEMISED = 16
"""In how many deals the points are counted by source."""


class LostPoints(NamedTuple):
    """A loss of margin by its source. A source in which the error gains is negative."""

    going_out: float
    cards: float
    bets: float


class Continuations(NamedTuple):
    """What follows an error, and what follows the best move."""

    lines: Lines
    lost: LostPoints
    is_never_worse: bool
    """Whether the solver finds the best move at least as good against every possible hand."""


def continuations(search: Search, played: Option, best: Option) -> Continuations:
    """What follows two plays or passes of one search."""

    @cache
    def runs(deal: int) -> tuple[Run, Run]:
        return search.played_out(played, deal), search.played_out(best, deal)

    def itemised(deal: int) -> NDArray[np.float64]:
        worse, better = (_by_source(run, search.seat) for run in runs(deal))
        return np.subtract(better, worse)

    gains, loss = search.endings(best) - search.endings(played), best.value - played.value
    deals = np.flatnonzero(~np.isnan(gains))  # those whose suits allow both moves
    gains, weights = gains[deals], search.deals.weights[deals]
    if search.by_chance:
        chance_loss = (best.win_chance or 0) - (played.win_chance or 0)
        wins = (search.end_chances(best) - search.end_chances(played))[deals]
        typical = deals[_by_nearness(wins, chance_loss, weights)[0]]
    else:
        # `endings` shares a bombed trick between two opponents, where a real round cannot.
        nearest = deals[_by_nearness(gains, loss, weights)[:_DEALS_ITEMISED]]
        typical = next((deal for deal in nearest if itemised(deal).sum() > 0), nearest[0])
    has_suits = len(search.views) == 1
    lines = (
        Line(
            run.players[search.seat],
            run.record,
            run.players,
            run.state.rules,
            search.made,
            search.standing,
            has_suits,
        )
        for run in runs(typical)
    )
    counted = deals[_evenly_ranked(gains, weights)]
    lost = _shared_out(loss, np.array([itemised(deal) for deal in counted]))
    return Continuations(Lines(*lines), lost, search.is_solved and has_suits and gains.min() >= 0)


def _by_nearness(
    gains: NDArray[np.float64], mean: float, weights: NDArray[np.float64]
) -> NDArray[np.intp]:
    """The deals from the most typical: those with a gain, the nearest the mean, the likeliest."""
    return np.lexsort((-weights, abs(gains - mean), gains <= 0))


def _evenly_ranked(gains: NDArray[np.float64], weights: NDArray[np.float64]) -> NDArray[np.intp]:
    """Deals at even quantiles of the gain, which stand for all of them better than random ones."""
    order = np.argsort(gains, kind="stable")
    quantiles = (np.arange(_DEALS_ITEMISED) + 0.5) / _DEALS_ITEMISED * weights.sum()
    return np.asarray(order[np.searchsorted(weights[order].cumsum(), quantiles)])


def _by_source(run: Run, seat: int) -> list[float]:
    """A seat's margin in a finished round, from each source of `LostPoints`."""
    points = run.points or []
    return [margin([getattr(p, source) for p in points], seat) for source in LostPoints._fields]


def _shared_out(loss: float, gains: NDArray[np.float64]) -> LostPoints:
    """The mean of the gains by deal and source, adjusted to add up to the searched loss.

    The search is more precise than these few deals. Its difference from their mean goes to each
    source as far as that source moves with the total, which is a regression estimate. A source in
    which the error seems to gain, by under two standard errors, is taken to be 0.
    """
    means, totals = gains.mean(axis=0), gains.sum(axis=1)
    shares = np.maximum((totals - totals.mean()) @ (gains - means), 0)
    if not shares.any():
        shares = abs(means) if means.any() else np.array([1.0, 0, 0])
    shares = shares / shares.sum()
    parts = means + (loss - means.sum()) * shares
    errors = (gains - np.outer(totals, shares)).std(axis=0) / len(gains) ** 0.5
    noise = parts * ((parts < 0) & (parts > -2 * errors))
    if loss > 0:
        losses = np.maximum(parts, 0)
        parts += noise.sum() * losses / losses.sum() - noise
    return LostPoints(*parts.tolist())
