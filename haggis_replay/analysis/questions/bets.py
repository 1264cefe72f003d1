"""Do bets succeed?"""

import polars as pl

from haggis_replay.analysis.estimates import known_sum, rate
from haggis_replay.analysis.groups import By, answer, keyed, keys_of
from haggis_replay.analysis.joins import BETS, IS_WRITTEN, WON, scored_and_written
from haggis_replay.analysis.questions import Chart, Topic
from haggis_replay.analysis.tables.tables import Tables, takes_tables


@takes_tables
def bet_success(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """How often a bet is won, by player and size. Those of score sheets have their own columns."""
    keys = keys_of(by, "player", "bet")
    bets = keyed(tables, scored_and_written(tables).filter(BETS).drop_nulls("won_round"), keys)
    counts = bets.group_by(keys).agg(
        made=(~IS_WRITTEN).sum(),
        won=WON.filter(~IS_WRITTEN).sum(),
        written_made=known_sum(IS_WRITTEN.filter(IS_WRITTEN)),
        written_won=known_sum(WON.filter(IS_WRITTEN)),
    )
    verified = [pl.col("made", "won"), *rate("rate", "won", "made")]
    written = [
        pl.col("written_made", "written_won"),
        *rate("written_rate", "written_won", "written_made"),
    ]
    return answer(counts.select(*keys, *verified, *written), keys)


TOPIC = Topic(
    bet_success,
    title="Bet success",
    how_to_read="A bet is won by going out first. The rate is the share of bets that were won.",
    chart=Chart("rate", "bets won", count="made", first="made"),
    section="bets",
    place=1,
)
