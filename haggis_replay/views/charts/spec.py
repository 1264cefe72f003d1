"""What a plot shows of an answer, and the parts that all kinds of plot share."""

from collections.abc import Sequence
from typing import Any

import polars as pl
from matplotlib.axis import Axis

from haggis_replay.analysis.questions import Chart
from haggis_replay.views.cells import is_fraction, label
from haggis_replay.views.text import shorten


class Spec(Chart):
    """A question's chart, ready to be drawn."""

    def keys(self, frame: pl.DataFrame) -> list[str]:
        return frame.columns[: frame.columns.index(self.first)]

    def label_axis(self, axis: Axis) -> None:
        axis.set_label_text(f"{self.axis_label}, with 95% interval")
        axis.grid(color="#e3e3e3")
        if is_fraction(self.value):
            axis.set_major_formatter(lambda value, _: f"{round(100 * value, 6) + 0:g}%")

    def whiskers(self, rows: pl.DataFrame) -> list[list[float]]:
        value, low, high = (rows[self.value + end] for end in ("", "_low", "_high"))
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


def group_label(values: Sequence[object], keys: Sequence[str]) -> str:
    return ", ".join(
        shorten(label(value) if key == "player" else label(value).replace("_", " "), 24)
        for key, value in zip(keys, values, strict=True)
    )


def key_label(keys: Sequence[str]) -> str:
    return shorten(", ".join(keys).replace("_", " "), 40)
