"""Rates and means with their 95% intervals, as Polars expressions."""

from collections.abc import Sequence

import polars as pl

Z = 1.959964
_STUDENT_T = {1: 12.706, 2: 4.303, 3: 3.182, 4: 2.776, 5: 2.571, 6: 2.447, 7: 2.365}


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
    name: str, top: str, bottom: str, lowest: float | None = None, highest: float | None = None
) -> list[pl.Expr]:
    """Aggregates rows of `per_game` into top / bottom, and its interval.

    The rounds of a game share players and a score, so each game counts as one observation.
    """
    y, x = pl.col(top), pl.col(bottom)
    games = (x != 0).sum().cast(pl.Int64)
    value = y.sum() / x.sum()
    squares = (y * y).sum() - 2 * value * (x * y).sum() + value**2 * (x * x).sum()
    error = (squares.clip(0) * games / (games - 1)).sqrt() / x.sum()
    reach = pl.when(games > 1).then(_student_t(games - 1) * error)
    # Rounding hides the order in which a sum was taken, which varies with the batches.
    low, high = ((value + side * reach).round(6) for side in (-1, 1))
    return [
        pl.when(games > 0).then(value.round(10)).alias(name),
        (low if lowest is None else low.clip(lowest)).alias(f"{name}_low"),
        (high if highest is None else high.clip(None, highest)).alias(f"{name}_high"),
    ]


def _student_t(freedom: pl.Expr) -> pl.Expr:
    """The 97.5% point, to three figures."""
    estimate = Z + 2.372 / freedom + 3.1 / freedom**2
    for degrees, exact in _STUDENT_T.items():
        estimate = pl.when(freedom == degrees).then(exact).otherwise(estimate)
    return estimate
