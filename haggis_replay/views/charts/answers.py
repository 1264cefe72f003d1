"""Plots of the questions' answers.

There is a function for each `Chart.kind`. It returns the axes, and a note of what it left out.
"""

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

from haggis_replay.analysis.caveats import hand_notes, why_empty
from haggis_replay.analysis.grouping import PERIODS, sort_by_keys
from haggis_replay.analysis.tables.tables import Tables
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
    fit_text,
)
from haggis_replay.views.text import shorten

_MOST_DOTS, _MOST_GROUPS, _MOST_LINES, _MOST_LANES = 48, 25, 6, 8
_LANE_SPACING = 1.6
_AHEAD, _BEHIND = COLOURS[0], COLOURS[5]
_MONTH = re.compile(r"(\d{4})-(\d\d)")


def draw_answer(
    chart: Chart, frame: pl.DataFrame, title: str, tables: Tables | None, ax: Axes | None = None
) -> Figure:
    """The answer plotted, with what its tables lacked: in a footnote, or in place of the plot."""
    if _plotted(chart, frame)[1].is_empty():
        why = f", as {why_empty(tables, frame.columns)}" if tables else ""
        return canvas.finish(canvas.blank(ax, f"Nothing to count{why}."), shorten(title, 70))
    notes = hand_notes(tables, frame.columns) if tables else ()
    return draw(chart, frame, title, ax, " ".join(notes))


def draw(
    chart: Chart, frame: pl.DataFrame, title: str, ax: Axes | None = None, footnote: str = ""
) -> Figure:
    """An answer that has figures, plotted as `chart` describes."""
    chart, frame = _plotted(chart, frame)
    is_over_time = _keys_of(frame, chart)[-1] in (*PERIODS, "game", "round")
    kinds = {"intervals": _dot_plot, "lanes": _lanes, "lines": _lines, "matrix": _matrix}
    kinds |= {"bars": _bars, "stacked": _stacked, "trend": _lines if is_over_time else _dot_plot}
    ax, note = kinds[chart.kind](frame, chart, ax)
    subtitle = "; ".join(filter(None, [chart.order, note]))
    return canvas.finish(ax, shorten(title, 70), subtitle, footnote)


def _plotted(chart: Chart, frame: pl.DataFrame) -> tuple[Chart, pl.DataFrame]:
    """The chart and the rows to draw. Written figures are used if none is verified."""
    value, count, axis_label = chart.value, chart.count, chart.axis_label
    written = f"written_{value}"
    if not frame[value].count() and written in frame.columns and frame[written].count():
        value, count, axis_label = written, f"written_{count}", f"{axis_label}, as written"
    ends = [end for end in (f"{value}_low", f"{value}_high") if end not in frame.columns]
    frame = frame.drop_nulls(value).with_columns(pl.lit(None, pl.Float64).alias(e) for e in ends)
    if frame[f"{value}_low"].count() and chart.kind != "stacked":
        axis_label += ", with 95% interval"
    return replace(chart, value=value, count=count, axis_label=axis_label), frame


def _source_first(frame: pl.DataFrame, chart: Chart) -> pl.DataFrame:
    """The answer grouped by source first, if it has few enough groups to show side by side."""
    keys = _keys_of(frame, chart)
    if keys[1:] == ["source"] and frame[keys[0]].n_unique() <= 3:
        return frame.select("source", pl.exclude("source"))
    return frame


def _dot_plot(frame: pl.DataFrame, chart: Chart, given: Axes | None) -> tuple[Axes, str]:
    """A dot with error bars for each row. A last key with few values is shown by colour."""
    frame = _source_first(frame, chart)
    keys, is_narrow = _keys_of(frame, chart), canvas.is_narrow(given)
    coloured = keys[-1:] if len(keys) > 1 and frame[keys[-1]].n_unique() <= len(COLOURS) else []
    grouping = keys[: len(keys) - len(coloured)]
    series = _distinct(sort_by_keys(frame, coloured), coloured)
    limit = min(_MOST_GROUPS, _MOST_DOTS // len(series))
    frame, note = _largest_groups(frame, grouping, chart.count, limit)
    groups, width = _distinct(frame, grouping), 14 if is_narrow else 26
    labels = [_group_label(group, grouping, width) for group in groups]
    spacing = max(len(series) + 0.6, 2.2 if "\n" in "".join(labels) else 0)
    inches = 0.115 if is_narrow and len(series) > 3 else 0.15  # so that the legend stays in view
    ax = canvas.axes(given, (0.9 if is_narrow else 1.3) + max(0.7, inches * spacing * len(groups)))

    handles = []
    for number, values in enumerate(series):
        rows = (
            frame.filter(pl.col(coloured[0]).eq_missing(pl.lit(values[0]))) if coloured else frame
        )
        offset = number - (len(series) - 1) / 2
        ys = [spacing * groups.index(group) + offset for group in rows.select(grouping).rows()]
        handles.append(_dots(ax, rows, ys, chart, number))

    for index in range(0, len(groups), 2):
        ax.axhspan(
            spacing * (index - 0.5), spacing * (index + 0.5), color=BAND, zorder=0, linewidth=0
        )
    ax.set_yticks([spacing * index for index in range(len(groups))], labels)
    ax.set_ylim(spacing * (len(groups) - 0.5), -spacing / 2)
    if not (is_narrow and grouping == ["player"]):
        ax.set_ylabel(_key_label(grouping))
    ax.tick_params(axis="y", length=0)
    if chart.reference is not None:
        ax.axvline(
            chart.reference, color=SOFT, linewidth=0.9, linestyle="--" if chart.reference else "-"
        )
    _label_axis(ax.xaxis, chart)
    _leave_room_for_counts(ax)
    if coloured:
        names = [_group_label(values, coloured, width) for values in series]
        canvas.legend(ax, handles, names, _key_label(coloured))
    return ax, note


def _dots(ax: Axes, rows: pl.DataFrame, ys: list[float], chart: Chart, series: int) -> Artist:
    """Draw one series with its sample sizes, and return its handle for the legend."""
    values, colour = rows[chart.value], COLOURS[series]
    ends = rows[f"{chart.value}_high"].fill_null(values)
    for y, end, row in zip(ys, ends, rows.iter_rows(named=True), strict=True):
        whole = f"/{row['out_of']:,}" if "out_of" in row and not canvas.is_narrow(ax) else ""
        count = f"\xa0\xa0n={row[chart.count]:,}{whole}"
        ax.text(end, y, count, va="center", fontsize=SMALL, color=SOFT)
    ax.errorbar(values.to_list(), ys, xerr=_error_bars(rows, chart), fmt="none", color=colour)
    return ax.plot(values.to_list(), ys, MARKERS[series], color=colour, markersize=5)[0]


def _leave_room_for_counts(ax: Axes) -> None:
    left, right = ax.get_xlim()
    ticks = [tick for tick in ax.get_xticks() if left <= tick <= right]
    ax.set_xticks(ticks)
    ax.set_xlim(left, right + (0.3 if canvas.is_narrow(ax) else 0.16) * (right - left))


def _bars(frame: pl.DataFrame, chart: Chart, given: Axes | None) -> tuple[Axes, str]:
    """A bar for each row, for a total that has no interval."""
    keys, width = _keys_of(frame, chart), 18 if canvas.is_narrow(given) else 40
    frame, note = _largest_groups(frame, keys, chart.value, _MOST_GROUPS)
    labels = [_group_label(group, keys, width) for group in frame.select(keys).rows()]
    ax = canvas.axes(given, 1 + (0.32 if "\n" in "".join(labels) else 0.24) * frame.height)
    bars = ax.barh(range(frame.height), frame[chart.value], height=0.6, color=COLOURS[0])
    counts = [f"\xa0n={count:,}" for count in frame[chart.count]]
    ax.bar_label(bars, counts, fontsize=SMALL, color=SOFT)
    ax.set_yticks(range(frame.height), labels)
    ax.invert_yaxis()
    ax.tick_params(axis="y", length=0)
    _label_axis(ax.xaxis, chart)
    _leave_room_for_counts(ax)
    return ax, note and f"showing the {_MOST_GROUPS} largest"


def _stacked(frame: pl.DataFrame, chart: Chart, given: Axes | None) -> tuple[Axes, str]:
    """A bar for each value of the first key, in a part for each value of the second."""
    group, part = _keys_of(frame, chart)
    frame, note = _largest_groups(frame, [group], chart.count, _MOST_GROUPS)
    wide = frame.pivot(part, index=group, values=chart.value, maintain_order=True).fill_null(0)
    parts = [name for name in wide.columns[1:] if wide[name].sum()]
    ax, handles = canvas.axes(given, 0.8 + max(0.7, 0.25 * wide.height)), []
    ys, ends = range(wide.height), pl.zeros(wide.height, eager=True)
    for name in parts:
        colour = COLOURS[wide.columns.index(name) - 1]
        handles.append(ax.barh(ys, wide[name], left=ends, height=0.7, color=colour)[0])
        ends += wide[name]
    ax.set_yticks(ys, [fit_text(label(value, group), 14) for value in wide[group]])
    ax.invert_yaxis()
    ax.tick_params(axis="y", length=0)
    _label_axis(ax.xaxis, chart)
    canvas.legend(ax, handles, [label(name, part) for name in parts])
    return ax, note


def _matrix(frame: pl.DataFrame, chart: Chart, given: Axes | None) -> tuple[Axes, str]:
    """A grid of each player against each opponent, or a dot plot if they are too few."""
    if _keys_of(frame, chart) != ["player", "opponent"] or frame["player"].n_unique() < 3:
        return _dot_plot(frame, chart, given)
    is_narrow = canvas.is_narrow(given)
    busiest, note = _largest_groups(frame, ["player"], chart.count, 6 if is_narrow else 8)
    players = busiest["player"].unique().sort().to_list()
    busiest = busiest.filter(pl.col("opponent").is_in(players))
    if busiest.height < len(players):  # they have hardly met each other
        return _dot_plot(frame, chart, given)
    ax = canvas.axes(given, 1.9 + (0.45 if is_narrow else 0.6) * len(players))
    for row in busiest.iter_rows(named=True):
        y, x, rate = players.index(row["player"]), players.index(row["opponent"]), row["rate"]
        tint = (_AHEAD if rate > 0.5 else _BEHIND, 0.05 + 1.1 * abs(rate - 0.5))
        ax.add_patch(Rectangle((x - 0.48, y - 0.48), 0.96, 0.96, facecolor=tint))
        interval = f"{100 * row['rate_low']:.0f}–{100 * row['rate_high']:.0f}"
        text = f"{rate:.0%}\n{interval}\nn={row[chart.count]:,}"
        ax.text(x, y, text, ha="center", va="center", fontsize=SMALL if is_narrow else NORMAL)
    names = [fit_text(player, 10 if is_narrow else 20) for player in players]
    ax.set(xlim=(-0.5, len(names) - 0.5), ylim=(len(names) - 0.5, -0.5))
    ax.set_yticks(range(len(names)), names)
    ax.set_xticks(range(len(names)), names, rotation=90 if is_narrow else 30)
    ax.set_xlabel("finished ahead of this opponent, with 95% interval")
    return ax, note


class _Series(NamedTuple):
    group: tuple[Any, ...]
    xs: list[int]
    rows: pl.DataFrame


class _SeriesSet(NamedTuple):
    """An answer split into series: its last key is the x axis, and the others name a series."""

    grouping: list[str]
    x_key: str
    positions: dict[object, int]
    series: list[_Series]
    note: str

    @classmethod
    def of(cls, frame: pl.DataFrame, chart: Chart, most: int) -> "_SeriesSet":
        *grouping, x_key = _keys_of(frame, chart)
        frame, note = _largest_groups(frame, grouping, chart.count, most)
        positions = _x_positions(
            [x for (x,) in _distinct(sort_by_keys(frame, [x_key]), [x_key])], x_key
        )
        parts = frame.partition_by(grouping, as_dict=True) if grouping else {(): frame}
        in_time = {group: sort_by_keys(rows, [x_key]) for group, rows in parts.items()}
        series = [
            _Series(g, [positions[x] for x in rows[x_key]], rows) for g, rows in in_time.items()
        ]
        return cls(grouping, x_key, positions, series, note)

    @property
    def span(self) -> int:
        return max(self.positions.values()) + 1

    def label_x_axis(self, ax: Axes) -> None:
        """Label as many positions as there is room for."""
        texts = {at: _group_label([x], [self.x_key], 12) for x, at in self.positions.items()}
        widest = max(cell_len(line) for text in texts.values() for line in text.split("\n"))
        apart = self.span * (widest + 2) / (0.7 * canvas.width_in_characters(ax))
        ticks = [0]
        for at in texts:
            if at - ticks[-1] >= apart:
                ticks.append(at)
        ax.set_xticks(ticks, [texts[at] for at in ticks])
        ax.set_xlabel(_key_label([self.x_key]))


def _lines(frame: pl.DataFrame, chart: Chart, given: Axes | None) -> tuple[Axes, str]:
    """A line for each group, along the rounds of a game or over time."""
    data, is_narrow = _SeriesSet.of(frame, chart, _MOST_LINES), canvas.is_narrow(given)
    ax, handles, labels = canvas.axes(given, 2.8 if is_narrow else 4.2), [], []
    for number, (group, positions, rows) in enumerate(data.series):
        xs = [x + 0.08 * (number - (len(data.series) - 1) / 2) for x in positions]
        ys, colour = rows[chart.value].to_list(), COLOURS[number]
        ax.errorbar(
            xs, ys, yerr=_error_bars(rows, chart), fmt="none", color=colour, alpha=0.45, lw=1
        )
        handles += ax.plot(xs, ys, color=colour, marker=MARKERS[number], markersize=4)
        counts = sorted(rows[chart.count])
        each = f"{counts[0]:,}" + (f" to {counts[-1]:,}" if counts[-1] > counts[0] else "")
        name = _group_label(group, data.grouping, 16 if is_narrow else 24)
        labels.append(f"{name}\nn={each}".strip())
    data.label_x_axis(ax)
    _label_axis(ax.yaxis, chart)
    if chart.reference == 0:
        ax.set_ylim(bottom=0)
    canvas.legend(ax, handles, labels, _key_label(data.grouping))
    return ax, data.note


def _lanes(frame: pl.DataFrame, chart: Chart, given: Axes | None) -> tuple[Axes, str]:
    """A rate over time, in a separate strip for each group so that no line hides another."""
    data, across = _SeriesSet.of(frame, chart, _MOST_LANES), canvas.width_in_characters(given)
    ax = canvas.axes(given, 1 + max(1.6, 0.85 * len(data.series)))
    baselines = [-_LANE_SPACING * lane for lane in range(len(data.series))]
    has_counts = 4 * data.span < across
    for baseline, (group, xs, rows) in zip(baselines, data.series, strict=True):
        ys, errors = (rows[chart.value] + baseline).to_list(), _error_bars(rows, chart)
        ax.errorbar(xs, ys, yerr=errors, fmt="o-", color=COLOURS[0], ms=4, elinewidth=0.8)
        name = _group_label(group, data.grouping, max(9, across - 27), lines=1)
        title = f"{name}  (n={rows[chart.count].sum():,} in all)".strip()
        ax.text(0.02, baseline + 1.12, title, fontsize=NORMAL, transform=ax.get_yaxis_transform())
        if has_counts:
            for x, count in zip(xs, rows[chart.count], strict=True):
                ax.text(x, baseline + 0.03, f"\xa0{count:,}", fontsize=SMALL, color=SOFT)
    ticks = [baseline + rate for baseline in baselines for rate in (0, 0.5, 1)]
    ax.set_yticks(ticks, ["0%", "50%", "100%"] * len(baselines), fontsize=SMALL)
    ax.set(xlim=(-0.5, data.span - 0.5), ylim=(baselines[-1] - 0.1, 1.45))
    ax.set_ylabel(chart.axis_label)
    ax.grid(axis="y", color=GRID)
    data.label_x_axis(ax)
    if has_counts:
        ax.set_xlabel(f"{ax.get_xlabel()} (small figures are counts)")
    return ax, data.note


def _x_positions(values: list[Any], key: str) -> dict[object, int]:
    """The x of each value: by distance for dates and numbers, and otherwise evenly spaced."""
    times = [time for value in values if (time := _as_number(value, key)) is not None]
    if len(times) < len(values):
        times = list(range(len(values)))
    return {value: time - times[0] for value, time in zip(values, times, strict=True)}


def _as_number(value: object, key: str) -> int | None:
    if isinstance(value, datetime.date):
        return value.toordinal()
    if month := _MONTH.fullmatch(str(value)):
        return 12 * int(month[1]) + int(month[2])
    return int(str(value)) if key in ("year", "round") and str(value).isdecimal() else None


def _keys_of(frame: pl.DataFrame, chart: Chart) -> list[str]:
    return frame.columns[: frame.columns.index(chart.first)]


def _label_axis(axis: Axis, chart: Chart) -> None:
    axis.set_label_text(chart.axis_label)
    axis.grid(color=GRID)
    axis.set_major_locator(
        MaxNLocator(5 if canvas.is_narrow(axis.axes) else 8, steps=[1, 2, 2.5, 5, 10])
    )
    if is_fraction(chart.value):
        axis.set_major_formatter(lambda value, _: f"{round(100 * value, 6) + 0:g}%")


def _error_bars(rows: pl.DataFrame, chart: Chart) -> list[list[float]]:
    """The distances from each value down and up to its interval's ends."""
    value, low, high = (rows[chart.value + end] for end in ("", "_low", "_high"))
    return [(b - a).fill_null(0).clip(0).to_list() for a, b in ((low, value), (value, high))]


def _distinct(frame: pl.DataFrame, keys: Sequence[str]) -> list[tuple[Any, ...]]:
    return frame.select(keys).unique(maintain_order=True).rows() if keys else [()]


def _largest_groups(
    frame: pl.DataFrame, keys: Sequence[str], count: str, limit: int
) -> tuple[pl.DataFrame, str]:
    """The rows of the groups with the most data, and a note if that is not all of them."""
    if len(groups := _distinct(frame, keys)) <= limit:
        return frame, ""
    sizes = frame.group_by(keys, maintain_order=True).agg(pl.col(count).sum())
    top = sizes.sort(count, descending=True, maintain_order=True).head(limit)
    kept = frame.join(top, on=keys, how="semi", nulls_equal=True, maintain_order="left")
    return kept, f"showing the {limit} of {len(groups):,} with the most data"


def _group_label(values: Sequence[object], keys: Sequence[str], width: int, lines: int = 2) -> str:
    parts = [label(value, key) for key, value in zip(keys, values, strict=True)]
    if len(parts) == lines and "\n" in fit_text(", ".join(parts), width):
        return ",\n".join(fit_text(part, width, lines=1) for part in parts)
    return fit_text(", ".join(parts), width, lines)


def _key_label(keys: Sequence[str]) -> str:
    return fit_text(", ".join(map(heading, keys)), 40, lines=1)
