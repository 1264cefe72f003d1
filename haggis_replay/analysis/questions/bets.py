"""Do bets succeed?"""

import polars as pl

from haggis_replay.analysis.estimates import known_sum, per_game, rate, ratio, total
from haggis_replay.analysis.grouping import HAND_COLUMNS, By, answer, keyed, keys_of
from haggis_replay.analysis.queries import BETS, IS_WRITTEN, WON, known_hands, scored_and_written
from haggis_replay.analysis.tables.tables import Tables, takes_tables
from haggis_replay.rules.rulesets import ALL_BETS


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


# FROM-DOCSTRING Do bets pay?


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


# FROM-DOCSTRING How many wins go without a bet?


@takes_tables
def unbet_wins(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """How many of the rounds that a player won had no bet of theirs on them."""
    keys = keys_of(by, "player")
    wins = keyed(tables, tables.scan("rounds").filter(WON), keys)
    counts = wins.group_by(keys).agg(rounds_won=pl.len(), unbet=(~BETS).sum())
    return answer(counts.with_columns(rate("rate", "unbet", "rounds_won")), keys)


# FROM-DOCSTRING Who bets more than their hands warrant, and who less?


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


# FROM-DOCSTRING Which hands go out first?


@takes_tables
def hand_strength(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """How often a hand of each strength goes out first. Unknown hands are left out."""
    keys = keys_of(by, "strength_band")
    hands = keyed(tables, known_hands(tables), keys).drop_nulls(HAND_COLUMNS & set(keys))
    counts = hands.group_by(keys).agg(hands=pl.len(), out_first=WON.sum())
    return answer(counts.with_columns(rate("rate", "out_first", "hands")), keys)


# FROM-DOCSTRING Who was dealt the high cards?


@takes_tables
def cards_dealt(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """The tens in a hand and the sum of its ranks, wilds aside. Unknown hands are left out."""
    keys = keys_of(by, "player")
    hands = keyed(tables, tables.scan("hands").drop_nulls("cards"), keys)
    games = per_game(
        hands,
        keys,
        hands=pl.col("cards").is_not_null(),
        tens_dealt=pl.col("tens"),
        ranks=pl.col("rank_sum"),
    )
    means = games.group_by(keys).agg(
        total("hands"),
        total("tens_dealt"),
        *ratio("tens_per_hand", "tens_dealt", "hands", 0),
        *ratio("mean_rank_sum", "ranks", "hands", 0),
    )
    return answer(means, keys)
