"""A plot for each question. Each returns a matplotlib figure, and draws on `ax` if given one."""

from typing import TYPE_CHECKING, Protocol

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from haggis_replay.analysis import compare as comparison
from haggis_replay.analysis.grouping import By
from haggis_replay.analysis.tables.tables import Tables
from haggis_replay.analysis.topics import QUESTIONS, Topic
from haggis_replay.views.charts.answers import draw

__all__ = ["compare"]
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
        return draw(topic.chart, topic.question(tables, by=by), topic.title, ax)

    plot.__name__ = plot.__qualname__ = topic.function
    plot.__doc__ = _DOCSTRING.format(topic=topic)
    return plot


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
    return draw(comparison.CHART, comparison.compare(tables, a, b, by=by), f"{a} against {b}", ax)


globals().update({name: _plot_of(topic) for name, topic in QUESTIONS.items()})

if TYPE_CHECKING:

    def __getattr__(name: str) -> _Plot: ...
