"""A plot for each question. Each returns a matplotlib figure, and draws on `ax` if given one."""

from typing import TYPE_CHECKING, Protocol

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from haggis_replay.analysis import comparison
from haggis_replay.analysis.groups import By
from haggis_replay.analysis.questions import Topic
from haggis_replay.analysis.tables.tables import Tables
from haggis_replay.analysis.topics import QUESTIONS
from haggis_replay.views.charts.plots import draw

__all__ = ["compare"]
__all__ += sorted(QUESTIONS)


class _Plot(Protocol):
    def __call__(self, tables: Tables, *, by: By = None, ax: Axes | None = None) -> Figure: ...


def _plot_of(topic: Topic) -> _Plot:
    def plot(tables: Tables, *, by: By = None, ax: Axes | None = None) -> Figure:
        return draw(topic.chart, topic.question(tables, by=by), topic.title, ax)

    plot.__name__ = plot.__qualname__ = topic.function
    plot.__doc__ = topic.question.__doc__
    return plot


def compare(tables: Tables, a: str, b: str, *, by: By = None, ax: Axes | None = None) -> Figure:
    """How often A finished ahead of B: in all, then by who led first."""
    return draw(comparison.CHART, comparison.compare(tables, a, b, by=by), f"{a} against {b}", ax)


globals().update({name: _plot_of(topic) for name, topic in QUESTIONS.items()})

if TYPE_CHECKING:

    def __getattr__(name: str) -> _Plot: ...
