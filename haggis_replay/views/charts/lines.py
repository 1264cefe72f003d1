"""An answer along the rounds of a game, or over time."""

import polars as pl
from matplotlib.axes import Axes

from haggis_replay.analysis.questions import Chart
from haggis_replay.views.charts import canvas
from haggis_replay.views.charts.canvas import COLOURS, MARKERS
from haggis_replay.views.charts.marks import group_label, key_label, label_axis, whiskers
from haggis_replay.views.charts.series import Course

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
