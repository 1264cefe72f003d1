"""Which bombs are played, and do they win?"""

import polars as pl

from haggis_replay.analysis.estimates import rate
from haggis_replay.analysis.groups import By, answer, keyed, keys_of
from haggis_replay.analysis.joins import POINTS_GIVEN, WINS_TRICK, bombs_played
from haggis_replay.analysis.questions import Chart, Topic
from haggis_replay.analysis.tables.tables import Tables, takes_tables


@takes_tables
def bomb_usage(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """How many bombs of each type are played, how many win, and the points that they hand over."""
    keys = keys_of(by, "player", "bomb")
    bombs = keyed(tables, bombs_played(tables), keys)
    counts = bombs.group_by(keys).agg(
        played=pl.len(), won_trick=WINS_TRICK.sum(), points_given=POINTS_GIVEN.sum()
    )
    return answer(counts.with_columns(rate("rate", "won_trick", "played")), keys)


TOPIC = Topic(
    bomb_usage,
    title="Bomb usage",
    how_to_read="The rate is how often the bomb won its trick. The trick's points then go to an "
    "opponent.",
    chart=Chart("rate", "bombs that won their trick", count="played", first="played"),
    section="bombs",
    place=1,
    needs=("moves", "tricks"),
)
