"""How many wins go without a bet?"""

import polars as pl

from haggis_replay.analysis.estimates import rate
from haggis_replay.analysis.groups import By, answer, keyed, keys_of
from haggis_replay.analysis.joins import BETS, WON
from haggis_replay.analysis.questions import Chart, Topic
from haggis_replay.analysis.tables.tables import Tables, takes_tables


@takes_tables
def unbet_wins(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """How many of the rounds that a player won had no bet of theirs on them."""
    keys = keys_of(by, "player")
    wins = keyed(tables, tables.scan("rounds").filter(WON), keys)
    counts = wins.group_by(keys).agg(rounds_won=pl.len(), unbet=(~BETS).sum())
    return answer(counts.with_columns(rate("rate", "unbet", "rounds_won")), keys)


TOPIC = Topic(
    unbet_wins,
    title="Rounds won with no bet",
    how_to_read="The share of a player's round wins on which a bet would have paid, had one been "
    "made.",
    chart=Chart("rate", "round wins with no bet", count="rounds_won", first="rounds_won"),
    section="bets",
    place=5,
)
