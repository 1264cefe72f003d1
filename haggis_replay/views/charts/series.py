"""An answer whose last key runs along the bottom, as a series for each group of the others."""

import datetime
import re
from typing import Any, NamedTuple

import polars as pl
from matplotlib.axes import Axes
from rich.cells import cell_len

from haggis_replay.analysis.groups import in_order
from haggis_replay.analysis.questions import Chart
from haggis_replay.views.charts.canvas import letters_across
from haggis_replay.views.charts.marks import distinct, group_label, key_label, keys_in, most_played

_MONTH = re.compile(r"(\d{4})-(\d\d)")


class Series(NamedTuple):
    group: tuple[Any, ...]
    xs: list[int]
    rows: pl.DataFrame


class Course(NamedTuple):
    grouping: list[str]
    along: str
    places: dict[object, int]
    series: list[Series]
    note: str

    @classmethod
    def of(cls, frame: pl.DataFrame, chart: Chart, most: int) -> "Course":
        *grouping, along = keys_in(frame, chart)
        frame, note = most_played(frame, grouping, chart.count, most)
        places = _places([x for (x,) in distinct(in_order(frame, [along]), [along])], along)
        parts = frame.partition_by(grouping, as_dict=True) if grouping else {(): frame}
        in_time = {group: in_order(rows, [along]) for group, rows in parts.items()}
        series = [Series(g, [places[x] for x in rows[along]], rows) for g, rows in in_time.items()]
        return cls(grouping, along, places, series, note)

    @property
    def span(self) -> int:
        return max(self.places.values()) + 1

    def label_bottom(self, ax: Axes) -> None:
        """Label as many places as there is room for."""
        texts = {at: group_label([x], [self.along], 12) for x, at in self.places.items()}
        widest = max(cell_len(line) for text in texts.values() for line in text.split("\n"))
        apart = self.span * (widest + 2) / (0.7 * letters_across(ax))
        ticks = [0]
        for at in texts:
            if at - ticks[-1] >= apart:
                ticks.append(at)
        ax.set_xticks(ticks, [texts[at] for at in ticks])
        ax.set_xlabel(key_label([self.along]))


def _places(values: list[Any], key: str) -> dict[object, int]:
    """Times and numbers are spaced by their distance from the first, and anything else evenly."""
    times = [time for value in values if (time := _time(value, key)) is not None]
    if len(times) < len(values):
        times = list(range(len(values)))
    return {value: time - times[0] for value, time in zip(values, times, strict=True)}


def _time(value: object, key: str) -> int | None:
    if isinstance(value, datetime.date):
        return value.toordinal()
    if month := _MONTH.fullmatch(str(value)):
        return 12 * int(month[1]) + int(month[2])
    return int(str(value)) if key in ("year", "round") and str(value).isdecimal() else None
