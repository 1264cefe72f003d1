"""A dot and whiskers for each row of an answer."""

import polars as pl
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from haggis_replay.analysis.groups import in_order
from haggis_replay.views.charts import canvas
from haggis_replay.views.charts.canvas import COLOURS, MARKERS, SOFT
from haggis_replay.views.charts.spec import Spec, distinct, group_label, key_label, most_played

_MOST_DOTS, _MOST_GROUPS = 48, 25


def intervals(frame: pl.DataFrame, spec: Spec, given: Axes | None) -> tuple[Axes, str]:
    """The last of several keys is told apart by colour and shape, if it has few values."""
    keys = spec.keys(frame)
    coloured = keys[-1:] if len(keys) > 1 and frame[keys[-1]].n_unique() <= len(COLOURS) else []
    grouping = keys[: len(keys) - len(coloured)]
    series = distinct(in_order(frame, coloured), coloured)
    limit = min(_MOST_GROUPS, _MOST_DOTS // len(series))
    frame, note = most_played(frame, grouping, spec.count, limit)
    groups = distinct(frame, grouping)
    pitch = len(series) + (1 if coloured else 0.4)
    ax = canvas.axes(given, 1.3 + max(0.9, 0.17 * pitch * len(groups)))

    handles = []
    for number, values in enumerate(series):
        rows = (
            frame.filter(pl.col(coloured[0]).eq_missing(pl.lit(values[0]))) if coloured else frame
        )
        offset = number - (len(series) - 1) / 2
        ys = [pitch * groups.index(group) + offset for group in rows.select(grouping).rows()]
        handles.append(_dots(ax, rows, ys, spec, number))

    for index in range(0, len(groups), 2):
        ax.axhspan(
            pitch * (index - 0.5), pitch * (index + 0.5), color="#f4f4f4", zorder=0, linewidth=0
        )
    labels = [group_label(group, grouping) for group in groups]
    ax.set_yticks([pitch * index for index in range(len(groups))], labels, parse_math=False)
    ax.set_ylim(pitch * (len(groups) - 0.5), -pitch / 2)
    ax.set_ylabel(key_label(grouping), parse_math=False)
    ax.tick_params(axis="y", length=0)
    if spec.reference is not None:
        ax.axvline(
            spec.reference, color=SOFT, linewidth=0.9, linestyle="--" if spec.reference else "-"
        )
    spec.label_axis(ax.xaxis)
    _leave_room_for_counts(ax)
    if coloured:
        canvas.legend(ax, handles, [group_label(v, coloured) for v in series], key_label(coloured))
    return ax, note


def _dots(ax: Axes, rows: pl.DataFrame, ys: list[float], spec: Spec, series: int) -> Artist:
    values, colour = rows[spec.value], COLOURS[series]
    ends = rows[f"{spec.value}_high"].fill_null(values)
    for y, end, row in zip(ys, ends, rows.iter_rows(named=True), strict=True):
        whole = f"/{row['out_of']:,}" if "out_of" in row else ""
        ax.text(
            end, y, f"\xa0\xa0n={row[spec.count]:,}{whole}", va="center", fontsize=7.5, color=SOFT
        )
    ax.errorbar(values.to_list(), ys, xerr=spec.whiskers(rows), fmt="none", color=colour)
    return ax.plot(values.to_list(), ys, MARKERS[series], color=colour, markersize=5)[0]


def _leave_room_for_counts(ax: Axes) -> None:
    left, right = ax.get_xlim()
    ticks = [tick for tick in ax.get_xticks() if left <= tick <= right]
    ax.set_xticks(ticks)
    ax.set_xlim(left, right + 0.16 * (right - left))
