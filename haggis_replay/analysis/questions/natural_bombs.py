"""Are the natural bombs that are dealt played?"""

import polars as pl

from haggis_replay.analysis.estimates import rate, total
from haggis_replay.analysis.groups import PLAYER_ROUND, By, answer, keyed, keys_of
from haggis_replay.analysis.questions import Chart, Topic
from haggis_replay.analysis.tables.tables import Tables, takes_tables


@takes_tables
def natural_bombs(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """How many 3-5-7-9 bombs were dealt and how many played. Unknown hands are left out."""
    keys = keys_of(by, "player")
    natural = tables.scan("moves").filter(kind="bomb", wilds_used=0)
    played = natural.group_by(PLAYER_ROUND).agg(played=pl.len())
    hands = (
        tables.scan("hands").drop_nulls("natural_bombs").join(played, on=PLAYER_ROUND, how="left")
    )
    counts = (
        keyed(tables, hands, keys)
        .group_by(keys)
        .agg(total("played"), hands=pl.len(), dealt=total("natural_bombs"))
    )
    counts = counts.select(*keys, "hands", "dealt", "played", *rate("rate", "played", "dealt"))
    return answer(counts, keys)


TOPIC = Topic(
    natural_bombs,
    title="Natural bombs dealt and played",
    how_to_read="The share of the 3-5-7-9 bombs dealt that were played as bombs.",
    chart=Chart("rate", "natural bombs played as bombs", count="dealt", first="hands"),
    section="bombs",
    place=6,
    needs=("moves", "hands"),
)
