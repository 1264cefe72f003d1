"""Rates and means with their 95% intervals, as Polars expressions."""

from collections.abc import Sequence
from math import inf

import polars as pl

from haggis_replay.intervals import student_t

Z = 1.959964
_NO_SPREAD = 1e-6


def rate(name: str, hits: str | pl.Expr, trials: str | pl.Expr) -> list[pl.Expr]:
    """A rate and its Wilson interval, from two columns of counts. All are null with no trials."""
    hits, trials = (pl.col(c) if isinstance(c, str) else c for c in (hits, trials))
    n = pl.when(trials > 0).then(trials.cast(pl.Float64))
    centre = (hits + Z**2 / 2) / (n + Z**2)
    half_width = Z * (hits * (n - hits) / n + Z**2 / 4).sqrt() / (n + Z**2)
    low = pl.when(hits == 0).then(n * 0).otherwise(centre - half_width)
    high = pl.when(hits == n).then(1.0).otherwise(centre + half_width)
    return [(hits / n).alias(name), low.alias(f"{name}_low"), high.alias(f"{name}_high")]


def per_game(rows: pl.LazyFrame, keys: Sequence[str], /, **amounts: pl.Expr) -> pl.LazyFrame:
    """The amounts summed within each game and group, as `ratio` needs them."""
    sums = {name: known_sum(amount.cast(pl.Float64)) for name, amount in amounts.items()}
    return rows.group_by(*dict.fromkeys([*keys, "game"])).agg(**sums).sort("game")


def total(name: str) -> pl.Expr:
    """A column's sum as an integer, which is 0 if no value is known."""
    return pl.col(name).sum().cast(pl.Int64)


def known_total(name: str) -> pl.Expr:
    """A column's sum as an integer, which is null if no value is known."""
    return known_sum(pl.col(name)).cast(pl.Int64).alias(name)


def known_sum(values: pl.Expr) -> pl.Expr:
    """The sum of the values, which is null if none is known."""
    return pl.when(values.count() > 0).then(values.sum())


def ratio(
    name: str, top: str, bottom: str, lowest: float = -inf, highest: float = inf
) -> list[pl.Expr]:
    """Aggregations of `per_game` rows that give sum(top) / sum(bottom) and its interval.

    The rounds of a game share players and a score, so each game counts as one observation. There
    is no interval with fewer than three games, or if all games agree. `lowest` and `highest` are
    the limits of the ratio.
    """
    y, x = pl.col(top), pl.col(bottom)
    games = (x != 0).sum().cast(pl.Int64)
    value = y.sum() / x.sum()
    # The jackknife: how far the value moves when each game is left out. Points are skewed, and a
    # few games often miss the long tail, so the game that moves it most counts twice.
    squares = ((y - value * x) / (x.sum() - x)) ** 2
    error = ((squares.sum() + squares.max()) * (games - 1) / games).sqrt()
    is_given = (games > 2) & (error > _NO_SPREAD) & value.is_between(lowest, highest, "none")
    half_width = pl.when(is_given).then(_student_t(games - 1) * error)
    # A figure with a lower limit is skewed upwards, so the high end uses a square-root scale.
    tail = half_width**2 / (4 * (value - lowest))
    # Rounding makes the result independent of the order of summing, which varies with batching.
    low, high = (value - half_width).round(6), (value + half_width + tail).round(6)
    return [
        pl.when(games > 0).then(value.round(10)).alias(name),
        low.clip(lowest).alias(f"{name}_low"),
        high.clip(None, highest).alias(f"{name}_high"),
    ]


def _student_t(freedom: pl.Expr) -> pl.Expr:
    def points(degrees: pl.Series) -> pl.Series:
        # Polars 2.0 can pass nulls here, although a count is never null.
        known = {n: student_t(0.975, n) for n in degrees.drop_nulls().unique() if n > 0}
        return pl.Series(map(known.get, degrees), dtype=pl.Float64)

    return freedom.map_batches(points, pl.Float64, is_elementwise=True)
