"""A plot for each question. Each returns a matplotlib figure, and draws on `ax` if given one."""

from collections.abc import Callable
from typing import Protocol

import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from haggis_replay.analysis.groups import By
from haggis_replay.analysis.questions import bets, bombs, players, points, skill
from haggis_replay.analysis.tables.tables import Tables
from haggis_replay.views.charts.catalogue import draw

__all__ = [
    "bet_calibration",
    "bet_success",
    "bet_value",
    "bomb_gifts",
    "bomb_outcomes",
    "bomb_timing",
    "bomb_usage",
    "compare",
    "form",
    "hand_strength",
    "head_to_head",
    "leads",
    "natural_bombs",
    "point_sources",
    "ratings",
    "score_course",
    "standings",
    "unbet_wins",
    "wild_fates",
]


class _Plot(Protocol):
    def __call__(self, tables: Tables, *, by: By = None, ax: Axes | None = None) -> Figure: ...


def _plot_of(question: Callable[..., pl.DataFrame]) -> _Plot:
    def plot(tables: Tables, *, by: By = None, ax: Axes | None = None) -> Figure:
        return draw(question.__name__, question(tables, by=by), ax)

    plot.__name__ = plot.__qualname__ = question.__name__
    plot.__doc__ = question.__doc__
    return plot


bet_calibration = _plot_of(bets.bet_calibration)
bet_success = _plot_of(bets.bet_success)
bet_value = _plot_of(bets.bet_value)
hand_strength = _plot_of(bets.hand_strength)
unbet_wins = _plot_of(bets.unbet_wins)
bomb_gifts = _plot_of(bombs.bomb_gifts)
bomb_outcomes = _plot_of(bombs.bomb_outcomes)
bomb_timing = _plot_of(bombs.bomb_timing)
bomb_usage = _plot_of(bombs.bomb_usage)
natural_bombs = _plot_of(bombs.natural_bombs)
wild_fates = _plot_of(bombs.wild_fates)
point_sources = _plot_of(points.point_sources)
score_course = _plot_of(points.score_course)
form = _plot_of(players.form)
head_to_head = _plot_of(players.head_to_head)
leads = _plot_of(players.leads)
standings = _plot_of(players.standings)
ratings = _plot_of(skill.ratings)


def compare(tables: Tables, a: str, b: str, *, by: By = None, ax: Axes | None = None) -> Figure:
    """How often A finished ahead of B: in all, then by who led first."""
    return draw("compare", skill.compare(tables, a, b, by=by), ax, f"{a} against {b}")
