"""Who bets more than their hands warrant, and who less?"""

import polars as pl

from haggis_replay.analysis.estimates import per_game, rate, ratio, total
from haggis_replay.analysis.groups import By, answer, keyed, keys_of
from haggis_replay.analysis.joins import BETS, known_hands
from haggis_replay.analysis.questions import Chart, Topic
from haggis_replay.analysis.tables.tables import Tables, takes_tables


@takes_tables
def bet_calibration(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """Who bets more or less often than all the players do on hands of the same strength."""
    tables, keys = tables._against_the_field(), keys_of(by, "player")
    hands = known_hands(tables).join(tables.scan("games").select("game", "player_count"), "game")
    hands = hands.drop_nulls("strength").with_columns(
        usual=BETS.mean().over("strength", "player_count")
    )
    games = per_game(
        keyed(tables, hands, keys),
        keys,
        hands=pl.col("strength").is_not_null(),
        made=BETS,
        usual=pl.col("usual"),
        beyond=BETS - pl.col("usual"),
    )
    rates = games.group_by(keys).agg(
        total("hands"),
        total("made"),
        *rate("rate", total("made"), total("hands")),
        (pl.col("usual").sum() / pl.col("hands").sum()).round(10).alias("usual_rate"),
        *ratio("excess", "beyond", "hands", -1, 1),
    )
    verdict = (
        pl.when(pl.col("excess_low") > 0)
        .then(pl.lit("over-bets"))
        .when(pl.col("excess_high") < 0)
        .then(pl.lit("under-bets"))
        .otherwise(pl.lit("unclear"))
    )
    return answer(rates.with_columns(verdict=verdict), keys)


TOPIC = Topic(
    bet_calibration,
    title="Over-betting and under-betting",
    how_to_read="Above zero, a player bets more often than these players together do on hands of "
    "the same strength.",
    chart=Chart(
        "excess", "hands bet on, beyond the usual", count="hands", first="hands", reference=0
    ),
    section="bets",
    place=4,
    needs=("hands",),
)
