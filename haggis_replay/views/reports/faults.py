"""The audit, in full."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from haggis_replay.analysis.tables.overview import summary_of
from haggis_replay.analysis.tables.tables import Tables
from haggis_replay.logs.origin import place
from haggis_replay.views.reports.blocks import Block, Fault, Section, Words
from haggis_replay.words import count

_MOST_UNFOLDED = 10


def audit_verdict(tables: Tables) -> list[Words]:
    """A line or two, for the top of a report."""
    return [_verdict(tables), *_other_rules(tables)]


def _verdict(tables: Tables) -> Words:
    errors, games = tables.findings.filter(severity="error"), tables.games
    if errors.height:
        records = errors.n_unique(["source", "index"])
        where = f" in {count(records, 'record')}" if games.height > 1 or records > 1 else ""
        return Words(f"The audit, below, found {count(errors.height, 'error')}{where}.", "error")
    if not (unverified := int((~games["verified"]).sum())):
        return Words("The audit found every move legal, and no score wrong.", "soft")
    which = count(unverified, "game") if games.height > 1 else "the game"
    return Words(f"The audit found no error, but could not verify {which} in full.", "soft")


def audit_section(tables: Tables) -> Section:
    blocks: list[Block] = [Words(str(summary_of(tables))), *_errors(tables)]
    if warnings := [*_warnings(tables)]:
        blocks.append(Section("Warnings", warnings, is_folded=True))
    errors = tables.findings.filter(severity="error").height
    return Section("Audit", blocks, is_folded=errors > _MOST_UNFOLDED)


def corrections(game: dict[str, Any]) -> list[Words]:
    """How correcting a game's scores changes who won, or when it ended."""
    return [Words(note, "error") for note in _lines(game["audit_notes"])]


def _other_rules(tables: Tables) -> Iterator[Words]:
    fitting = tables.findings.drop_nulls("fitting_rules")
    for rules, games in fitting.group_by("fitting_rules", maintain_order=True).len().iter_rows():
        which = count(games, "game") if tables.games.height > 1 else "The game"
        yield Words(
            f"{which} may have been played by other rules: there is no error under {rules}."
        )


def _errors(tables: Tables) -> Iterator[Block]:
    """Game by game, each with what its errors change."""
    noted = {
        row["game"]: row for row in tables.games.drop_nulls("audit_notes").iter_rows(named=True)
    }
    errors = tables.findings.filter(severity="error")
    for (*_, game), rows in errors.group_by("source", "index", "game", maintain_order=True):
        yield from map(_fault, rows.iter_rows(named=True))
        if game in noted:
            yield from corrections(noted.pop(game))
    for game in noted.values():
        yield from (
            Words(f"{place(game['source'], game['index'])}: {note}")
            for note in _lines(game["audit_notes"])
        )


def _warnings(tables: Tables) -> Iterator[Fault]:
    # Every game of a score sheet has `no_moves`, each with its own number of rounds.
    unverified = pl.lit("rounds with scores but no moves are not verified")
    message = pl.when(code="no_moves").then(unverified).otherwise("message")
    warnings = tables.findings.filter(pl.col("severity") != "error").with_columns(message=message)
    for _, alike in warnings.group_by("code", "message", "details", maintain_order=True):
        yield _fault(*alike.iter_rows(named=True))


def _fault(first: dict[str, Any], *others: dict[str, Any]) -> Fault:
    # An old export has only the names of the slips.
    slips = (first["slips"] or "").replace("_", " ").replace(",", "\n")
    causes = [f"likely cause: {cause}" for cause in _lines(first["causes"] or slips)]
    message = first["message"].removeprefix(f"{first['source']}: ")
    lines = [message, *_lines(first["details"]), *causes]
    return Fault([*map(_place, (first, *others))], first["severity"], first["code"], lines)


def _place(finding: dict[str, Any]) -> str:
    where = place(*(finding[key] for key in ("source", "index", "round", "move", "line")))
    return f"{where} ({finding['spot']})" if finding["spot"] else where


def _lines(text: str | None) -> list[str]:
    return text.split("\n") if text else []
