"""The rows and conditions that several questions start from."""

import polars as pl

from haggis_replay.analysis.groups import PLAYER_ROUND
from haggis_replay.analysis.tables.tables import Tables
from haggis_replay.rules.cards import HAND_SIZE

BETS = pl.col("bet") > 0
WON = pl.col("won_round")
WINS_TRICK = pl.col("wins_trick")
POINTS_GIVEN = pl.col("points") * WINS_TRICK
_EARLY_HAND, _LATE_HAND = HAND_SIZE - 5, 6


def meetings(tables: Tables) -> pl.LazyFrame:
    """A row for each player in each game, against each opponent."""
    results = tables.scan("results")
    others = results.select("game", opponent="player", opponent_place="final_place")
    return results.join(others, on="game").filter(pl.col("player") != pl.col("opponent"))


def known_hands(tables: Tables) -> pl.LazyFrame:
    hands = tables.scan("hands").drop_nulls("cards")
    return hands.join(tables.scan("rounds"), on=PLAYER_ROUND)


def bombs_played(tables: Tables) -> pl.LazyFrame:
    in_hand = pl.col("cards_left") + pl.col("cards").str.count_matches(" ") + 1
    moment = (
        pl.when(in_hand >= _EARLY_HAND)
        .then(pl.lit("early"))
        .when(in_hand <= _LATE_HAND)
        .then(pl.lit("late"))
        .otherwise(pl.lit("middle"))
    )
    tricks = tables.scan("tricks").filter("bombed")
    tricks = tricks.select("game", "round", "trick", "receiver", "points")
    bombs = tables.scan("moves").filter(kind="bomb").with_columns(moment=moment)
    return bombs.join(tricks, on=["game", "round", "trick"])
