"""Which plot each question gets."""

import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from haggis_replay.analysis.topics import TOPICS
from haggis_replay.views.charts import canvas
from haggis_replay.views.charts.intervals import intervals
from haggis_replay.views.charts.lanes import lanes
from haggis_replay.views.charts.lines import lines
from haggis_replay.views.charts.matrix import matrix
from haggis_replay.views.charts.spec import Spec
from haggis_replay.views.text import shorten

_CHARTS = {
    "standings": (intervals, Spec("games", "win_rate", "decided", "games won", ranked=True)),
    "ratings": (intervals, Spec("games", "rating", "games", "rating", 25)),
    "head_to_head": (matrix, Spec("games", "rate", "games", "finished ahead", 0.5)),
    "form": (lanes, Spec("games", "win_rate", "decided", "games won")),
    "leads": (intervals, Spec("led", "share", "led", "share of leads", 0)),
    "compare": (intervals, Spec("games", "rate", "games", "first player finished ahead", 0.5)),
    "bet_success": (intervals, Spec("made", "rate", "made", "bets won")),
    "bet_value": (intervals, Spec("made", "per_bet", "made", "points gained for each bet", 0)),
    "hand_strength": (intervals, Spec("hands", "rate", "hands", "went out first")),
    "bet_calibration": (
        intervals,
        Spec("hands", "excess", "hands", "hands bet on, beyond the usual", 0),
    ),
    "unbet_wins": (intervals, Spec("rounds_won", "rate", "rounds_won", "round wins with no bet")),
    "bomb_usage": (intervals, Spec("played", "rate", "played", "bombs that won their trick")),
    "bomb_timing": (intervals, Spec("played", "share", "played", "share of bombs", 0)),
    "bomb_outcomes": (
        intervals,
        Spec("played", "out_first_rate", "rounds", "bomber went out first"),
    ),
    "bomb_gifts": (intervals, Spec("gifts", "per_gift", "gifts", "points in each trick given")),
    "wild_fates": (intervals, Spec("wilds", "share", "wilds", "share of wilds", 0)),
    "natural_bombs": (intervals, Spec("hands", "rate", "dealt", "natural bombs played as bombs")),
    "point_sources": (intervals, Spec("points", "per_round", "rounds", "points a round", 0)),
    "score_course": (lines, Spec("games", "mean_total", "games", "mean score")),
}
_TITLES = {t.function: t.title for t in TOPICS.values() if not t.by}


def draw(
    question: str, frame: pl.DataFrame, ax: Axes | None = None, title: str | None = None
) -> Figure:
    """Plot the answer to a question, which is named as its function is."""
    chart, spec = _CHARTS[question]
    frame, note = frame.drop_nulls(spec.value), ""
    if spec.ranked:
        frame = frame.sort(spec.value, descending=True, maintain_order=True)
    if frame.is_empty():
        ax = canvas.axes(ax, 2)
        ax.text(0.5, 0.5, "Nothing to count in these games", ha="center", transform=ax.transAxes)
        ax.set(xticks=[], yticks=[], xlabel=spec.axis_label)
    else:
        ax, note = chart(_few_as_colours(frame, spec), spec, ax)
    heading = _TITLES[question] if title is None else shorten(title, 70)
    ax.set_title(
        "\n".join(filter(None, [heading, note])), loc="left", fontsize=11, parse_math=False
    )
    figure = ax.get_figure(root=True)
    assert figure
    return figure


def _few_as_colours(frame: pl.DataFrame, spec: Spec) -> pl.DataFrame:
    """Two groups are best compared side by side within each source."""
    keys = spec.keys(frame)
    if keys[1:] == ["source"] and frame[keys[0]].n_unique() in (2, 3):
        return frame.select("source", pl.exclude("source"))
    return frame
