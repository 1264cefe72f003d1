"""The queries and expressions that several questions share."""

import polars as pl

from haggis_replay.analysis.tables.schema import PLAYER_ROUND
from haggis_replay.analysis.tables.tables import Tables
from haggis_replay.rules.cards import HAND_SIZE

# These names have spaces so that they hide no tag.
_IS_WRITTEN, _TOTAL_AFTER = "is written", "total after"
IS_WRITTEN, TOTAL_AFTER = pl.col(_IS_WRITTEN), pl.col(_TOTAL_AFTER)
HAS_BET = pl.col("bet") > 0
WON_ROUND = pl.col("won_round")
WINS_TRICK = pl.col("wins_trick")
POINTS_GIVEN = pl.col("points") * WINS_TRICK
_EARLY_HAND, _LATE_HAND = HAND_SIZE - 5, 6


def results_with_points(tables: Tables) -> pl.LazyFrame:
    """`results`, with each player's rounds and points in the game: verified, and as written.

    A game that has only its result gives written points, and no rounds to divide them by.
    """
    score = pl.col("score")
    verified = tables.scan("rounds").group_by("game", "player")
    written = tables.scan("written").filter("carried").drop_nulls("score")
    written_sums = written.group_by("game", "player").agg(
        written_rounds=pl.len(),
        written_rounds_won=WON_ROUND.sum(),
        written_outcomes=WON_ROUND.count(),
        written_round_points=score.sum(),
    )
    result_only = tables.scan("games").filter(pl.col("rounds_recorded") == 0, ~pl.col("verified"))
    result_totals = tables.scan("results").join(result_only, on="game", how="semi")
    sums = (
        verified.agg(rounds=pl.len(), rounds_won=WON_ROUND.sum(), points=score.sum()),
        written_sums,
        result_totals.select("game", "player", written_points="total"),
    )
    rows = tables.scan("results")
    for part in sums:
        rows = rows.join(part, on=["game", "player"], how="left")
    return rows.with_columns(written_points=pl.coalesce("written_round_points", "written_points"))


def pairings(tables: Tables) -> pl.LazyFrame:
    """A row for each player in each game, against each opponent."""
    results = tables.scan("results")
    others = results.select("game", opponent="player", opponent_place="final_place")
    return results.join(others, on="game").filter(pl.col("player") != pl.col("opponent"))


def scored_and_written(tables: Tables) -> pl.LazyFrame:
    """A row for each player in each round that counts, scored or only written (`IS_WRITTEN`)."""
    scored = tables.scan("rounds").with_columns(
        pl.lit(False).alias(_IS_WRITTEN),
        (pl.col("score_before") + pl.col("score")).alias(_TOTAL_AFTER),
    )
    written = tables.scan("written").filter("carried").rename({"total_after": _TOTAL_AFTER})
    written = written.select(*PLAYER_ROUND, "seat", "score", "bet", "won_round", _TOTAL_AFTER)
    return pl.concat(
        [scored, written.with_columns(pl.lit(True).alias(_IS_WRITTEN))], how="diagonal"
    )


def known_hands(tables: Tables) -> pl.LazyFrame:
    """The known hands, each joined to its row of `rounds`.

    `strength_band` is left for `with_keys` to add, since it estimates those that lack suits.
    """
    hands = tables.scan("hands").drop_nulls("cards").drop("strength_band")
    rounds = tables.scan("rounds").drop("written_score")  # it would hide a tag of that name
    return hands.join(rounds, on=PLAYER_ROUND)


def bombs_played(tables: Tables) -> pl.LazyFrame:
    """The bombs played, with their timing (`moment`) and their trick's points and receiver."""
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
