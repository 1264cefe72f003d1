"""What does each player lead?"""

import polars as pl

from haggis_replay.analysis.breakdowns import breakdown
from haggis_replay.analysis.groups import By, keys_of
from haggis_replay.analysis.questions import Chart, Topic
from haggis_replay.analysis.tables.tables import Tables, takes_tables


@takes_tables
def leads(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """Which combinations each player leads a trick with."""
    led = tables.scan("moves").filter("leads_trick")
    return breakdown(tables, led, keys_of(by, "player"), "combination", "led")


TOPIC = Topic(
    leads,
    title="Combinations led",
    how_to_read="The share of each player's leads that were of each kind.",
    chart=Chart("share", "share of leads", count="led", first="led", reference=0),
    section="players",
    place=6,
    needs=("moves",),
)
