"""What does each player lead?"""

import polars as pl

from haggis_replay.analysis.estimates import rate
from haggis_replay.analysis.grouping import By, answer, breakdown, keyed, keys_of
from haggis_replay.analysis.queries import WON
from haggis_replay.analysis.tables.tables import Tables, takes_tables


@takes_tables
def leads(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """Which combinations each player leads a trick with."""
    led = tables.scan("moves").filter("leads_trick")
    return breakdown(tables, led, keys_of(by, "player"), "combination", "led")


# FROM-DOCSTRING Does it pay to lead?


@takes_tables
def leader_success(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """How often the player who leads a round goes out first."""
    keys = keys_of(by, "player")
    led = keyed(tables, tables.scan("rounds").filter("lead"), keys)
    counts = led.group_by(keys).agg(led=pl.len(), out_first=WON.sum())
    return answer(counts.with_columns(rate("rate", "out_first", "led")), keys)
