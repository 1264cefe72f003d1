"""Each player against each opponent."""

import polars as pl
from matplotlib.axes import Axes

from haggis_replay.views.charts import canvas
from haggis_replay.views.charts.intervals import intervals
from haggis_replay.views.charts.spec import Spec, most_played
from haggis_replay.views.text import shorten

_MOST_PLAYERS = 8


def matrix(frame: pl.DataFrame, spec: Spec, given: Axes | None) -> tuple[Axes, str]:
    if spec.keys(frame) != ["player", "opponent"] or frame["player"].n_unique() < 3:
        return intervals(frame, spec, given)
    busiest, note = most_played(frame, ["player"], spec.count, _MOST_PLAYERS)
    players = busiest["player"].unique().sort().to_list()
    busiest = busiest.filter(pl.col("opponent").is_in(players))
    if busiest.height < len(players):  # they have hardly met each other
        return intervals(frame, spec, given)
    frame = busiest
    ax = canvas.axes(given, 2 + 0.6 * len(players))
    rates = [[float("nan")] * len(players) for _ in players]
    for row in frame.iter_rows(named=True):
        y, x, rate = players.index(row["player"]), players.index(row["opponent"]), row["rate"]
        rates[y][x] = rate
        interval = f"{row['rate_low']:.0%}–{row['rate_high']:.0%}"
        colour = "white" if abs(rate - 0.5) > 0.3 else "black"
        text = f"{rate:.0%}\n{interval}\nn={row[spec.count]:,}"
        ax.text(x, y, text, ha="center", va="center", fontsize=8, color=colour)
    ax.imshow(rates, cmap="RdBu", vmin=0, vmax=1, aspect="auto")
    names = [shorten(player, 24) for player in players]
    ax.set_yticks(range(len(names)), names, parse_math=False)
    ax.set_xticks(range(len(names)), names, parse_math=False, rotation=25, ha="right")
    ax.set_ylabel("player")
    ax.set_xlabel("opponent (each cell: how often the player finished ahead, with 95% interval)")
    return ax, note
