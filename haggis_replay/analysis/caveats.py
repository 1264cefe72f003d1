"""The caveats of an answer: the games it pools, the data it lacks, and what is unverified."""

from collections.abc import Collection, Iterator, Sequence

import polars as pl

from haggis_replay.analysis.tables.chances import CHANCE_COLUMNS
from haggis_replay.analysis.tables.tables import Tables, metadata_of, mixtures
from haggis_replay.rules.hands import Features
from haggis_replay.words import count

_NEED_SUITS = {*Features._fields, "strength_band", "usual_rate", "dealt"} - {"high_cards"}
_VERIFIED = {
    "written_points": ("rounds", "rounds_won", "points", "per_round"),
    "written_made": ("made", "won", "rate"),
    "written_margin": ("rounds", "a_per_round", "b_per_round", "margin"),
}
"""The verified columns (the count first) of each answer that also has written ones.

The key is a written column that identifies the answer.
"""


def pooled(tables: Tables, keys: Collection[str]) -> dict[str, str]:
    """The unlike games that an answer with these keys pools, by the key that would split them."""
    split = {*keys, "player_count"} if _is_by_opponent(keys) else keys
    return {column: what for column, what in mixtures(tables).items() if column not in split}


def _is_by_opponent(columns: Collection[str]) -> bool:
    # `head_to_head`, which has `ahead`, keeps three-player games: it pairs up all the players.
    return "opponent" in columns and "ahead" not in columns


def missing_data(tables: Tables, columns: Sequence[str]) -> Iterator[str]:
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
    if {"hands", *_NEED_SUITS, *CHANCE_COLUMNS} & asked:
        counts = pl.col("cards", "strength").null_count(), pl.len()
        unknown, unmeasured, dealt = tables.scan("hands").select(counts).collect().row(0)
        if unknown:
            yield f"{count(unknown, 'hand')} of {dealt:,} could not be measured, being unknown."
        if unmeasured > unknown and _NEED_SUITS & asked:
            yield (
                f"{count(unmeasured - unknown, 'hand')} of {dealt:,} could not be measured, having "
                "no suits. A saved page has them, and pasted text does not."
            )


def for_display(answer: pl.DataFrame) -> pl.DataFrame:
    """The answer as it is shown to people.

    A verified count of 0 becomes null, so that "not verified" is not read as "none". Verified or
    written columns that are all null are dropped. Programs get the fixed columns instead.
    """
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
