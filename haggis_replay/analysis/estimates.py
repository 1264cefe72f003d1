"""Rates and means with their 95% intervals, as Polars expressions."""

from collections.abc import Sequence
from math import inf

import polars as pl

from haggis_replay.intervals import student_t

Z = 1.959964
_NO_SPREAD = 1e-6


def rate(name: str, hits: str | pl.Expr, trials: str | pl.Expr) -> list[pl.Expr]:
    """A rate with Wilson's interval, from two columns of counts. No trials give nulls."""
    hits, trials = (pl.col(c) if isinstance(c, str) else c for c in (hits, trials))
    n = pl.when(trials > 0).then(trials.cast(pl.Float64))
    centre = (hits + Z**2 / 2) / (n + Z**2)
    reach = Z * (hits * (n - hits) / n + Z**2 / 4).sqrt() / (n + Z**2)
    low = pl.when(hits == 0).then(n * 0).otherwise(centre - reach)
    high = pl.when(hits == n).then(1.0).otherwise(centre + reach)
    return [(hits / n).alias(name), low.alias(f"{name}_low"), high.alias(f"{name}_high")]


def per_game(rows: pl.LazyFrame, keys: Sequence[str], /, **amounts: pl.Expr) -> pl.LazyFrame:
    """Sum within each game, ready for `ratio`."""
    sums = {name: known_sum(amount.cast(pl.Float64)) for name, amount in amounts.items()}
    return rows.group_by(*dict.fromkeys([*keys, "game"])).agg(**sums).sort("game")


def total(name: str) -> pl.Expr:
    return pl.col(name).sum().cast(pl.Int64)


def known_total(name: str) -> pl.Expr:
    return known_sum(pl.col(name)).cast(pl.Int64).alias(name)


def known_sum(values: pl.Expr) -> pl.Expr:
    """Null, and not 0, where no value is known."""
    return pl.when(values.count() > 0).then(values.sum())


def ratio(
    name: str, top: str, bottom: str, lowest: float = -inf, highest: float = inf
) -> list[pl.Expr]:
    """Aggregates rows of `per_game` into top / bottom, and its interval.

    The rounds of a game share players and a score, so each game counts as one observation.
    Games that all agree, or fewer than three, say too little of the spread for an interval.
    """
    y, x = pl.col(top), pl.col(bottom)
    games = (x != 0).sum().cast(pl.Int64)
    value = y.sum() / x.sum()
    # The jackknife: how far the value moves when each game is left out. Points are skewed, and a
    # few games often miss the long tail, so the game that moves it most counts twice.
    squares = ((y - value * x) / (x.sum() - x)) ** 2
    error = ((squares.sum() + squares.max()) * (games - 1) / games).sqrt()
    is_given = (games > 2) & (error > _NO_SPREAD) & value.is_between(lowest, highest, "none")
    reach = pl.when(is_given).then(_student_t(games - 1) * error)
    # Above a floor the tail is on the high side, so that end is taken on a square-root scale.
    tail = reach**2 / (4 * (value - lowest))
    # Rounding hides the order in which a sum was taken, which varies with the batches.
    low, high = (value - reach).round(6), (value + reach + tail).round(6)
    return [
        pl.when(games > 0).then(value.round(10)).alias(name),
        low.clip(lowest).alias(f"{name}_low"),
        high.clip(None, highest).alias(f"{name}_high"),
    ]


def _student_t(freedom: pl.Expr) -> pl.Expr:
    def points(degrees: pl.Series) -> pl.Series:
        known = {n: student_t(0.975, n) for n in degrees.unique() if n > 0}
        return pl.Series(map(known.get, degrees), dtype=pl.Float64)

    return freedom.map_batches(points, pl.Float64, is_elementwise=True)
