"""`compare`: whether one player is better than another."""

from math import exp, fsum, lgamma, log
from typing import Any

import polars as pl

from haggis_replay.analysis.estimates import known_total, per_game, rate, ratio, total
from haggis_replay.analysis.grouping import By, collect_sorted, group_keys, with_keys
from haggis_replay.analysis.queries import IS_WRITTEN, pairings, scored_and_written
from haggis_replay.analysis.tables.tables import Tables, metadata_of, takes_tables, with_focus
from haggis_replay.analysis.topics import Chart
from haggis_replay.errors import HaggisError, unknown
from haggis_replay.logs.notation import name_key
from haggis_replay.words import count

CHART = Chart("rate", "first player finished ahead", count="games", first="games", reference=0.5)
_SIGNIFICANT = 0.05


@takes_tables
def compare(tables: Tables, a: str, b: str, *, by: By = None) -> pl.DataFrame:
    """Two players' results in the games that they shared: overall, then by who led first.

    `rate` is how often `a` finished ahead, and `margin` is `a`'s points per round less `b`'s.
    `better` names a player if the sign test's `p_value` is below 5%. Scores that could not be
    verified are in the columns that start with `written_`.

    Args:
        tables: The tables from `load`.
        a: A player's name.
        b: Another player's name.
        by: Columns, tags or Polars expressions to split by, instead of who led first.

    Example:
        >>> tables = hr.load("sample_logs/two_players.json")
        >>> hr.compare(tables, "North", "East").select("split", "ahead", "behind", "better").row(0)
        ('all', 1, 0, None)
    """
    a, b = (_player_named(tables, name) for name in (a, b))
    if a == b:
        raise HaggisError(f"compare two different players, not {a} with {b}")
    keys = group_keys(by, "first_leader")
    shared = pairings(tables).filter(player=pl.lit(a), opponent=pl.lit(b))
    games = with_keys(with_focus(tables, None), shared, keys).select(
        "game",
        split=_split_label(keys) if group_keys(by) else _leader_label(a, b),
        ahead=pl.col("final_place") < pl.col("opponent_place"),
        behind=pl.col("final_place") > pl.col("opponent_place"),
    )
    games = games.join(_points(tables, a, b), on="game", how="left")
    both = pl.concat([games.with_columns(split=pl.lit("all")), games])
    splits = both.group_by("split").agg(
        pl.len().alias("games"),
        total("ahead"),
        total("behind"),
        *rate("rate", total("ahead"), total("ahead") + total("behind")),
        total("rounds"),
        *_per_round(""),
        known_total("written_rounds"),
        *_per_round("written_"),
    )
    frame = collect_sorted(splits, ["split"], pl.col("split") != "all")
    p_value = pl.Series(map(sign_test, frame["ahead"], frame["behind"]), dtype=pl.Float64)
    winner = pl.when(pl.col("ahead") > pl.col("behind")).then(pl.lit(a)).otherwise(pl.lit(b))
    written = pl.selectors.starts_with("written_")
    better = pl.when(p_value < _SIGNIFICANT).then(winner).alias("better")
    return frame.select(~written, better, p_value.alias("p_value"), written)


def sign_test(wins: int, losses: int) -> float | None:
    """The exact two-sided p-value of these wins and losses between equal players.

    >>> round(sign_test(13, 4), 3)
    0.049
    """
    if not (games := wins + losses):
        return None
    whole = lgamma(games + 1) - games * log(2)
    tail = (
        exp(whole - lgamma(k + 1) - lgamma(games - k + 1)) for k in range(min(wins, losses) + 1)
    )
    return min(1.0, round(2 * fsum(tail), 12))


def describe_comparison(comparison: pl.DataFrame, a: str, b: str) -> str:
    """What the result of `compare` shows, in up to three sentences."""
    if comparison.is_empty():
        return f"{a} and {b} have not met in these games."
    row = comparison.row(0, named=True)
    sentences = [_describe_wins(row, a, b)]
    for prefix, suffix in (("", ""), ("written_", " as written")):
        low, high = row[f"{prefix}margin_low"], row[f"{prefix}margin_high"]
        if row[f"{prefix}margin"] is None:
            continue
        if low is None:
            sentences.append(f"There is too little to compare points a round{suffix}.")
        elif low <= 0 <= high:
            sentences.append(f"Points a round{suffix} show no clear difference.")
        else:
            sentences.append(f"{a if low > 0 else b} scores clearly more a round{suffix}.")
    return " ".join(sentences)


def _player_named(tables: Tables, name: str) -> str:
    """The tables' spelling of a player's name. An unknown name is an error."""
    names = tables.results["player"].unique().sort().to_list()
    known = {name_key(old): new for old, new in metadata_of(tables).new_names.items()}
    known |= {name_key(player): player for player in names}
    if not isinstance(name, str) or (names and name_key(name) not in known):
        raise HaggisError(unknown("player", name, names))
    return known.get(name_key(name), name)


def _describe_wins(row: dict[str, Any], a: str, b: str) -> str:
    if row["p_value"] is None:
        return "Neither finished ahead of the other in any game."
    ahead = count(row["ahead"], "game")
    record = f"{a} finished ahead of {b} in {ahead}, and behind in {row['behind']:,}"
    if row["better"]:
        return f"{record}: {row['better']} is better, beyond what chance gives."
    return f"{record}: that is within what chance gives."


def _split_label(keys: list[str]) -> pl.Expr:
    values = {key: pl.col(key).cast(pl.String).fill_null("unknown") for key in keys}
    return pl.concat_str(
        [pl.lit(f"{key}: ") + value for key, value in values.items()], separator=", "
    )


def _leader_label(a: str, b: str) -> pl.Expr:
    leader = pl.col("first_leader")
    named = pl.when(leader.is_in([a, b])).then(leader).otherwise(pl.lit("another"))
    return pl.when(leader.is_null()).then(pl.lit("lead unknown")).otherwise(named + " led first")


def _points(tables: Tables, a: str, b: str) -> pl.LazyFrame:
    """For each game, its rounds and the two players' points in them, verified and written."""
    rounds = scored_and_written(tables).select("game", "round", "player", "score", IS_WRITTEN)
    own = (rounds.filter(player=pl.lit(name)).drop_nulls("score") for name in (a, b))
    paired = next(own).join(next(own).select("game", "round", b="score"), on=["game", "round"])
    amounts = {"rounds": pl.col("b").is_not_null(), "a": pl.col("score"), "b": pl.col("b")}
    amounts["difference"] = pl.col("score") - pl.col("b")
    verified = {name: amount.filter(~IS_WRITTEN) for name, amount in amounts.items()}
    written = {f"written_{name}": amount.filter(IS_WRITTEN) for name, amount in amounts.items()}
    return per_game(paired, [], **verified, **written)


def _per_round(prefix: str) -> list[pl.Expr]:
    return [
        *ratio(f"{prefix}a_per_round", f"{prefix}a", f"{prefix}rounds", 0),
        *ratio(f"{prefix}b_per_round", f"{prefix}b", f"{prefix}rounds", 0),
        *ratio(f"{prefix}margin", f"{prefix}difference", f"{prefix}rounds"),
    ]
