"""What becomes of the wilds?"""

import polars as pl

from haggis_replay.analysis.breakdowns import breakdown
from haggis_replay.analysis.groups import PLAYER_ROUND, By, keys_of
from haggis_replay.analysis.questions import Chart, Topic
from haggis_replay.analysis.tables.tables import Tables, takes_tables


@takes_tables
def wild_fates(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """What became of each J, Q and K: part of a bomb, a wild, a single, or caught in hand."""
    wilds = pl.LazyFrame({"wild": ["J", "Q", "K"]})
    dealt = tables.scan("rounds").select(PLAYER_ROUND).join(wilds, how="cross")
    fate = pl.col("combination").replace_strict(
        {"bomb": "bomb", "single": "single"}, default="wild"
    )
    played = (
        tables.scan("moves")
        .filter(pl.col("wilds_used") > 0)
        .select(*PLAYER_ROUND, "cards", fate=fate)
        .join(wilds, how="cross")
        .filter(pl.col("cards").str.contains(pl.col("wild"), literal=True))
        .drop("cards")
    )
    fates = dealt.join(played, on=[*PLAYER_ROUND, "wild"], how="left")
    fates = fates.with_columns(pl.col("fate").fill_null("caught"))
    return breakdown(tables, fates, keys_of(by, "wild"), "fate", "wilds")


TOPIC = Topic(
    wild_fates,
    title="What became of the wilds",
    how_to_read="Each J, Q and K ends in a bomb, as a wild, as a single, or caught in hand.",
    chart=Chart("share", "share of wilds", count="wilds", first="wilds", reference=0),
    section="bombs",
    place=5,
    needs=("moves",),
)
