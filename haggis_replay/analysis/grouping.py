"""Grouping with `by=`: parses the keys, joins in their columns, and sorts the answer by them."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

import polars as pl

from haggis_replay.analysis.estimates import rate
from haggis_replay.analysis.tables.chances import CHANCE_BANDS, CHANCE_COLUMNS, with_every_band
from haggis_replay.analysis.tables.positions import POSITION_COLUMNS
from haggis_replay.analysis.tables.schema import (
    ANY_ODD_BOMB,
    BOMB_TYPES,
    COMBINATIONS,
    PLAYER_ROUND,
    POSITIONS,
    SCHEMAS,
    STRENGTH_BANDS,
    TURN,
    time_column,
)
from haggis_replay.analysis.tables.tables import Tables, metadata_of, with_chances
from haggis_replay.errors import HaggisError, brief, explained, unknown
from haggis_replay.rules.scoring import SOURCES

By: TypeAlias = str | pl.Expr | Sequence[str | pl.Expr] | None

HAND_COLUMNS = {*SCHEMAS["hands"], *CHANCE_COLUMNS} - {*PLAYER_ROUND}
BOMB_TIMINGS = ("early", "middle", "late")
WILD_FATES = ("bomb", "wild", "single", "caught")
PERIODS = ("date", "month", "year")
WRITTEN_SOURCES = {
    "written_going_out": "going_out",
    "written_cards": "card_points",
    "written_bets": "bet_points",
}
"""The column of `written` for each part of an itemised score."""
_JOINS = {
    "games": ["game"],
    "results": ["game", "player"],
    "rounds": PLAYER_ROUND,
    "hands": PLAYER_ROUND,
    POSITIONS: TURN,
}
_COLUMNS: dict[str, Iterable[str]] = {**SCHEMAS, "hands": HAND_COLUMNS, POSITIONS: POSITION_COLUMNS}
_DATE_FORMATS = {"month": "%Y-%m", "year": "%Y"}
_NATURAL_ORDERS: dict[str, Iterable[str]] = {
    "bomb": (ANY_ODD_BOMB, *BOMB_TYPES),
    "source": (*SOURCES, *WRITTEN_SOURCES),
    "combination": COMBINATIONS,
    "strength_band": STRENGTH_BANDS,
    "chance_band": CHANCE_BANDS,
    "score_position": ("behind", "level", "ahead"),
    "moment": BOMB_TIMINGS,
    "wild": "JQK",
    "fate": WILD_FATES,
}


class _ExpressionKey(str):
    """The name of a key that an expression computes. Questions use it as any column name."""

    expression: pl.Expr


def group_keys(by: By, *default: str) -> list[str]:
    """The column names that `by` asks for, without repeats, or the defaults if it has none."""
    if isinstance(by, str):
        by = by.split(",") if by else []
    given = by if isinstance(by, list | tuple) else [] if by is None else [by]
    keys = list(map(_key, given or default))
    computed: dict[str, pl.Expr] = {
        key: key.expression for key in keys if isinstance(key, _ExpressionKey)
    }
    for key in keys:
        if key in computed and getattr(key, "expression", None) is not computed[key]:
            raise HaggisError(f"two keys are named {key}: give each expression its own alias")
    return list(dict.fromkeys(keys))


def _key(given: object) -> str:
    if isinstance(given, str):
        return given if isinstance(given, _ExpressionKey) else given.strip()
    if not isinstance(given, pl.Expr):
        raise HaggisError(f"by takes names of columns or Polars expressions, not {brief(given)}")
    name = given.meta.output_name(raise_if_undetermined=False)
    if name is None or given.meta.has_multiple_outputs():
        raise HaggisError("an expression to group by must give one column")
    if given.meta.is_column():
        return name
    # If it kept the name of a column that it reads, it would overwrite that column.
    key = _ExpressionKey(f"{name}_group" if name in given.meta.root_names() else name)
    key.expression = given
    return key


def columns_read(keys: Iterable[str]) -> set[str]:
    """The columns that these keys are, or are computed from."""
    roots = (k.expression.meta.root_names() if isinstance(k, _ExpressionKey) else [k] for k in keys)
    return {column for columns in roots for column in columns}


def hand_measures(tables: Tables, columns: Iterable[str]) -> set[str]:
    """The measures of a hand among these columns, or else the usual one."""
    tags = metadata_of(tables).tags.values()
    return HAND_COLUMNS.intersection(columns).difference(tags) or {"strength_band"}


def tables_needed(by: By) -> list[str]:
    """The detail tables that grouping by these keys needs."""
    columns = columns_read(group_keys(by))
    return [table for table in ("hands", POSITIONS) if columns.intersection(_COLUMNS[table])]


def with_keys(tables: Tables | None, rows: pl.LazyFrame, keys: Sequence[str]) -> pl.LazyFrame:
    """The rows of the players in focus, with a column joined in for each key."""
    for key in keys:
        if isinstance(key, _ExpressionKey):
            rows = _with_computed(tables, rows, key)
        else:
            rows = _with_column(tables, rows, key)
    # A list of cards is grouped as text, which can be printed, plotted and saved as CSV.
    lists = [key for key in keys if rows.collect_schema()[key] == pl.List(pl.String)]
    rows = rows.with_columns(pl.col(key).list.join(" ") for key in lists)
    focus = metadata_of(tables).focus if tables else None
    return rows if focus is None else rows.filter(pl.col("player").is_in(focus))


def _with_computed(tables: Tables | None, rows: pl.LazyFrame, key: _ExpressionKey) -> pl.LazyFrame:
    for column in key.expression.meta.root_names():
        rows = _with_column(tables, rows, column)
    if key in rows.collect_schema():
        raise HaggisError(f"there is already a column {key}: give the expression another alias")
    with explained(f"cannot group by {key}"):
        return rows.with_columns(key.expression.alias(key)).collect().lazy()


def _with_column(tables: Tables | None, rows: pl.LazyFrame, key: str) -> pl.LazyFrame:
    """The rows with the key as a column, joined from the first table that has it."""
    own = rows.collect_schema().names()
    if key in own:
        return rows
    if tables is None:
        problem = unknown("column", key, own)
        raise HaggisError(problem, "Give tables= to group by a tag, month, opponent and the like.")
    tags = metadata_of(tables).tags
    if key == "opponent":
        return rows.join(_opponents(tables), on=["game", "player"])
    table_of = dict.fromkeys(_DATE_FORMATS, "games")
    for table, on in reversed(_JOINS.items()):
        if set(on) <= set(own):
            table_of |= dict.fromkeys(_COLUMNS[table], table)
    table_of |= dict.fromkeys([*tags.values(), time_column(tags)], "games")
    if key not in table_of:
        raise HaggisError(unknown("column or tag", key, [*own, *table_of, "opponent"]))
    on, column = _JOINS[table_of[key]], pl.col(key)
    if key in _DATE_FORMATS and key not in tags.values():
        column = pl.col("date").dt.strftime(_DATE_FORMATS[key]).alias(key)
    if key in CHANCE_COLUMNS and key not in tags.values():
        tables = with_chances(tables)
    source = tables.scan(table_of[key])
    if key == "strength_band":
        source = with_every_band(source, tables.scan("rounds"), tables.scan("games"))
    return rows.join(source.select(*on, column), on=on, how="left")


def _opponents(tables: Tables) -> pl.LazyFrame:
    """Each player's opponent in each two-player game."""
    pairs = tables.scan("results").filter(pl.len().over("game") == 2)
    return pairs.select("game", "player", opponent=pl.col("player").reverse().over("game"))


def collect_sorted(rows: pl.LazyFrame, keys: Sequence[str], *first_by: pl.Expr) -> pl.DataFrame:
    """The rows as an answer: collected, with signed counts, and sorted by `sort_by_keys`."""
    try:
        frame = rows.collect().with_columns(pl.col(pl.UInt32).cast(pl.Int64))
    except pl.exceptions.DuplicateError:
        raise HaggisError(
            f"cannot group by {', '.join(keys)}: the answer has a column of that name"
        ) from None
    return sort_by_keys(frame, keys, *first_by)


def sort_by_keys(frame: pl.DataFrame, keys: Sequence[str], *first_by: pl.Expr) -> pl.DataFrame:
    """The frame sorted by `first_by` and then by the keys, each in its natural order."""
    order = [part for key in keys for part in _order(key, frame.schema[key])]
    return frame.sort(*first_by, *order, nulls_last=True, maintain_order=True) if keys else frame


def _order(key: str, dtype: pl.DataType) -> list[pl.Expr]:
    column = pl.col(key)
    if dtype != pl.String:
        return [column]
    if key in _NATURAL_ORDERS:
        places = {value: place for place, value in enumerate(_NATURAL_ORDERS[key])}
        return [column.replace_strict(places, default=None, return_dtype=pl.Int8), column]
    return [column.cast(pl.Float64, strict=False), column.str.to_lowercase(), column]


def breakdown(
    tables: Tables, rows: pl.LazyFrame, groups: list[str], part: str, counted: str
) -> pl.DataFrame:
    """An answer that counts each group's rows by the values of `part`, with each one's share."""
    groups = [key for key in groups if key != part]
    keys, whole = [*groups, part], pl.col(counted).sum()
    counts = with_keys(tables, rows, keys).group_by(keys).agg(pl.len().alias(counted))
    counts = counts.with_columns(out_of=whole.over(groups) if groups else whole)
    return collect_sorted(counts.with_columns(rate("share", counted, "out_of")), keys)
