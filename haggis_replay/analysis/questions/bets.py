"""Do bets succeed, and do they pay?"""

import polars as pl

from haggis_replay.analysis.estimates import per_game, rate, ratio, total
from haggis_replay.analysis.groups import PLAYER_ROUND, By, answer, keyed, keys_of
from haggis_replay.analysis.tables.tables import Tables

_BETS = pl.col("bet") > 0
_WON = pl.col("won_round")


def bet_success(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """How often a bet is won, by player and size."""
    keys = keys_of(by, "player", "bet")
    bets = keyed(tables, tables.scan("rounds").filter(_BETS), keys)
    counts = bets.group_by(keys).agg(made=pl.len(), won=_WON.sum())
    return answer(counts.with_columns(rate("rate", "won", "made")), keys)


def bet_value(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """What betting gained against the mean opponent, beside the success rate that breaks even."""
    keys = keys_of(by, "player")
    bets = keyed(tables, tables.scan("rounds").filter(_BETS), keys)
    games = per_game(
        bets,
        keys,
        made=_BETS,
        won=_WON,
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
        *ratio("per_bet", "gained", "made"),
    )
    return answer(values, keys)


def unbet_wins(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """How many of the rounds that a player won had no bet of theirs on them."""
    keys = keys_of(by, "player")
    wins = keyed(tables, tables.scan("rounds").filter(_WON), keys)
    counts = wins.group_by(keys).agg(rounds_won=pl.len(), unbet=(~_BETS).sum())
    return answer(counts.with_columns(rate("rate", "unbet", "rounds_won")), keys)


def hand_strength(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """How often a hand of each strength goes out first. Unknown hands are left out."""
    keys = keys_of(by, "strength_band")
    hands = keyed(tables, _known_hands(tables), keys)
    counts = hands.group_by(keys).agg(hands=pl.len(), out_first=_WON.sum())
    return answer(counts.with_columns(rate("rate", "out_first", "hands")), keys)


def bet_calibration(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """Who bets more or less often than all the players do on hands of the same strength."""
    tables, keys = tables._against_the_field(), keys_of(by, "player")
    hands = _known_hands(tables).join(tables.scan("games").select("game", "player_count"), "game")
    hands = hands.with_columns(usual=_BETS.mean().over("strength", "player_count"))
    games = per_game(
        keyed(tables, hands, keys),
        keys,
        hands=pl.col("strength").is_not_null(),
        made=_BETS,
        usual=pl.col("usual"),
        beyond=_BETS - pl.col("usual"),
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


def _known_hands(tables: Tables) -> pl.LazyFrame:
    hands = tables.scan("hands").drop_nulls("cards")
    return hands.join(tables.scan("rounds"), on=PLAYER_ROUND)
