"""Questions on the play of the cards: what is led, and what the lead is worth."""

import polars as pl

from haggis_replay.analysis.caveats import question
from haggis_replay.analysis.estimates import rate
from haggis_replay.analysis.grouping import By, breakdown, collect_sorted, group_keys, with_keys
from haggis_replay.analysis.queries import WON_ROUND
from haggis_replay.analysis.tables.tables import Tables


@question
def leads(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """Which combinations each player led tricks with.

    Args:
        tables: The tables from `load`.
        by: Columns, tags or Polars expressions to group by. Default: `player`. `combination` is
            always added.

    Example:
        >>> tables = hr.load("sample_logs/two_players.json")
        >>> hr.leads(tables).select("player", "combination", "led", "out_of").row(0)
        ('East', 'single', 4, 11)
    """
    led = tables.scan("moves").filter("leads_trick")
    return breakdown(tables, led, group_keys(by, "player"), "combination", "led")


@question
def leader_success(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """How often the player who led a round went out first.

    Args:
        tables: The tables from `load`.
        by: Columns, tags or Polars expressions to group by. Default: `player`.

    Example:
        >>> tables = hr.load("sample_logs/two_players.json")
        >>> hr.leader_success(tables).select("player", "led", "out_first").row(0)
        ('East', 2, 1)
    """
    keys = group_keys(by, "player")
    led = with_keys(tables, tables.scan("rounds").filter("lead"), keys)
    counts = led.group_by(keys).agg(led=pl.len(), out_first=WON_ROUND.sum())
    return collect_sorted(counts.with_columns(rate("rate", "out_first", "led")), keys)
