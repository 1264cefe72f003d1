"""Audits many games."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Unpack

from haggis_replay.audits.duplicates import Duplicates
from haggis_replay.audits.examiner import Examined, examine, unreadable
from haggis_replay.audits.result import Audit
from haggis_replay.batch.selection import Filters, Selection
from haggis_replay.batch.workers import Workers
from haggis_replay.logs.options import ReadOptions
from haggis_replay.logs.pieces import Piece
from haggis_replay.logs.reader import Unreadable, read_piece
from haggis_replay.logs.sources.paths import Paths
from haggis_replay.play.overrides import Overrides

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
