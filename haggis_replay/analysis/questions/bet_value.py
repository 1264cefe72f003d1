"""Do bets pay?"""

import polars as pl

from haggis_replay.analysis.estimates import per_game, rate, ratio, total
from haggis_replay.analysis.groups import By, answer, keyed, keys_of
from haggis_replay.analysis.joins import BETS, WON
from haggis_replay.analysis.questions import Chart, Topic
from haggis_replay.analysis.tables.tables import Tables, takes_tables
from haggis_replay.rules.rulesets import ALL_BETS


@takes_tables
def bet_value(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """What betting gained against the mean opponent, beside the success rate that breaks even."""
    keys = keys_of(by, "player")
    bets = keyed(tables, tables.scan("rounds").filter(BETS), keys)
    games = per_game(
        bets,
        keys,
        made=BETS,
        won=WON,
        gained=pl.col("bet_gain"),
        risked=pl.col("bet_risk"),
        swing=pl.col("bet_risk") + pl.col("bet"),
    )
    values = games.group_by(keys).agg(
        total("made"),
        total("won"),
        *rate("rate", total("won"), total("made")),
        (pl.col("risked").sum() / pl.col("swing").sum()).alias("break_even"),
        pl.col("gained").sum(),
        *ratio("per_bet", "gained", "made", -max(ALL_BETS), max(ALL_BETS)),
    )
    return answer(values, keys)


TOPIC = Topic(
    bet_value,
    title="What betting gained",
    how_to_read="Points gained on the mean opponent for each bet. Betting pays where the success "
    "rate is above the break-even rate.",
    chart=Chart("per_bet", "points gained for each bet", count="made", first="made", reference=0),
    section="bets",
    place=2,
)
