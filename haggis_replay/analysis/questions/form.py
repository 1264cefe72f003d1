"""Who is winning lately?"""

import polars as pl

from haggis_replay.analysis.groups import PERIODS, By, answer, keys_of
from haggis_replay.analysis.questions import Chart, Topic
from haggis_replay.analysis.questions.players import record
from haggis_replay.analysis.tables.tables import Tables, takes_tables


@takes_tables
def form(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """Each player's record month by month. Games without a date are left out."""
    keys = keys_of(by, "player", "month")
    periods = [key for key in keys if key in PERIODS]
    return answer(record(tables, keys).drop_nulls(periods), keys)


TOPIC = Topic(
    form,
    title="Form over time",
    how_to_read="The win rate month by month. A month has few games, so expect wide intervals.",
    chart=Chart("win_rate", "win rate", count="decided", first="games", kind="lanes"),
    section="players",
    place=4,
)
