"""Words that the reports share."""

from collections.abc import Mapping
from typing import Any

import polars as pl

from haggis_replay.analysis.tables.tables import Tables
from haggis_replay.views.reports.blocks import Terms, Words
from haggis_replay.words import count, listing

INTERVALS = Words("Brackets and whiskers are 95% intervals. A dash means unknown.", "soft")
SIX_SOURCES = Terms(
    {
        "going out": "points for the cards that an opponent was caught with",
        "tricks": "card points in the tricks won without a bomb",
        "bomb gifts": "card points in tricks that an opponent won with a bomb, and handed over",
        "leftovers": "card points left in hands and in the haggis, if the rules count them",
        "bet won": "the player's own bet, for going out first",
        "lost bets": "opponents' bets that failed",
    }
)
WRITTEN_SOURCES = Terms(
    {
        "going out": SIX_SOURCES.meanings["going out"],
        "cards": "card points, however they were taken",
        "bets": "the player's own bet if it was won, and opponents' bets that failed",
    }
)


def table_size(*sizes: int) -> str:
    """
    >>> table_size(2), table_size(2, 3)
    ('two players', 'two and three players')
    """
    return f"{listing(('two', 'three')[size - 2] for size in sizes)} players"


def sizes_in(tables: Tables) -> list[int]:
    return tables.games["player_count"].unique().sort().to_list()


def titled(title: str, tables: Tables) -> str:
    return f"{title}, {table_size(*sizes_in(tables))}"


def wins(record: Mapping[str, Any]) -> str:
    """A row of the standings.

    >>> wins({"games": 4, "decided": 3, "games_won": 2})
    '2 wins in 3 games, and 1 more with no winner'
    """
    if not record["decided"]:
        return f"{count(record['games'], 'game')}, none with a winner"
    words = f"{count(record['games_won'], 'win')} in {count(record['decided'], 'game')}"
    undecided = record["games"] - record["decided"]
    return f"{words}, and {undecided:,} more with no winner" if undecided else words


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."


def is_clearly_above(one: pl.DataFrame, others: pl.DataFrame, column: str) -> bool:
    """Whether the interval in the first row lies above every one of the others."""
    low, highs = one[f"{column}_low"][0], others[f"{column}_high"]
    return low is not None and not highs.has_nulls() and bool((highs < low).all())
