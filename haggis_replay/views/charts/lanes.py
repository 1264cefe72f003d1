"""A rate over time, with a lane for each player so that no line hides another."""

import polars as pl
from matplotlib.axes import Axes

from haggis_replay.views.charts import canvas
from haggis_replay.views.charts.canvas import COLOURS, SOFT
from haggis_replay.views.charts.lines import label_bottom, places_along
from haggis_replay.views.charts.spec import Spec, group_label, key_label, most_played

_MOST_LANES, _MOST_COUNTS, _PITCH = 8, 20, 1.55


def lanes(frame: pl.DataFrame, spec: Spec, given: Axes | None) -> tuple[Axes, str]:
    *grouping, along = spec.keys(frame)
    frame, note = most_played(frame, grouping, spec.count, _MOST_LANES)
    places = places_along(frame, along)
    parts = frame.partition_by(grouping, as_dict=True) if grouping else {(): frame}
    ax = canvas.axes(given, 1.6 + max(1.4, 0.85 * len(parts)))
    floors = [-_PITCH * lane for lane in range(len(parts))]
    for floor, (group, rows) in zip(floors, parts.items(), strict=True):
        xs, ys = [places[x] for x in rows[along]], (rows[spec.value] + floor).to_list()
        ax.errorbar(
            xs, ys, yerr=spec.whiskers(rows), fmt="o-", color=COLOURS[0], ms=4, elinewidth=0.8
        )
        counts = f"n={rows[spec.count].sum():,} in all"
        ax.text(
            -0.4,
            floor + 1.08,
            f"{group_label(group, grouping)}  ({counts})".strip(),
            fontsize=9,
            parse_math=False,
        )
        for x, count in zip(xs, rows[spec.count], strict=True):
            if len(places) <= _MOST_COUNTS:
                ax.text(x + 0.08, floor + 0.03, f"{count:,}", fontsize=7, color=SOFT)
    ticks = [floor + rate for floor in floors for rate in (0, 0.5, 1)]
    ax.set_yticks(ticks, ["0%", "50%", "100%"] * len(parts), fontsize=8)
    ax.set(xlim=(-0.5, len(places) - 0.5), ylim=(floors[-1] - 0.1, 1.4))
    ax.set_ylabel(f"{spec.axis_label}, with 95% interval")
    ax.grid(axis="y", color="#e3e3e3")
    label_bottom(ax, places, along)
    ax.set_xlabel(f"{key_label([along])} (small figures are counts)", parse_math=False)
    return ax, note
