"""Do bets succeed?"""

import polars as pl

from haggis_replay.analysis.estimates import rate
from haggis_replay.analysis.groups import By, answer, keyed, keys_of
from haggis_replay.analysis.joins import BETS, WON
from haggis_replay.analysis.questions import Chart, Topic
from haggis_replay.analysis.tables.tables import Tables


def bet_success(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """How often a bet is won, by player and size."""
    keys = keys_of(by, "player", "bet")
    bets = keyed(tables, tables.scan("rounds").filter(BETS), keys)
    counts = bets.group_by(keys).agg(made=pl.len(), won=WON.sum())
    return answer(counts.with_columns(rate("rate", "won", "made")), keys)


TOPIC = Topic(
    bet_success,
    title="Bet success",
    how_to_read="A bet is won by going out first. The rate is the share of bets that were won.",
    chart=Chart("rate", "bets won", count="made", first="made"),
    section="bets",
    place=1,
)


def __getattr__(name: str) -> object:  # until `__init__.pyi` names the new modules
    if name.startswith("_"):
        raise AttributeError(name)
    from haggis_replay.analysis.topics import QUESTIONS

    return QUESTIONS[name].question
