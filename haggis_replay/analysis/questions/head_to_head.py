"""Who beats whom?"""

import polars as pl

from haggis_replay.analysis.estimates import rate
from haggis_replay.analysis.groups import By, answer, keyed, keys_of
from haggis_replay.analysis.joins import meetings
from haggis_replay.analysis.questions import Chart, Topic
from haggis_replay.analysis.tables.tables import Tables, takes_tables


@takes_tables
def head_to_head(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """How often a player finishes a game ahead of each opponent."""
    keys = keys_of(by, "player", "opponent")
    mine, theirs = pl.col("final_place"), pl.col("opponent_place")
    counts = (
        keyed(tables, meetings(tables).drop_nulls("final_place"), keys)
        .group_by(keys)
        .agg(games=pl.len(), ahead=(mine < theirs).sum(), behind=(mine > theirs).sum())
    )
    decided = pl.col("ahead") + pl.col("behind")
    return answer(counts.with_columns(rate("rate", "ahead", decided)), keys)


TOPIC = Topic(
    head_to_head,
    title="Head to head",
    how_to_read="How often the player finished ahead of the opponent, in the games that they "
    "shared.",
    chart=Chart(
        "rate", "finished ahead", count="games", first="games", reference=0.5, kind="matrix"
    ),
    section="players",
    place=3,
)
