"""Lets a question be grouped by any column that its rows can reach."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

import polars as pl

from haggis_replay.analysis.tables.columns import COMBINATIONS, SCHEMAS, STRENGTH_BANDS
from haggis_replay.analysis.tables.tables import Tables
from haggis_replay.errors import HaggisError, unknown
from haggis_replay.rules.combinations import BOMB_NAMES
from haggis_replay.rules.scoring import SOURCES

By: TypeAlias = str | Sequence[str] | None

PLAYER_ROUND = ["game", "round", "player"]
MOMENTS = ("early", "middle", "late")
FATES = ("bomb", "wild", "single", "caught")
_JOINS = {
    "games": ["game"],
    "results": ["game", "player"],
    "rounds": PLAYER_ROUND,
    "hands": PLAYER_ROUND,
}
_PERIODS = {"month": "%Y-%m", "year": "%Y"}
_NATURAL_ORDERS: dict[str, Iterable[str]] = {
    "bomb": BOMB_NAMES,
    "source": SOURCES,
    "combination": COMBINATIONS,
    "strength_band": STRENGTH_BANDS,
    "score_position": ("behind", "level", "ahead"),
    "moment": MOMENTS,
    "wild": "JQK",
    "fate": FATES,
}


def keys_of(by: By, *default: str) -> list[str]:
    given = by.split(",") if by and isinstance(by, str) else by
    return list(dict.fromkeys(key.strip() for key in given or default))


def tables_for(by: By) -> list[str]:
    """The tables that these keys need, of those that are made only when asked for."""
    return ["hands"] if set(keys_of(by)) & (SCHEMAS["hands"].keys() - {*PLAYER_ROUND}) else []


def keyed(tables: Tables, rows: pl.LazyFrame, keys: Sequence[str]) -> pl.LazyFrame:
    """The rows of the players in focus, with every key as a column."""
    own = rows.collect_schema().names()
    homes = dict.fromkeys([*_PERIODS, *tables._tags.values()], "games") | {
        column: table
        for table, on in reversed(_JOINS.items())
        if set(on) <= set(own)
        for column in SCHEMAS[table]
    }
    for key in keys:
        if key in own:
            continue
        if key not in homes:
            raise HaggisError(unknown("column or tag", key, [*own, *homes]))
        on, column = _JOINS[homes[key]], pl.col(key)
        if key in _PERIODS and key not in tables._tags.values():
            column = pl.col("date").dt.strftime(_PERIODS[key]).alias(key)
        rows = rows.join(tables.scan(homes[key]).select(*on, column), on=on, how="left")
    return rows if tables._focus is None else rows.filter(pl.col("player").is_in(tables._focus))


def answer(rows: pl.LazyFrame, keys: Sequence[str], *first_by: pl.Expr) -> pl.DataFrame:
    """Collect the rows, in the natural order of their keys."""
    try:
        frame = rows.collect().with_columns(pl.col(pl.UInt32).cast(pl.Int64))
    except pl.exceptions.DuplicateError:
        raise HaggisError(
            f"cannot group by {', '.join(keys)}: the answer has a column of that name"
        ) from None
    return in_order(frame, keys, *first_by)


def in_order(frame: pl.DataFrame, keys: Sequence[str], *first_by: pl.Expr) -> pl.DataFrame:
    order = [part for key in keys for part in _order(key, frame.schema[key])]
    return frame.sort(*first_by, *order, nulls_last=True) if keys else frame


def _order(key: str, dtype: pl.DataType) -> list[pl.Expr]:
    column = pl.col(key)
    if dtype != pl.String:
        return [column]
    if key in _NATURAL_ORDERS:
        places = {value: place for place, value in enumerate(_NATURAL_ORDERS[key])}
        return [column.replace_strict(places, default=None, return_dtype=pl.Int8), column]
    return [column.cast(pl.Float64, strict=False), column.str.to_lowercase(), column]
