"""Audits many games."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Unpack

from haggis_replay.audits.audit import Audit, Examined, examine, unreadable
from haggis_replay.audits.duplicates import Duplicates
from haggis_replay.audits.findings import EXIT_CODES, STATUS_OF_CODE, Status
from haggis_replay.batch.selection import Filters, Selection
from haggis_replay.batch.workers import Workers
from haggis_replay.logs.options import ReadOptions
from haggis_replay.logs.paths import Paths
from haggis_replay.logs.pieces import Piece
from haggis_replay.logs.reader import Unreadable, read_piece
from haggis_replay.play.game import Overrides
from haggis_replay.words import count

if TYPE_CHECKING:
    from concurrent.futures import Executor


def audit_all(
    paths: Paths,
    *,
    rules: str | None = None,
    target: int | str | None = None,
    strict: bool = False,
    encoding: str | None = None,
    running_totals: bool = False,
    jobs: int | None = None,
    executor: "Executor | None" = None,
    progress: bool = True,
    **filters: Unpack[Filters],
) -> Iterator[Audit]:
    """Audit every game of some files, folders or archives, in order.

    What cannot be read is yielded too, as `unreadable`. With `strict`, any form but the clean
    one gets the warning `not_clean`.
    """
    task = partial(_audit_chunk, Overrides.of(rules, target), strict)
    chunks = Workers(jobs, executor, progress).over_logs(
        task, paths, ReadOptions(encoding, running_totals)
    )
    selection = Selection.of(**filters)
    return selection.among(_with_duplicates(chunks, Duplicates(selection.rename)))


def examine_piece(piece: Piece, overrides: Overrides, strict: bool = False) -> Examined | Audit:
    """The game, examined; or only an audit, if it cannot be read."""
    game = read_piece(piece, strict=strict)
    return unreadable(game) if isinstance(game, Unreadable) else examine(game, overrides)


def _audit_chunk(overrides: Overrides, strict: bool, chunk: list[Piece]) -> list[Audit]:
    results = (examine_piece(piece, overrides, strict) for piece in chunk)
    return [result if isinstance(result, Audit) else result.audit for result in results]


def _with_duplicates(chunks: Iterable[list[Audit]], duplicates: Duplicates) -> Iterator[Audit]:
    for chunk in chunks:
        for audit in chunk:
            duplicates.note(audit)
            yield audit


# FROM-DOCSTRING What a batch of audits comes to.


@dataclass
class Summary:
    statuses: Counter[Status] = field(default_factory=Counter)
    codes: Counter[str] = field(default_factory=Counter)
    rule_sets: Counter[str] = field(default_factory=Counter)
    unverified: int = 0
    missing: int = 0
    """Paths that lead to no log, and so to no game."""

    def add(self, audit: Audit) -> None:
        if audit._missing:
            self.missing += 1
            return
        self.statuses[audit.status] += 1
        for finding in audit.findings:
            self.codes[finding.code] += 1
        if audit.rules:
            self.rule_sets[audit.rules] += 1
            self.unverified += not audit.verified

    def exit_code(self, *, strict: bool = False) -> int:
        if self.missing:
            return EXIT_CODES["unreadable"]
        return max([int(strict and bool(self.codes)), *map(EXIT_CODES.__getitem__, self.statuses)])

    def __str__(self) -> str:
        statuses = ", ".join(f"{self.statuses[s]:,} {s}" for s in EXIT_CODES if self.statuses[s])
        errors = sum(n for code, n in self.codes.items() if STATUS_OF_CODE[code] != "ok")
        found = f"{count(errors, 'error')}, {count(self.codes.total() - errors, 'warning')}"
        unverified = f"; {self.unverified:,} not fully verified" if self.unverified else ""
        games = count(self.statuses.total(), "game")
        missing = f" {count(self.missing, 'path')} led to no log." if self.missing else ""
        return (f"{games}: {statuses}; {found}{unverified}." if statuses else f"{games}.") + missing
