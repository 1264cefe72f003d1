"""The phrases that reports share, and the test of when they may say "clearly"."""

from collections.abc import Mapping
from typing import Any

import polars as pl

from haggis_replay.analysis.tables.tables import Tables
from haggis_replay.words import count, listing, table_size

INTERVALS_NOTE = "Brackets and whiskers are 95% intervals. A dash means unknown."
FIELD_NOTE = "The field is every other player."
NO_WINNER = "No game has a winner."
_MOST_NAMED = 4


def player_counts(tables: Tables) -> list[int]:
    """The sizes of table that the games have, in order."""
    return tables.games["player_count"].unique().sort().to_list()


def with_table_size(title: str, tables: Tables) -> str:
    """The title, followed by the sizes of table that the games have."""
    return f"{title}, {table_size(*player_counts(tables))}"


def describe_wins(record: Mapping[str, Any]) -> str:
    """A row of the standings, in words.

    >>> describe_wins({"games": 4, "decided": 3, "games_won": 2})
    '2 wins in 3 games, and 1 more with no winner'
    """
    if not record["decided"]:
        return f"{count(record['games'], 'game')}, none with a winner"
    words = f"{count(record['games_won'], 'win')} in {count(record['decided'], 'game')}"
    undecided = record["games"] - record["decided"]
    return f"{words}, and {undecided:,} more with no winner" if undecided else words


def some_of(names: list[str]) -> str:
    """The names as a phrase, with only the first few of a long list.

    >>> some_of([*"ABCDE"]), some_of([*"ABCDEF"])
    ('A, B, C, D and E', 'A, B, C, D and 2 others')
    """
    if len(names) > _MOST_NAMED + 1:
        names = [*names[:_MOST_NAMED], count(len(names) - _MOST_NAMED, "other")]
    return listing(names)


def sentence(text: str) -> str:
    """The text with a capital letter and a full stop."""
    return f"{text[0].upper()}{text[1:]}."


def is_clearly_above(one: pl.DataFrame, others: pl.DataFrame, column: str) -> bool:
    """Whether the interval in `one`'s first row lies above every interval in `others`."""
    low, highs = one[f"{column}_low"][0], others[f"{column}_high"]
    return low is not None and not highs.has_nulls() and bool((highs < low).all())


def date_range(tables: Tables) -> str:
    """The games' first and last dates in words, or "" if none has a date."""
    dates = tables.games["date"].drop_nulls().sort()
    return " to ".join(dict.fromkeys(map(str, [*dates.head(1), *dates.tail(1)])))
