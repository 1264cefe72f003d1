"""The parts that all kinds of plot share."""

from collections.abc import Sequence
from typing import Any

import polars as pl
from matplotlib.axis import Axis
from matplotlib.ticker import MaxNLocator

from haggis_replay.analysis.questions import Chart
from haggis_replay.views.cells import is_fraction
from haggis_replay.views.charts.canvas import GRID, is_narrow
from haggis_replay.views.charts.lettering import fitted
from haggis_replay.views.headings import heading, label


def keys_in(frame: pl.DataFrame, chart: Chart) -> list[str]:
    return frame.columns[: frame.columns.index(chart.first)]


def label_axis(axis: Axis, chart: Chart) -> None:
    axis.set_label_text(f"{chart.axis_label}, with 95% interval")
    axis.grid(color=GRID)
    axis.set_major_locator(MaxNLocator(5 if is_narrow(axis.axes) else 8, steps=[1, 2, 2.5, 5, 10]))
    if is_fraction(chart.value):
        axis.set_major_formatter(lambda value, _: f"{round(100 * value, 6) + 0:g}%")


def whiskers(rows: pl.DataFrame, chart: Chart) -> list[list[float]]:
    value, low, high = (rows[chart.value + end] for end in ("", "_low", "_high"))
    return [(b - a).fill_null(0).clip(0).to_list() for a, b in ((low, value), (value, high))]


def distinct(frame: pl.DataFrame, keys: Sequence[str]) -> list[tuple[Any, ...]]:
    return frame.select(keys).unique(maintain_order=True).rows() if keys else [()]


def most_played(
    frame: pl.DataFrame, keys: Sequence[str], count: str, limit: int
) -> tuple[pl.DataFrame, str]:
    """The rows of the groups with the most data, and a note if that is not all of them."""
    if len(groups := distinct(frame, keys)) <= limit:
        return frame, ""
    sizes = frame.group_by(keys, maintain_order=True).agg(pl.col(count).sum())
    top = sizes.sort(count, descending=True, maintain_order=True).head(limit)
    kept = frame.join(top, on=keys, how="semi", nulls_equal=True, maintain_order="left")
    return kept, f"showing the {limit} of {len(groups):,} with the most data"


def group_label(values: Sequence[object], keys: Sequence[str], width: int, lines: int = 2) -> str:
    parts = [label(value, key) for key, value in zip(keys, values, strict=True)]
    if len(parts) == lines and "\n" in fitted(", ".join(parts), width):
        return ",\n".join(fitted(part, width, lines=1) for part in parts)
    return fitted(", ".join(parts), width, lines)


def key_label(keys: Sequence[str]) -> str:
    return fitted(", ".join(map(heading, keys)), 40, lines=1)
