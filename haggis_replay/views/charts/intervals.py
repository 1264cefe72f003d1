"""A dot and whiskers for each row of an answer."""

import polars as pl
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from haggis_replay.analysis.groups import in_order
from haggis_replay.analysis.questions import Chart
from haggis_replay.views.charts import canvas
from haggis_replay.views.charts.canvas import BAND, COLOURS, MARKERS, SMALL, SOFT
from haggis_replay.views.charts.marks import (
    distinct,
    group_label,
    key_label,
    keys_in,
    label_axis,
    most_played,
    whiskers,
)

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
