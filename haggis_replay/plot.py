"""A plot for each question. Each returns a matplotlib figure, and draws on `ax` if given one."""

from typing import TYPE_CHECKING, Protocol

import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from haggis_replay.analysis import compare as comparison
from haggis_replay.analysis.grouping import By
from haggis_replay.analysis.tables.tables import Tables, takes_tables
from haggis_replay.analysis.topics import COACH_TOPICS, QUESTIONS, Topic
from haggis_replay.views.charts.answers import draw_answer

__all__ = ["compare", "leaks", "losses"]
__all__ += sorted(QUESTIONS)
_DOCSTRING = """A matplotlib figure of `hr.{topic.function}`: {topic.title}.

{topic.how_to_read}

Args:
    tables: The tables from `load`.
    by: What to group by, as for `hr.{topic.function}`.
    ax: The axes to draw on. By default a new figure is made.

Example:
    >>> figure = hr.plot.{topic.function}(hr.load("sample_logs/two_players.json"))
    >>> figure.axes[0].get_title("left").splitlines()[0]
    {topic.title!r}
"""


class _Plot(Protocol):
    def __call__(self, tables: Tables, *, by: By = None, ax: Axes | None = None) -> Figure: ...


def _plot_of(topic: Topic) -> _Plot:
    def plot(tables: Tables, *, by: By = None, ax: Axes | None = None) -> Figure:
        return draw_answer(topic.chart, topic.answer_to_show(tables, by), topic.title, tables, ax)

    plot.__name__ = plot.__qualname__ = topic.function
    plot.__doc__ = _DOCSTRING.format(topic=topic)
    return takes_tables(plot)


def compare(tables: Tables, a: str, b: str, *, by: By = None, ax: Axes | None = None) -> Figure:
    """A matplotlib figure of `hr.compare`: how often `a` finished ahead of `b`.

    Args:
        tables: The tables from `load`.
        a: A player's name.
        b: Another player's name.
        by: What to split by, instead of who led first.
        ax: The axes to draw on. By default a new figure is made.

    Example:
        >>> figure = hr.plot.compare(hr.load("sample_logs/two_players.json"), "North", "East")
        >>> figure.axes[0].get_title("left")
        'North against East'
    """
    answer = comparison.compare(tables, a, b, by=by)
    return draw_answer(comparison.CHART, answer, f"{a} against {b}", tables, ax)


def losses(
    coached: pl.DataFrame | Tables,
    *,
    by: By = None,
    tables: Tables | None = None,
    ax: Axes | None = None,
) -> Figure:
    """A matplotlib figure of `hr.losses`. If the last key is a time, it has a line for each group.

    Args:
        coached: The frame that `hr.coach` returns, or tables to coach first.
        by: What to group by, as for `hr.losses`.
        tables: The tables that were coached, as for `hr.losses`.
        ax: The axes to draw on. By default a new figure is made.

    Example:
        >>> game = hr.read("sample_logs/two_players.json")
        >>> coached = hr.coach(hr.Game(players=game.players, rounds=game.rounds[:1]))
        >>> hr.plot.losses(coached, by="kind").axes[0].get_title("left")
        'Loss per decision'
    """
    return _plot_verdicts(COACH_TOPICS["losses"], coached, by, tables, ax)


def leaks(
    coached: pl.DataFrame | Tables,
    *,
    by: By = None,
    tables: Tables | None = None,
    ax: Axes | None = None,
) -> Figure:
    """A matplotlib figure of `hr.leaks`: the points lost to each theme of error.

    Args:
        coached: The frame that `hr.coach` returns, or tables to coach first.
        by: What to group by, as for `hr.leaks`.
        tables: The tables that were coached, as for `hr.leaks`.
        ax: The axes to draw on. By default a new figure is made.

    Example:
        >>> sheets = hr.load("sample_logs/season.xlsx")
        >>> hr.plot.leaks(sheets).axes[0].texts[0].get_text()
        'Nothing to count, as no round was scored from its moves.'
    """
    return _plot_verdicts(COACH_TOPICS["leaks"], coached, by, tables, ax)


def _plot_verdicts(
    topic: Topic, coached: pl.DataFrame | Tables, by: By, tables: Tables | None, ax: Axes | None
) -> Figure:
    answer = topic.answer_from(coached, tables, by)
    tables = coached if isinstance(coached, Tables) else tables
    return draw_answer(topic.chart, answer, topic.title, tables, ax)


globals().update({name: _plot_of(topic) for name, topic in QUESTIONS.items()})

if TYPE_CHECKING:

    def __getattr__(name: str) -> _Plot: ...
