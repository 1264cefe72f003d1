"""An answer along the rounds of a game."""

from typing import Any

import polars as pl
from matplotlib.axes import Axes

from haggis_replay.analysis.groups import in_order
from haggis_replay.views.charts import canvas
from haggis_replay.views.charts.canvas import COLOURS, MARKERS
from haggis_replay.views.charts.spec import Spec, distinct, group_label, key_label, most_played

_MOST_LINES, _MOST_TICKS = 6, 12


def lines(frame: pl.DataFrame, spec: Spec, given: Axes | None) -> tuple[Axes, str]:
    """The last key runs along the bottom, and each group of the others is a line."""
    *grouping, along = spec.keys(frame)
    frame, note = most_played(frame, grouping, spec.count, _MOST_LINES)
    places = places_along(frame, along)
    parts = frame.partition_by(grouping, as_dict=True) if grouping else {(): frame}
    ax, handles, labels = canvas.axes(given, 4.2), [], []
    for number, (group, rows) in enumerate(parts.items()):
        xs = [places[x] + 0.08 * (number - (len(parts) - 1) / 2) for x in rows[along]]
        ys, colour = rows[spec.value].to_list(), COLOURS[number]
        ax.errorbar(
            xs, ys, yerr=spec.whiskers(rows), fmt="none", color=colour, alpha=0.45, linewidth=1
        )
        handles += ax.plot(xs, ys, color=colour, marker=MARKERS[number], markersize=4)
        counts = sorted(rows[spec.count])
        each = f"{counts[0]:,}" + (f" to {counts[-1]:,}" if counts[-1] > counts[0] else "")
        labels.append(f"{group_label(group, grouping)}\nn={each}".strip())
    label_bottom(ax, places, along)
    spec.label_axis(ax.yaxis)
    canvas.legend(ax, handles, labels, key_label(grouping))
    return ax, note


def places_along(frame: pl.DataFrame, key: str) -> dict[object, int]:
    return {x: i for i, (x,) in enumerate(distinct(in_order(frame, [key]), [key]))}


def label_bottom(ax: Axes, places: dict[object, int], along: str) -> None:
    ticks = list(places.items())[:: 1 + (len(places) - 1) // _MOST_TICKS]
    texts = [group_label([x], [along]) for x, _ in ticks]
    slant: dict[str, Any] = {"rotation": 35, "ha": "right"} if sum(map(len, texts)) > 45 else {}
    ax.set_xticks([i for _, i in ticks], texts, parse_math=False, **slant)
    ax.set_xlabel(key_label([along]), parse_math=False)
