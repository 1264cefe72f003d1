"""When are bombs played?"""

import polars as pl

from haggis_replay.analysis.breakdowns import breakdown
from haggis_replay.analysis.groups import By, keys_of
from haggis_replay.analysis.joins import bombs_played
from haggis_replay.analysis.questions import Chart, Topic
from haggis_replay.analysis.tables.tables import Tables, takes_tables


@takes_tables
def bomb_timing(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """When bombs are played: early (12 or more cards in hand), late (6 or fewer), or between."""
    return breakdown(tables, bombs_played(tables), keys_of(by, "player"), "moment", "played")


TOPIC = Topic(
    bomb_timing,
    title="When bombs are played",
    how_to_read="Early is with 12 or more cards in hand, and late with 6 or fewer.",
    chart=Chart("share", "share of bombs", count="played", first="played", reference=0),
    section="bombs",
    place=2,
    needs=("moves", "tricks"),
)
