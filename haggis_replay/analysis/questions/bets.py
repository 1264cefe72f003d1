"""Questions on bets, and on the hands that players bet with."""

import polars as pl

from haggis_replay.analysis.caveats import question
from haggis_replay.analysis.estimates import known_sum, per_game, rate, ratio, total
from haggis_replay.analysis.grouping import (
    HAND_COLUMNS,
    By,
    collect_sorted,
    columns_read,
    group_keys,
    hand_measures,
    with_keys,
)
from haggis_replay.analysis.queries import (
    HAS_BET,
    IS_WRITTEN,
    WON_ROUND,
    known_hands,
    scored_and_written,
)
from haggis_replay.analysis.tables.tables import Tables, with_field, with_focus
from haggis_replay.rules.rulesets import ALL_BETS

_EXACT = "exact strength"
_CHANCE_STEP = (pl.col("out_first_chance") * 20).floor()


@question
def bet_success(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """How often bets were won.

    Bets from score sheets are in the columns that start with `written_`.

    Args:
        tables: The tables from `load`.
        by: Columns, tags or Polars expressions to group by. Default: `player` and `bet`.

    Example:
        >>> tables = hr.load("sample_logs/league/2026-01.jsonl")
        >>> hr.bet_success(tables).select("player", "bet", "made", "won").row(0)
        ('bomber', 15, 6, 1)
    """
    keys = group_keys(by, "player", "bet")
    bets = with_keys(
        tables, scored_and_written(tables).filter(HAS_BET).drop_nulls("won_round"), keys
    )
    counts = bets.group_by(keys).agg(
        made=(~IS_WRITTEN).sum(),
        won=WON_ROUND.filter(~IS_WRITTEN).sum(),
        written_made=known_sum(IS_WRITTEN.filter(IS_WRITTEN)),
        written_won=known_sum(WON_ROUND.filter(IS_WRITTEN)),
    )
    verified = [pl.col("made", "won"), *rate("rate", "won", "made")]
    written = [
        pl.col("written_made", "written_won"),
        *rate("written_rate", "written_won", "written_made"),
    ]
    return collect_sorted(counts.select(*keys, *verified, *written), keys)


@question
def bet_value(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """The points that bets gained on the mean opponent, and the success rate that breaks even.

    Args:
        tables: The tables from `load`.
        by: Columns, tags or Polars expressions to group by. Default: `player`.

    Example:
        >>> tables = hr.load("sample_logs/league/2026-01.jsonl")
        >>> hr.bet_value(tables).select("player", "made", "gained").row(0)
        ('bomber', 23, 22.5)
    """
    keys = group_keys(by, "player")
    bets = with_keys(tables, tables.scan("rounds").filter(HAS_BET), keys)
    games = per_game(
        bets,
        keys,
        made=HAS_BET,
        won=WON_ROUND,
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
    return collect_sorted(values, keys)


@question
def unbet_wins(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """How many of the rounds that each player won, they had not bet on.

    Args:
        tables: The tables from `load`.
        by: Columns, tags or Polars expressions to group by. Default: `player`.

    Example:
        >>> tables = hr.load("sample_logs/two_players.json")
        >>> hr.unbet_wins(tables).select("player", "rounds_won", "unbet").row(0)
        ('East', 2, 1)
    """
    keys = group_keys(by, "player")
    wins = with_keys(tables, tables.scan("rounds").filter(WON_ROUND), keys)
    counts = wins.group_by(keys).agg(rounds_won=pl.len(), unbet=(~HAS_BET).sum())
    return collect_sorted(counts.with_columns(rate("rate", "unbet", "rounds_won")), keys)


@question
def bet_calibration(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """Who bets more or less often than all players together do on hands of the same strength.

    If `by` has another measure of the hand, such as `chance_band`, hands are compared by that.

    Args:
        tables: The tables from `load`.
        by: Columns, tags or Polars expressions to group by. Default: `player`.

    Example:
        >>> tables = hr.load("sample_logs/two_players.json")
        >>> hr.bet_calibration(tables).select("player", "hands", "made", "verdict").row(0)
        ('East', 6, 2, 'unclear')
    """
    tables, keys = with_field(tables), group_keys(by, "player")
    games = per_game(
        with_keys(tables, _with_usual_rate(tables, keys), keys),
        keys,
        hands=pl.col("cards").is_not_null(),
        made=HAS_BET,
        usual=pl.col("usual"),
        beyond=HAS_BET - pl.col("usual"),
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
    return collect_sorted(rates.with_columns(verdict=verdict), keys)


def _with_usual_rate(tables: Tables, keys: list[str]) -> pl.LazyFrame:
    """The measured hands, each with the share of like hands that all players bet on (`usual`)."""
    measures = sorted(hand_measures(tables, columns_read(keys)))
    everyone, on = with_focus(tables, None), [*measures, "player_count"]
    hands = with_keys(everyone, known_hands(tables), on).drop_nulls(measures)
    alike = [_CHANCE_STEP if name == "out_first_chance" else pl.col(name) for name in on]
    if "strength_band" in measures:
        # Strength is finer than its band, but would set the hands without suits apart.
        strength = pl.col("strength")
        hands = hands.with_columns(pl.when(~strength.has_nulls()).then(strength).alias(_EXACT))
        alike.append(pl.col(_EXACT))
    return hands.with_columns(usual=HAS_BET.mean().over(alike))


@question
def hand_strength(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """How often hands of each strength went out first. Unknown hands are left out.

    Args:
        tables: The tables from `load`.
        by: Columns, tags or Polars expressions to group by. Default: `strength_band`.

    Example:
        >>> tables = hr.load("sample_logs/two_players.json")
        >>> hr.hand_strength(tables).select("strength_band", "hands", "out_first").row(0)
        ('very weak', 1, 1)
    """
    keys = group_keys(by, "strength_band")
    hands = with_keys(tables, known_hands(tables), keys).drop_nulls(HAND_COLUMNS & set(keys))
    counts = hands.group_by(keys).agg(hands=pl.len(), out_first=WON_ROUND.sum())
    return collect_sorted(counts.with_columns(rate("rate", "out_first", "hands")), keys)


@question
def cards_dealt(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """The tens dealt, and the sum of a hand's ranks without wilds. Unknown hands are left out.

    Args:
        tables: The tables from `load`.
        by: Columns, tags or Polars expressions to group by. Default: `player`.

    Example:
        >>> tables = hr.load("sample_logs/two_players.json")
        >>> hr.cards_dealt(tables).select("player", "hands", "tens_dealt").row(0)
        ('East', 6, 9)
    """
    keys = group_keys(by, "player")
    hands = with_keys(tables, known_hands(tables), keys)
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
    return collect_sorted(means, keys)
