"""Draws an answer as the chart that its question asks for."""

import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from haggis_replay.analysis import comparison
from haggis_replay.analysis.topics import QUESTIONS
from haggis_replay.views.charts import canvas
from haggis_replay.views.charts.intervals import intervals
from haggis_replay.views.charts.lanes import lanes
from haggis_replay.views.charts.lines import lines
from haggis_replay.views.charts.matrix import matrix
from haggis_replay.views.charts.spec import Spec
from haggis_replay.views.text import shorten

_KINDS = {"intervals": intervals, "lanes": lanes, "lines": lines, "matrix": matrix}


def draw(
    question: str, frame: pl.DataFrame, ax: Axes | None = None, title: str | None = None
) -> Figure:
    """Plot the answer to a question, which is named as its function is."""
    spec = Spec(**vars(comparison.CHART if question == "compare" else QUESTIONS[question].chart))
    frame, note = frame.drop_nulls(spec.value), ""
    if frame.is_empty():
        ax = canvas.axes(ax, 2)
        ax.text(0.5, 0.5, "Nothing to count in these games", ha="center", transform=ax.transAxes)
        ax.set(xticks=[], yticks=[], xlabel=spec.axis_label)
    else:
        ax, note = _KINDS[spec.kind](_few_as_colours(frame, spec), spec, ax)
        note = "; ".join(filter(None, [spec.order, note]))
    heading = QUESTIONS[question].title if title is None else shorten(title, 70)
    ax.set_title(
        "\n".join(filter(None, [heading, note])), loc="left", fontsize=11, parse_math=False
    )
    figure = ax.get_figure(root=True)
    assert figure
    return figure


def _few_as_colours(frame: pl.DataFrame, spec: Spec) -> pl.DataFrame:
    """Two groups are best compared side by side within each source."""
    keys = spec.keys(frame)
    if keys[1:] == ["source"] and frame[keys[0]].n_unique() in (2, 3):
        return frame.select("source", pl.exclude("source"))
    return frame
