"""Each player against each opponent."""

import polars as pl
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from haggis_replay.analysis.questions import Chart
from haggis_replay.views.charts import canvas
from haggis_replay.views.charts.canvas import COLOURS, NORMAL, SMALL
from haggis_replay.views.charts.intervals import intervals
from haggis_replay.views.charts.lettering import fitted
from haggis_replay.views.charts.marks import keys_in, most_played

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
