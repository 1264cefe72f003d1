"""Does it pay to lead?"""

import polars as pl

from haggis_replay.analysis.estimates import rate
from haggis_replay.analysis.groups import By, answer, keyed, keys_of
from haggis_replay.analysis.joins import WON
from haggis_replay.analysis.questions import Chart, Topic
from haggis_replay.analysis.tables.tables import Tables, takes_tables


@takes_tables
def leader_success(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """How often the player who leads a round goes out first."""
    keys = keys_of(by, "player")
    led = keyed(tables, tables.scan("rounds").filter("lead"), keys)
    counts = led.group_by(keys).agg(led=pl.len(), out_first=WON.sum())
    return answer(counts.with_columns(rate("rate", "out_first", "led")), keys)


TOPIC = Topic(
    leader_success,
    title="Leading and going out first",
    how_to_read="How often the player went out first, in the rounds that they led.",
    chart=Chart("rate", "leader went out first", count="led", first="led"),
    section="players",
    place=7,
)
