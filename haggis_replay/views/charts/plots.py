"""Draws an answer as the chart that its question asks for."""

from dataclasses import replace

import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from haggis_replay.analysis.questions import Chart
from haggis_replay.views.charts import canvas
from haggis_replay.views.charts.intervals import intervals
from haggis_replay.views.charts.lanes import lanes
from haggis_replay.views.charts.lines import lines
from haggis_replay.views.charts.marks import keys_in
from haggis_replay.views.charts.matrix import matrix
from haggis_replay.views.text import shorten

_KINDS = {"intervals": intervals, "lanes": lanes, "lines": lines, "matrix": matrix}


def draw(chart: Chart, frame: pl.DataFrame, title: str, ax: Axes | None = None) -> Figure:
    written = f"written_{chart.value}"
    if not frame[chart.value].count() and written in frame.columns and frame[written].count():
        label = f"{chart.axis_label}, as written"
        chart = replace(chart, value=written, count=f"written_{chart.count}", axis_label=label)
    frame, title = frame.drop_nulls(chart.value), shorten(title, 70)
    if frame.is_empty():
        return canvas.finish(canvas.blank(ax, chart.axis_label), title)
    ax, note = _KINDS[chart.kind](_few_as_colours(frame, chart), chart, ax)
    return canvas.finish(ax, title, "; ".join(filter(None, [chart.order, note])))


def _few_as_colours(frame: pl.DataFrame, chart: Chart) -> pl.DataFrame:
    """Two groups are best compared side by side within each source."""
    keys = keys_in(frame, chart)
    if keys[1:] == ["source"] and frame[keys[0]].n_unique() in (2, 3):
        return frame.select("source", pl.exclude("source"))
    return frame
