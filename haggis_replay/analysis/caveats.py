"""The caveats of an answer: the games it pools, the data it lacks, and what is unverified."""

import warnings
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import wraps
from typing import Any, TypeVar, cast

import polars as pl

from haggis_replay.analysis.grouping import (
    HAND_COLUMNS,
    PERIODS,
    By,
    columns_read,
    group_keys,
    hand_measures,
)
from haggis_replay.analysis.tables.tables import Tables, metadata_of, mixtures, takes_tables
from haggis_replay.errors import Note
from haggis_replay.rules.combinations import ODD_BOMB_NAME
from haggis_replay.rules.hands import Features
from haggis_replay.words import count

Question = TypeVar("Question", bound=Callable[..., pl.DataFrame])
NO_MOVES = "no round was scored from its moves"
_NEED_SUITS = {*Features._fields, "dealt"} - {"high_cards"}
_NONE_HAPPENED = {
    "theme": "the coach found no error",
    "unforced": "no decision could be coached",
    "dealt": "no 3-5-7-9 bomb was dealt",
    "made": "no bet was made",
    "gifts": "no bomb won a trick",
    "played": "no bomb was played",
}
"""Why an answer with this column is empty, if the games have all the data that it needs."""
_VERIFIED = {
    "written_points": ("rounds", "rounds_won", "points", "per_round"),
    "written_made": ("made", "won", "rate"),
    "written_margin": ("rounds", "a_per_round", "b_per_round", "margin"),
    "written_mean_total": ("games", "mean_total"),
}
"""The verified columns (the count first) of each answer that also has written ones.

The key is a written column that identifies the answer.
"""


def question(function: Question) -> Question:
    """Decorate a public question, to check that it is given `Tables` and to warn of its caveats.

    Reports and commands call the undecorated function, and show the caveats in their own way.
    """

    @takes_tables
    @wraps(function)
    def with_warnings(tables: Tables, **options: Any) -> pl.DataFrame:
        answer = function(tables, **options)
        _warn(tables, answer, options.get("by"), stacklevel=4)
        return answer

    return cast("Question", with_warnings)


def coach_question(function: Question) -> Question:
    """Decorate a public question on the coach's rows, to warn of its caveats if it has tables."""

    @wraps(function)
    def with_warnings(coached: pl.DataFrame | Tables, **options: Any) -> pl.DataFrame:
        answer = function(coached, **options)
        if isinstance(tables := options.get("tables") or coached, Tables):
            _warn(tables, answer, options.get("by"), stacklevel=3)
        return answer

    return cast("Question", with_warnings)


def _warn(tables: Tables, answer: pl.DataFrame, by: By, stacklevel: int) -> None:
    for note in notes_on(tables, answer, columns_read(group_keys(by))):
        warnings.warn(note, Note, stacklevel=stacklevel)


def notes_on(tables: Tables, answer: pl.DataFrame, also_read: Iterable[str] = ()) -> Iterator[str]:
    """Notes on why an answer is empty, or on what it left out, estimated or cannot tell apart."""
    columns = {*answer.columns, *also_read}
    if answer.is_empty():
        yield f"Nothing to count, as {why_empty(tables, columns)}."
        return
    yield from missing_data(tables, columns)
    if "bomb" in answer.columns and ODD_BOMB_NAME in answer["bomb"]:
        yield (
            "The suits of some 3-5-7-9 bombs are unknown. Being beaten shows one to be a rainbow, "
            f"so read the rows for rainbow, suited and {ODD_BOMB_NAME} together."
        )


def why_empty(tables: Tables, columns: Collection[str]) -> str:
    """Why an answer with these columns has no figures, as words that follow "as"."""
    games, asked = tables.games, set(columns)
    if games.is_empty():
        return "there are no games"
    if asked.intersection(PERIODS) and not games["date"].count():
        return "no game has a date"
    if _is_by_opponent(asked) and 2 not in games["player_count"]:
        return "no game has just one opponent"
    if asked & {"win_rate", "rating", "ahead", "won_game"} and not games["winner"].count():
        return "no game has a winner"
    if "ahead" in asked:
        return "the players shared no game with a winner"
    if tables.rounds.is_empty():
        return NO_MOVES
    if asked & {"hands", *HAND_COLUMNS} and not tables.hands["cards"].count():
        return "no hand is known"
    if asked & _NEED_SUITS and not tables.hands["strength"].count():
        return "this needs the suits, which no hand has (pasted text lacks them)"
    reasons = (why for column, why in _NONE_HAPPENED.items() if column in asked)
    return next(reasons, "it did not arise in these games")


def pooled(tables: Tables, keys: Collection[str]) -> dict[str, str]:
    """The unlike games that an answer with these keys pools, by the key that would split them."""
    split = {*keys, "player_count"} if _is_by_opponent(keys) else keys
    return {column: what for column, what in mixtures(tables).items() if column not in split}


def _is_by_opponent(columns: Collection[str]) -> bool:
    # `head_to_head`, which has `ahead`, keeps three-player games: it pairs up all the players.
    return "opponent" in columns and "ahead" not in columns


def missing_data(tables: Tables, columns: Collection[str]) -> Iterator[str]:
    """Notes on the data that an answer with these columns could not use."""
    games, metadata, asked = tables.games, metadata_of(tables), set(columns)
    if {"month", "year"} & asked and (undated := games["date"].null_count()):
        yield f"{count(undated, 'game')} of {games.height:,} had no date."
    if _is_by_opponent(asked) and (threes := games.filter(player_count=3).height):
        yield f"Left out {count(threes, 'three-player game')}: there is no one opponent."
    if "rating" in asked and (since := [f for f in metadata.filters if f.startswith("since ")]):
        yield f"The ratings start afresh, from the games {since[-1]}."
    if {"rating", "time"} & asked and "time" in metadata.missing:
        yield "This export is too old to hold times of day, so a day's games are in the order read."
    yield from hand_notes(tables, asked)


def hand_notes(tables: Tables, columns: Collection[str]) -> Iterator[str]:
    """Notes on the hands that an answer with these columns could not measure, or estimated."""
    asked = set(columns) - set(metadata_of(tables).tags.values())
    if not asked & {"hands", *HAND_COLUMNS} - {"cards"}:
        return
    counts = pl.col("cards", "strength").null_count(), pl.len()
    unknown, unmeasured, dealt = tables.scan("hands").select(counts).collect().row(0)
    if unknown:
        yield f"{count(unknown, 'hand')} of {dealt:,} could not be measured, being unknown."
    if unmeasured == unknown:
        return
    bare = f"{count(unmeasured - unknown, 'hand')} of {dealt:,}"
    if asked & _NEED_SUITS:
        yield (
            f"Left out of the figures that need suits: {bare}. "
            "A saved page has suits, and pasted text does not."
        )
    elif "strength_band" in (hand_measures(tables, asked) if "usual_rate" in asked else asked):
        yield (
            f"For {bare}, with no suits, the strength band is estimated from the expert's chance "
            "of going out first."
        )


def for_display(answer: pl.DataFrame) -> pl.DataFrame:
    """The answer as it is shown to people.

    A verified count of 0 becomes null, so that "not verified" is not read as "none". Verified or
    written columns that are all null are dropped. Programs get the fixed columns instead.
    """
    if "worst_loss" in answer.columns:  # the command names the place of a leak's example
        return answer.select(*answer.columns[: answer.columns.index("worst_loss") + 1], "command")
    for written_column, verified in _VERIFIED.items():
        if written_column not in answer.columns:
            continue
        columns = [column for column in verified if column in answer.columns]
        if verified[0] in columns:
            answer = answer.with_columns(pl.when(pl.col(verified[0]) > 0).then(pl.col(columns)))
        written = [column for column in answer.columns if column.startswith("written_")]
        unknown = [c for c in (*columns, *written) if answer[c].is_null().all()]
        figures = [column for column in unknown if not column.endswith(("_low", "_high"))]
        cut = [figure + end for figure in figures for end in ("", "_low", "_high")]
        return answer.drop(cut, strict=False)
    return answer
