"""Audits many games, and sums up the results."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Unpack

from haggis_replay.audits.audit import (
    Audit,
    AuditedGame,
    audit_game,
    is_missing_path,
    unreadable_audit,
)
from haggis_replay.audits.duplicates import Duplicates
from haggis_replay.audits.findings import STATUS_OF_CODE, STATUSES, Status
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
    dates: str | None = None,
    columns: Mapping[str, str] | None = None,
    jobs: int | None = None,
    executor: "Executor | None" = None,
    progress: bool = True,
    **filters: Unpack[Filters],
) -> Iterator[Audit]:
    """Audit every game in some files, folders or archives, and yield the audits in order.

    A game that cannot be read is yielded too, with the status "unreadable".

    Args:
        paths: A file, folder or archive, or several of them.
        rules: A rule set to use in place of each log's own, such as "rulebook".
        target: A total that ends a game, or "none", in place of each log's own.
        strict: Whether to warn, with `not_clean`, of logs that are not in the clean form.
        encoding: The encoding of files that are not Unicode, as for `read`.
        running_totals: Whether score sheets hold running totals, as for `read`.
        dates: "dmy" or "mdy": the order of day and month in dates such as 03/04/2026.
        columns: What a score sheet's headings mean, such as `{"Giro": "round"}`.
        jobs: How many worker processes to use. By default it depends on the size of the input.
        executor: An executor to use in place of those processes.
        progress: Whether to show a progress bar during a long run.
        **filters: Which games to keep, as for `load`.

    Example:
        >>> [result.status for result in hr.audit_all("sample_logs/with_mistakes")]
        ['mismatch', 'illegal', 'mismatch', 'mismatch', 'mismatch']
    """
    task = partial(_audit_chunk, Overrides.of(rules, target), strict)
    chunks = Workers(jobs, executor, progress).over_logs(
        task, paths, ReadOptions(encoding, running_totals, dates, columns)
    )
    selection = Selection.of(**filters)
    return selection.among(_with_duplicates(chunks, Duplicates(selection.rename)))


def audit_piece(piece: Piece, overrides: Overrides, strict: bool = False) -> AuditedGame | Audit:
    """Read and audit one game. If it cannot be read, only an `Audit` is returned."""
    game = read_piece(piece, strict=strict)
    return unreadable_audit(game) if isinstance(game, Unreadable) else audit_game(game, overrides)


def _audit_chunk(overrides: Overrides, strict: bool, chunk: list[Piece]) -> list[Audit]:
    results = (audit_piece(piece, overrides, strict) for piece in chunk)
    return [result if isinstance(result, Audit) else result.audit for result in results]


def _with_duplicates(chunks: Iterable[list[Audit]], duplicates: Duplicates) -> Iterator[Audit]:
    for audit in chain.from_iterable(chunks):
        duplicates.add(audit)
        yield audit


@dataclass
class Summary:
    """The counts of statuses, findings and rule sets over a batch of audits."""

    statuses: Counter[Status] = field(default_factory=Counter)
    codes: Counter[str] = field(default_factory=Counter)
    rule_sets: Counter[str] = field(default_factory=Counter)
    unverified: int = 0
    missing: int = 0
    """Paths that lead to no log, and so to no game."""

    def add(self, audit: Audit) -> None:
        if is_missing_path(audit):
            self.missing += 1
            return
        self.statuses[audit.status] += 1
        for finding in audit.findings:
            self.codes[finding.code] += 1
        if audit.rules:
            self.rule_sets[audit.rules] += 1
            self.unverified += not audit.verified

    def __str__(self) -> str:
        statuses = ", ".join(f"{self.statuses[s]:,} {s}" for s in STATUSES if self.statuses[s])
        errors = sum(n for code, n in self.codes.items() if STATUS_OF_CODE[code] != "ok")
        found = f"{count(errors, 'error')}, {count(self.codes.total() - errors, 'warning')}"
        unverified = f"; {self.unverified:,} not fully verified" if self.unverified else ""
        games = count(self.statuses.total(), "game")
        missing = f" {count(self.missing, 'path')} led to no log." if self.missing else ""
        return (f"{games}: {statuses}; {found}{unverified}." if statuses else f"{games}.") + missing
