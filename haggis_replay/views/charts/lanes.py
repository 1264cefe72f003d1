"""A rate over time, with a lane for each player so that no line hides another."""

import polars as pl
from matplotlib.axes import Axes

from haggis_replay.analysis.questions import Chart
from haggis_replay.views.charts import canvas
from haggis_replay.views.charts.canvas import COLOURS, GRID, NORMAL, SMALL, SOFT
from haggis_replay.views.charts.marks import group_label, whiskers
from haggis_replay.views.charts.series import Course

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
