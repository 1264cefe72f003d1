"""The score of one game, round by round."""

from collections.abc import Mapping, Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from haggis_replay.views.charts import canvas
from haggis_replay.views.charts.canvas import COLOURS, GRID, MARKERS, SMALL, SOFT
from haggis_replay.views.charts.lettering import fitted
from haggis_replay.views.headings import label


def running_totals(
    totals: Mapping[str, Sequence[int | None]], target: int | None, given: Axes | None = None
) -> Figure:
    """Each player's totals begin with the one before the first round."""
    ax, handles, labels = canvas.axes(given, 2.6), [], []
    for seat, (player, course) in enumerate(totals.items()):
        ys = [float("nan") if total is None else total for total in course]
        handles += ax.plot(ys, color=COLOURS[seat], marker=MARKERS[seat], markersize=4)
        labels.append(f"{fitted(player, 24, lines=3)}: {label(course[-1])}")
    if target:
        ax.axhline(target, color=SOFT, linewidth=0.9, linestyle="--")
        ax.text(0, target, f"target {target}", va="bottom", fontsize=SMALL, color=SOFT)
    ax.margins(y=0.08)
    ax.xaxis.set_major_locator(MaxNLocator(12, integer=True, min_n_ticks=1))
    ax.yaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    ax.grid(axis="y", color=GRID)
    ax.set(xlabel="after round", ylabel="total")
    canvas.legend(ax, handles, labels)
    return canvas.finish(ax, "")
