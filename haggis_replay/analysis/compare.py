"""Is one player really better than another?"""

from math import exp, fsum, lgamma, log
from typing import Any

import polars as pl

from haggis_replay.analysis.estimates import known_total, per_game, rate, ratio, total
from haggis_replay.analysis.grouping import By, answer, keyed, keys_of
from haggis_replay.analysis.queries import IS_WRITTEN, meetings, scored_and_written
from haggis_replay.analysis.tables.tables import Tables, takes_tables
from haggis_replay.analysis.topics import Chart
from haggis_replay.errors import HaggisError, unknown
from haggis_replay.logs.notation import name_key
from haggis_replay.words import count

CHART = Chart("rate", "first player finished ahead", count="games", first="games", reference=0.5)
_SIGNIFICANT = 0.05


@takes_tables
def compare(tables: Tables, a: str, b: str, *, by: By = None) -> pl.DataFrame:
    """Whether A is better than B, in the games that they shared: in all, then by who led first.

    `rate` is how often A finished ahead, and `margin` is A's points a round less B's.
    Unverified scores have their own columns.
    """
    a, b = (player_named(tables, name) for name in (a, b))
    if a == b:
        raise HaggisError(f"compare two different players, not {a} with {b}")
    keys = keys_of(by, "first_leader")
    shared = meetings(tables).filter(player=pl.lit(a), opponent=pl.lit(b))
    games = keyed(tables._unfocused(), shared, keys).select(
        "game",
        split=_split(keys) if keys_of(by) else _who_led(a, b),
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
    frame = answer(splits, ["split"], pl.col("split") != "all")
    p_value = pl.Series(map(sign_test, frame["ahead"], frame["behind"]), dtype=pl.Float64)
    winner = pl.when(pl.col("ahead") > pl.col("behind")).then(pl.lit(a)).otherwise(pl.lit(b))
    written = pl.selectors.starts_with("written_")
    better = pl.when(p_value < _SIGNIFICANT).then(winner).alias("better")
    return frame.select(~written, better, p_value.alias("p_value"), written)


def sign_test(wins: int, losses: int) -> float | None:
    """The exact chance of a record at least so uneven, either way, between equals.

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


def verdict(comparison: pl.DataFrame, a: str, b: str) -> str:
    """What a comparison shows, in a sentence or three."""
    if comparison.is_empty():
        return f"{a} and {b} have not met in these games."
    row = comparison.row(0, named=True)
    sentences = [_by_games(row, a, b)]
    for kind, mark in (("", ""), ("written_", " as written")):
        low, high = row[f"{kind}margin_low"], row[f"{kind}margin_high"]
        if row[f"{kind}margin"] is None:
            continue
        if low is None:
            sentences.append(f"There is too little to compare points a round{mark}.")
        elif low <= 0 <= high:
            sentences.append(f"Points a round{mark} show no clear difference.")
        else:
            sentences.append(f"{a if low > 0 else b} scores clearly more a round{mark}.")
    return " ".join(sentences)


def player_named(tables: Tables, name: str) -> str:
    names = tables.results["player"].unique().sort().to_list()
    known = {name_key(old): new for old, new in tables._new_names.items()}
    known |= {name_key(player): player for player in names}
    if not isinstance(name, str) or (names and name_key(name) not in known):
        raise HaggisError(unknown("player", name, names))
    return known.get(name_key(name), name)


def _by_games(row: dict[str, Any], a: str, b: str) -> str:
    if row["p_value"] is None:
        return "Neither finished ahead of the other in any game."
    ahead = count(row["ahead"], "game")
    record = f"{a} finished ahead of {b} in {ahead}, and behind in {row['behind']:,}"
    if row["better"]:
        return f"{record}: {row['better']} is better, beyond what chance gives."
    return f"{record}: that is within what chance gives."


def _split(keys: list[str]) -> pl.Expr:
    values = {key: pl.col(key).cast(pl.String).fill_null("unknown") for key in keys}
    return pl.concat_str(
        [pl.lit(f"{key}: ") + value for key, value in values.items()], separator=", "
    )


def _who_led(a: str, b: str) -> pl.Expr:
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


def _per_round(kind: str) -> list[pl.Expr]:
    return [
        *ratio(f"{kind}a_per_round", f"{kind}a", f"{kind}rounds", 0),
        *ratio(f"{kind}b_per_round", f"{kind}b", f"{kind}rounds", 0),
        *ratio(f"{kind}margin", f"{kind}difference", f"{kind}rounds"),
    ]
