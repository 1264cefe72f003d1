"""From logs, games or an export to tables."""

import warnings
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from contextlib import chdir
from dataclasses import replace
from pathlib import Path
from typing import Unpack

import polars as pl

from haggis_replay.analysis.tables.builder import Built, Logs
from haggis_replay.analysis.tables.columns import DETAIL_TABLES, SCHEMAS
from haggis_replay.analysis.tables.provenance import LOGS_CHANGED, Provenance
from haggis_replay.analysis.tables.storage import open_export
from haggis_replay.analysis.tables.tables import Tables
from haggis_replay.batch.inputs import given_logs
from haggis_replay.batch.selection import Filters, Selection
from haggis_replay.batch.workers import Workers
from haggis_replay.errors import HaggisError, LogError, UnreadableLogWarning, unknown
from haggis_replay.logs.origin import place
from haggis_replay.logs.records import Game
from haggis_replay.logs.sources.paths import STDIN, Paths, is_export
from haggis_replay.play.overrides import Overrides

CORE_TABLES = ("games", "results", "rounds")
_MOST_FAILURES_NAMED = 20


def load(
    paths: Paths | Game | Iterable[Game],
    *,
    rules: str | None = None,
    target: int | str | None = None,
    preload: Iterable[str] = (),
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
    **filters: Unpack[Filters],
) -> Tables:
    """Audit some logs and tabulate them, or open a Parquet export.

    `tricks`, `moves` and `hands` are made on first use, by reading the logs again. Name them in
    `preload` to have them made now. The filters are `player`, `players`, `rule_set`, `tags`,
    `since`, `until` and `aliases`.
    """
    Selection.of(**filters)
    logs = Logs(given_logs(paths), Overrides.of(rules, target), Workers(jobs, executor, progress))
    tables = exported_tables(logs) or _tabulated(
        logs, [preload] if isinstance(preload, str) else list(preload)
    )
    check_readable(tables)
    return tables.filter(**filters)


def exported_tables(logs: Logs) -> Tables | None:
    folders = [Path(path).expanduser() for path in logs.given if isinstance(path, str)]
    export = next(filter(is_export, folders), None)
    if export and len(folders) > 1:
        raise HaggisError(f"{export} is an export, and is read alone: export all the logs together")
    if export and logs.overrides != Overrides():
        raise HaggisError(f"{export} is already scored: export again to change rules or target")
    return open_export(export) if export else None


def tables_of(logs: Logs, built: Built) -> Tables:
    rules, target, home = logs.overrides.rules, logs.overrides.target, Path.cwd()

    def scan(table: str) -> pl.LazyFrame:
        if table not in built.frames:
            # By now the caller's executor may be shut down, and the current folder another.
            workers = (
                Workers(progress=logs.workers.progress) if logs.workers.executor else logs.workers
            )
            with chdir(home):
                names = ["hands"] if table == "hands" else ["tricks", "moves"]
                again = replace(logs, workers=workers).build(names)
            if again.checksum != built.checksum:
                raise HaggisError(LOGS_CHANGED)
            built.frames.update(again.frames | built.frames)
        return built.frames[table]

    given = {"rules": rules and rules.name, "target": target}
    overrides = {key: value for key, value in given.items() if value}
    games = [game for game in logs.given if isinstance(game, Game)]
    return Tables(scan, built.tags, Provenance(home, overrides, games))


def check_readable(tables: Tables) -> None:
    failures = tables.findings.filter(code="unreadable")
    named = failures.head(_MOST_FAILURES_NAMED).select(
        "source", "index", "round", "move", "line", "message"
    )
    lines = [
        f"{place(source, index if index > 1 else None, *where)}{message.removeprefix(source)}"
        for source, index, *where, message in named.iter_rows()
    ]
    if failures.height > len(lines):
        lines.append(f"and {failures.height - len(lines):,} more, which haggis audit lists")
    if lines and tables.games.is_empty():
        raise LogError(*(f"unreadable: {line}" for line in lines))
    for line in lines:
        warnings.warn(f"unreadable: {line}", UnreadableLogWarning, stacklevel=3)


def _tabulated(logs: Logs, preload: Sequence[str]) -> Tables:
    if strangers := set(preload) - SCHEMAS.keys():
        raise HaggisError(unknown("table", min(strangers), SCHEMAS))
    if any(map(_is_read_once, logs.given)):
        preload = DETAIL_TABLES
    return tables_of(logs, logs.build([*CORE_TABLES, *(t for t in DETAIL_TABLES if t in preload)]))


def _is_read_once(path: str | Game) -> bool:
    return isinstance(path, str) and (path == STDIN or Path(path).is_fifo())
