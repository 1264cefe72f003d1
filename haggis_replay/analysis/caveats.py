"""What a reader should know about some tables before trusting a figure from them."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import TYPE_CHECKING

import polars as pl

from haggis_replay.analysis.tables.chances import CHANCE_COLUMNS
from haggis_replay.audits.batches import Summary
from haggis_replay.audits.diagnosis import RUNNING_TOTALS
from haggis_replay.audits.findings import worst_status
from haggis_replay.batch.selection import NOTHING_MATCHES, undated_note
from haggis_replay.rules.hands import Features
from haggis_replay.words import count, listing

if TYPE_CHECKING:
    from haggis_replay.analysis.tables.tables import Tables

_NEED_SUITS = {*Features._fields, "strength_band", "usual_rate", "dealt"} - {"high_cards"}


def summary_of(tables: "Tables") -> Summary:
    """The audit's summary. It counts the records that the statistics leave out, too."""
    games, findings = tables.games, tables.findings.drop_nulls("index")
    statuses = Counter(games["status"])
    left_out = findings.filter(pl.col("game").is_null()).group_by("source", "index").agg("code")
    statuses.update(map(worst_status, left_out["code"]))
    unverified = int((~games["verified"]).sum())
    codes, rule_sets = Counter(findings["code"]), Counter(games["rule_set"])
    return Summary(statuses, codes, rule_sets, unverified, tables.findings["index"].null_count())


def filters_of(tables: "Tables") -> list[str]:
    """In words, all that was asked for in loading and filtering."""
    given = tables._provenance.overrides
    ways = {
        "rules": "scored by the rules {}",
        "target": "scored to a target of {}",
        "encoding": "read as {}",
        "running_totals": "read as running totals",
    }
    return [
        *tables._filters,
        *(words.format(given[key]) for key, words in ways.items() if key in given),
        *(f"{old} counted as {new}" for old, new in tables._new_names.items()),
    ]


def omissions(tables: "Tables") -> Iterator[str]:
    """What the statistics leave out."""
    games = tables.games
    if games.is_empty() and tables._narrowed:
        yield NOTHING_MATCHES
    if tables._undated:
        yield undated_note(tables._undated)
    if duplicates := int((tables.findings["code"] == "duplicate").sum()):
        yield f"Left out {count(duplicates, 'duplicate record')}: each game counts once."
    recorded, scored = (int(games[name].sum()) for name in ("rounds_recorded", "rounds_scored"))
    counted = tables.written.filter("carried").drop_nulls("score")
    written = counted.n_unique(["game", "round"])
    if written:
        yield (
            f"Left out of the verified figures: {written:,} of {count(recorded, 'round')}, with no "
            "moves or with faulty ones. Their scores feed the figures marked as written."
        )
        yield from _doubts_of_written(tables, counted)
    if recorded > scored + written:
        yield (
            f"Left out {recorded - scored - written:,} of {count(recorded, 'round')}, not scored: "
            "illegal, unfinished, past the game's end, or without moves."
        )
    if recorded > scored and "written" in tables._provenance.lacks:
        yield "This export is too old to hold written scores: export the logs again to see them."
    if results := games.filter("finished", rounds_recorded=0).height:
        yield f"The rounds of {count(results, 'game')} are unknown: only the result was written."


def _doubts_of_written(tables: "Tables", counted: pl.DataFrame) -> Iterator[str]:
    mismatches = tables.findings.filter(code="score_mismatch")
    if (wrong := mismatches.join(counted, on=["game", "round"], how="semi")).height:
        running = wrong["slips"].str.contains(RUNNING_TOTALS.slip).any()
        yield (
            f"The written figures include {count(wrong.height, 'round')} that cannot be right: "
            f"{f'probably {RUNNING_TOTALS.message}' if running else 'the audit says why'}."
        )
    known = pl.col("total_after").is_not_null().all().over("game")
    sheets = tables.games.join(tables.written.filter(known), on="game", how="semi")
    if short := sheets.filter(finished=False, rounds_scored=0).height:
        yield (
            f"No winner is known for {count(short, 'game')} that stopped short of the target. "
            "If your games end otherwise, give a target: a number, or none."
        )


def pooling(tables: "Tables", keys: Sequence[str] = ()) -> Iterator[str]:
    """What a table with these keys adds together that may not be alike."""
    return (f"This pools {what}." for what in pooled(tables, keys).values())


def pooled(tables: "Tables", keys: Sequence[str]) -> dict[str, str]:
    """The same, by the column that would tell it apart."""
    games, mixed = tables.games, {}
    if games["player_count"].n_unique() > 1 and not _is_by_opponent(keys):
        mixed["player_count"] = "two- and three-player games"
    if len(names := games["rule_set"].unique().sort()) > 1:
        mixed["rule_set"] = f"the rule sets {listing(names)}"
    return {column: what for column, what in mixed.items() if column not in keys}


def _is_by_opponent(columns: Collection[str]) -> bool:
    return "opponent" in columns and "ahead" not in columns  # head to head takes each in turn


def gaps(tables: "Tables", columns: Sequence[str]) -> Iterator[str]:
    """What an answer with these columns could not use."""
    games, asked = tables.games, set(columns)
    if {"month", "year"} & asked and (undated := games["date"].null_count()):
        yield f"{count(undated, 'game')} of {games.height:,} had no date."
    if _is_by_opponent(asked) and (threes := games.filter(player_count=3).height):
        yield f"Left out {count(threes, 'three-player game')}: there is no one opponent."
    if "rating" in asked and (since := [f for f in tables._filters if f.startswith("since ")]):
        yield f"The ratings start afresh, from the games {since[-1]}."
    if {"rating", "time"} & asked and "time" in tables._provenance.lacks:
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


# FROM-DOCSTRING An answer as people should see it. Programs get fixed columns, and counts of 0.

_VERIFIED = {
    "written_points": ("rounds", "rounds_won", "points", "per_round"),
    "written_made": ("made", "won", "rate"),
    "written_margin": ("rounds", "a_per_round", "b_per_round", "margin"),
}
"""By a column that marks an answer as having both kinds: its verified ones, the count first."""


def for_people(answer: pl.DataFrame) -> pl.DataFrame:
    """A verified figure is null where nothing was verified, and a kind that is all null is cut."""
    for mark, verified in _VERIFIED.items():
        if mark not in answer.columns:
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
