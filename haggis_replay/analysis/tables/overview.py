"""What a reader should know about some tables before trusting a figure from them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import polars as pl

from haggis_replay.audits.findings import worst_status
from haggis_replay.audits.summary import Summary
from haggis_replay.batch.selection import NOTHING_MATCHES
from haggis_replay.play.words import count, listing

if TYPE_CHECKING:
    from haggis_replay.analysis.tables.tables import Tables


def summary_of(tables: "Tables") -> Summary:
    """The audit's summary. It counts the records that the statistics leave out, too."""
    games, findings = tables.games, tables.findings
    statuses = Counter(games["status"])
    left_out = findings.filter(pl.col("game").is_null()).group_by("source", "index").agg("code")
    statuses.update(map(worst_status, left_out["code"]))
    unverified = int((~games["verified"]).sum())
    return Summary(statuses, Counter(findings["code"]), Counter(games["rule_set"]), unverified)


def first_of_each_code(findings: pl.DataFrame, most: int) -> pl.DataFrame:
    return findings.filter(pl.int_range(pl.len()).over("code") < most)


def by_table_size(tables: "Tables") -> Iterator[tuple[str, "Tables"]]:
    """The games of two players and those of three, each with a title."""
    for players, games in sorted(Counter(tables.games["player_count"]).items()):
        title = f"{('Two', 'Three')[players - 2]} players: {count(games, 'game')}"
        yield title, tables.filter(players=players)


def omissions(tables: "Tables") -> Iterator[str]:
    """What the statistics leave out."""
    games = tables.games
    if games.is_empty() and tables._narrowed:
        yield NOTHING_MATCHES
    if duplicates := int((tables.findings["code"] == "duplicate").sum()):
        yield f"Left out {count(duplicates, 'duplicate record')}: each game counts once."
    recorded, scored = (int(games[name].sum()) for name in ("rounds_recorded", "rounds_scored"))
    if recorded > scored:
        yield (
            f"Left out {recorded - scored:,} of {count(recorded, 'round')}, not scored: "
            "illegal, unfinished, past the game's end, or without moves."
        )


def pooling(tables: "Tables", keys: Sequence[str] = ()) -> Iterator[str]:
    """What a table with these keys adds together that may not be alike."""
    if "player_count" not in keys and tables.games["player_count"].n_unique() > 1:
        yield "This pools two- and three-player games: see --players, or --by player_count."
    if "rule_set" not in keys and len(names := tables.games["rule_set"].unique().sort()) > 1:
        yield f"This pools the rule sets {listing(names)}: see --rule-set, or --by rule_set."


def gaps(tables: "Tables", columns: Sequence[str]) -> Iterator[str]:
    """What an answer with these columns could not use."""
    if {"month", "year"} & set(columns) and (undated := tables.games["date"].null_count()):
        yield f"{count(undated, 'game')} of {tables.games.height:,} had no date."
    if {"hands", "strength", "strength_band"} & set(columns):
        hands = tables.scan("hands").select(pl.col("cards").null_count(), pl.len())
        unknown, dealt = hands.collect().row(0)
        if unknown:
            yield f"{count(unknown, 'hand')} of {dealt:,} could not be measured, being unknown."
