"""Draws an answer as the chart that its question asks for."""

import datetime
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import polars as pl
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator
from rich.cells import cell_len

from haggis_replay.analysis.grouping import in_order
from haggis_replay.analysis.topics import Chart
from haggis_replay.views.cells import heading, is_fraction, label
from haggis_replay.views.charts import canvas
from haggis_replay.views.charts.canvas import (
    BAND,
    COLOURS,
    GRID,
    MARKERS,
    NORMAL,
    SMALL,
    SOFT,
    fitted,
    is_narrow,
    letters_across,
)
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


# FROM-DOCSTRING A dot and whiskers for each row of an answer.

_MOST_DOTS, _MOST_GROUPS = 48, 25


def intervals(frame: pl.DataFrame, chart: Chart, given: Axes | None) -> tuple[Axes, str]:
    """The last of several keys is told apart by colour and shape, if it has few values."""
    keys, is_narrow = keys_in(frame, chart), canvas.is_narrow(given)
    coloured = keys[-1:] if len(keys) > 1 and frame[keys[-1]].n_unique() <= len(COLOURS) else []
    grouping = keys[: len(keys) - len(coloured)]
    series = distinct(in_order(frame, coloured), coloured)
    limit = min(_MOST_GROUPS, _MOST_DOTS // len(series))
    frame, note = most_played(frame, grouping, chart.count, limit)
    groups, width = distinct(frame, grouping), 14 if is_narrow else 26
    labels = [group_label(group, grouping, width) for group in groups]
    pitch = max(len(series) + 0.6, 2.2 if "\n" in "".join(labels) else 0)
    inches = 0.115 if is_narrow and len(series) > 3 else 0.15  # so that the legend stays in view
    ax = canvas.axes(given, (0.9 if is_narrow else 1.3) + max(0.7, inches * pitch * len(groups)))

    handles = []
    for number, values in enumerate(series):
        rows = (
            frame.filter(pl.col(coloured[0]).eq_missing(pl.lit(values[0]))) if coloured else frame
        )
        offset = number - (len(series) - 1) / 2
        ys = [pitch * groups.index(group) + offset for group in rows.select(grouping).rows()]
        handles.append(_dots(ax, rows, ys, chart, number))

    for index in range(0, len(groups), 2):
        ax.axhspan(pitch * (index - 0.5), pitch * (index + 0.5), color=BAND, zorder=0, linewidth=0)
    ax.set_yticks([pitch * index for index in range(len(groups))], labels)
    ax.set_ylim(pitch * (len(groups) - 0.5), -pitch / 2)
    if not (is_narrow and grouping == ["player"]):
        ax.set_ylabel(key_label(grouping))
    ax.tick_params(axis="y", length=0)
    if chart.reference is not None:
        ax.axvline(
            chart.reference, color=SOFT, linewidth=0.9, linestyle="--" if chart.reference else "-"
        )
    label_axis(ax.xaxis, chart)
    _leave_room_for_counts(ax)
    if coloured:
        names = [group_label(values, coloured, width) for values in series]
        canvas.legend(ax, handles, names, key_label(coloured))
    return ax, note


def _dots(ax: Axes, rows: pl.DataFrame, ys: list[float], chart: Chart, series: int) -> Artist:
    values, colour = rows[chart.value], COLOURS[series]
    ends = rows[f"{chart.value}_high"].fill_null(values)
    for y, end, row in zip(ys, ends, rows.iter_rows(named=True), strict=True):
        whole = f"/{row['out_of']:,}" if "out_of" in row and not canvas.is_narrow(ax) else ""
        count = f"\xa0\xa0n={row[chart.count]:,}{whole}"
        ax.text(end, y, count, va="center", fontsize=SMALL, color=SOFT)
    ax.errorbar(values.to_list(), ys, xerr=whiskers(rows, chart), fmt="none", color=colour)
    return ax.plot(values.to_list(), ys, MARKERS[series], color=colour, markersize=5)[0]


def _leave_room_for_counts(ax: Axes) -> None:
    left, right = ax.get_xlim()
    ticks = [tick for tick in ax.get_xticks() if left <= tick <= right]
    ax.set_xticks(ticks)
    ax.set_xlim(left, right + (0.3 if canvas.is_narrow(ax) else 0.16) * (right - left))


# FROM-DOCSTRING Each player against each opponent.

_AHEAD, _BEHIND = COLOURS[0], COLOURS[5]


def matrix(frame: pl.DataFrame, chart: Chart, given: Axes | None) -> tuple[Axes, str]:
    if keys_in(frame, chart) != ["player", "opponent"] or frame["player"].n_unique() < 3:
        return intervals(frame, chart, given)
    is_narrow = canvas.is_narrow(given)
    busiest, note = most_played(frame, ["player"], chart.count, 6 if is_narrow else 8)
    players = busiest["player"].unique().sort().to_list()
    busiest = busiest.filter(pl.col("opponent").is_in(players))
    if busiest.height < len(players):  # they have hardly met each other
        return intervals(frame, chart, given)
    ax = canvas.axes(given, 1.9 + (0.45 if is_narrow else 0.6) * len(players))
    for row in busiest.iter_rows(named=True):
        y, x, rate = players.index(row["player"]), players.index(row["opponent"]), row["rate"]
        tint = (_AHEAD if rate > 0.5 else _BEHIND, 0.05 + 1.1 * abs(rate - 0.5))
        ax.add_patch(Rectangle((x - 0.48, y - 0.48), 0.96, 0.96, facecolor=tint))
        interval = f"{100 * row['rate_low']:.0f}–{100 * row['rate_high']:.0f}"
        text = f"{rate:.0%}\n{interval}\nn={row[chart.count]:,}"
        ax.text(x, y, text, ha="center", va="center", fontsize=SMALL if is_narrow else NORMAL)
    names = [fitted(player, 10 if is_narrow else 20) for player in players]
    ax.set(xlim=(-0.5, len(names) - 0.5), ylim=(len(names) - 0.5, -0.5))
    ax.set_yticks(range(len(names)), names)
    ax.set_xticks(range(len(names)), names, rotation=90 if is_narrow else 30)
    ax.set_xlabel("finished ahead of this opponent, with 95% interval")
    return ax, note


# FROM-DOCSTRING An answer along the rounds of a game, or over time.

_MOST_LINES = 6


def lines(frame: pl.DataFrame, chart: Chart, given: Axes | None) -> tuple[Axes, str]:
    course, is_narrow = Course.of(frame, chart, _MOST_LINES), canvas.is_narrow(given)
    ax, handles, labels = canvas.axes(given, 2.8 if is_narrow else 4.2), [], []
    for number, (group, places, rows) in enumerate(course.series):
        xs = [x + 0.08 * (number - (len(course.series) - 1) / 2) for x in places]
        ys, colour = rows[chart.value].to_list(), COLOURS[number]
        ax.errorbar(xs, ys, yerr=whiskers(rows, chart), fmt="none", color=colour, alpha=0.45, lw=1)
        handles += ax.plot(xs, ys, color=colour, marker=MARKERS[number], markersize=4)
        counts = sorted(rows[chart.count])
        each = f"{counts[0]:,}" + (f" to {counts[-1]:,}" if counts[-1] > counts[0] else "")
        name = group_label(group, course.grouping, 16 if is_narrow else 24)
        labels.append(f"{name}\nn={each}".strip())
    course.label_bottom(ax)
    label_axis(ax.yaxis, chart)
    canvas.legend(ax, handles, labels, key_label(course.grouping))
    return ax, course.note


# FROM-DOCSTRING A rate over time, with a lane for each player so that no line hides another.

_MOST_LANES, _PITCH = 8, 1.6


def lanes(frame: pl.DataFrame, chart: Chart, given: Axes | None) -> tuple[Axes, str]:
    course, across = Course.of(frame, chart, _MOST_LANES), canvas.letters_across(given)
    ax = canvas.axes(given, 1 + max(1.6, 0.85 * len(course.series)))
    floors = [-_PITCH * lane for lane in range(len(course.series))]
    has_counts = 4 * course.span < across
    for floor, (group, xs, rows) in zip(floors, course.series, strict=True):
        ys, reach = (rows[chart.value] + floor).to_list(), whiskers(rows, chart)
        ax.errorbar(xs, ys, yerr=reach, fmt="o-", color=COLOURS[0], ms=4, elinewidth=0.8)
        name = group_label(group, course.grouping, max(9, across - 27), lines=1)
        title = f"{name}  (n={rows[chart.count].sum():,} in all)".strip()
        ax.text(0.02, floor + 1.12, title, fontsize=NORMAL, transform=ax.get_yaxis_transform())
        if has_counts:
            for x, count in zip(xs, rows[chart.count], strict=True):
                ax.text(x, floor + 0.03, f"\xa0{count:,}", fontsize=SMALL, color=SOFT)
    ticks = [floor + rate for floor in floors for rate in (0, 0.5, 1)]
    ax.set_yticks(ticks, ["0%", "50%", "100%"] * len(floors), fontsize=SMALL)
    ax.set(xlim=(-0.5, course.span - 0.5), ylim=(floors[-1] - 0.1, 1.45))
    ax.set_ylabel(f"{chart.axis_label}, with 95% interval")
    ax.grid(axis="y", color=GRID)
    course.label_bottom(ax)
    if has_counts:
        ax.set_xlabel(f"{ax.get_xlabel()} (small figures are counts)")
    return ax, course.note


# FROM-DOCSTRING An answer whose last key runs along the bottom, as a series for each group of the others.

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


# FROM-DOCSTRING The parts that all kinds of plot share.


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
