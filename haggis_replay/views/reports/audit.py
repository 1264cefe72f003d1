"""What a report says of the audit: its headline, its section, and the scores it doubts."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from haggis_replay.analysis.tables.tables import (
    Tables,
    audit_summary,
)
from haggis_replay.logs.origin import place
from haggis_replay.views.reports.blocks import Block, Finding, Paragraph, Section
from haggis_replay.words import count

_AUDIT = "audit"
_MOST_UNFOLDED_ERRORS = 10


def audit_headline(tables: Tables) -> list[Paragraph]:
    """The audit's result in a line or two, for the top of a report."""
    return [_audit_result(tables), *_other_rules(tables)]


def _audit_result(tables: Tables) -> Paragraph:
    errors, games = tables.findings.filter(severity="error"), tables.games
    if errors.height:
        records = errors.n_unique(["source", "index"])
        where = f" in {count(records, 'record')}" if games.height > 1 or records > 1 else ""
        return Paragraph(
            f"The audit, below, found {count(errors.height, 'error')}{where}.", "error", _AUDIT
        )
    if not (unverified := int((~games["verified"]).sum())):
        return Paragraph("The audit found every move legal, and no score wrong.", "soft")
    which = count(unverified, "game") if games.height > 1 else "the game"
    return Paragraph(f"The audit found no error, but could not verify {which} in full.", "soft")


def audit_section(tables: Tables) -> Section:
    """The section that lists every error and warning of the audit."""
    blocks: list[Block] = [Paragraph(str(audit_summary(tables))), *_errors(tables)]
    if warnings := [*_warnings(tables)]:
        blocks.append(Section("Warnings", warnings, is_folded=True))
    errors = tables.findings.filter(severity="error").height
    return Section("Audit", blocks, is_folded=errors > _MOST_UNFOLDED_ERRORS, anchor=_AUDIT)


def corrections(game: dict[str, Any]) -> list[Paragraph]:
    """Notes on how correcting a game's scores changes who won, or when it ended."""
    return [Paragraph(note, "error") for note in _split_lines(game["audit_notes"])]


def _other_rules(tables: Tables) -> Iterator[Paragraph]:
    fitting = tables.findings.drop_nulls("fitting_rules")
    for rules, games in fitting.group_by("fitting_rules", maintain_order=True).len().iter_rows():
        which = count(games, "game") if tables.games.height > 1 else "The game"
        yield Paragraph(
            f"{which} may have been played by other rules: there is no error under {rules}."
        )


def _errors(tables: Tables) -> Iterator[Block]:
    """The errors game by game, each game followed by what correcting them changes."""
    noted = {
        row["game"]: row for row in tables.games.drop_nulls("audit_notes").iter_rows(named=True)
    }
    errors = tables.findings.filter(severity="error")
    for (*_, game), rows in errors.group_by("source", "index", "game", maintain_order=True):
        yield from map(_finding, rows.iter_rows(named=True))
        if game in noted:
            yield from corrections(noted.pop(game))
    for game in noted.values():
        yield from (
            Paragraph(f"{place(game['source'], game['index'])}: {note}")
            for note in _split_lines(game["audit_notes"])
        )


def _warnings(tables: Tables) -> Iterator[Finding]:
    """The warnings, with identical ones grouped."""
    # Every game of a score sheet has `no_moves`. One wording lets them be grouped.
    unverified = pl.lit("rounds with scores but no moves are not verified")
    message = pl.when(code="no_moves").then(unverified).otherwise("message")
    warnings = tables.findings.filter(pl.col("severity") != "error").with_columns(message=message)
    for _, alike in warnings.group_by("code", "message", "details", maintain_order=True):
        yield _finding(*alike.iter_rows(named=True))


def _finding(first: dict[str, Any], *others: dict[str, Any]) -> Finding:
    # An old export has only the codes of the causes.
    slips = (first["slips"] or "").replace("_", " ").replace(",", "\n")
    causes = [f"likely cause: {cause}" for cause in _split_lines(first["causes"] or slips)]
    message = first["message"].removeprefix(f"{first['source']}: ")
    lines = [message, *_split_lines(first["details"]), *causes]
    return Finding([*map(_place, (first, *others))], first["severity"], first["code"], lines)


def _place(finding: dict[str, Any]) -> str:
    where = place(*(finding[key] for key in ("source", "index", "round", "move", "line")))
    return f"{where} ({finding['spot']})" if finding["spot"] else where


def _split_lines(text: str | None) -> list[str]:
    return text.split("\n") if text else []


def result_notes(tables: Tables) -> Iterator[str]:
    """Sentences on the results that differ from what was written, or that rest on a wrong score."""
    doubtful = doubtful_scores(tables)
    corrected = _wrong_scores(tables).join(doubtful, on="game", how="anti")
    if games := corrected["game"].n_unique():
        yield f"The results use the corrected scores of {count(games, 'game')}, not those written."
    if games := doubtful["game"].n_unique():
        yield f"The results count the doubtful scores of {count(games, 'game')} as written."


def doubtful_scores(tables: Tables) -> pl.DataFrame:
    """The findings on written scores and totals that are wrong, with no moves to correct them."""
    wrong, carried = _wrong_scores(tables), tables.written.filter("carried")
    scores = wrong.filter(code="score_mismatch").join(carried, on=["game", "round"], how="semi")
    totals = wrong.filter(code="total_mismatch").join(carried, on="game", how="semi")
    return pl.concat([scores, totals])


def _wrong_scores(tables: Tables) -> pl.DataFrame:
    is_mismatch = pl.col("code").is_in(["score_mismatch", "total_mismatch"])
    return tables.findings.drop_nulls("game").filter(is_mismatch)
