"""From logs, games or an export to tables."""

import glob
import os
import warnings
from collections.abc import Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Unpack

import polars as pl

from haggis_replay.analysis.tables.build import Built, Logs
from haggis_replay.analysis.tables.export import open_export
from haggis_replay.analysis.tables.metadata import LOGS_CHANGED, Provenance
from haggis_replay.analysis.tables.names import merged_names, namesake_notes
from haggis_replay.analysis.tables.schema import DETAIL_TABLES, SCHEMAS
from haggis_replay.analysis.tables.tables import Tables
from haggis_replay.batch.selection import Filters, Selection, given_logs
from haggis_replay.batch.workers import Workers
from haggis_replay.errors import (
    HaggisError,
    LogError,
    Note,
    UnreadableLogWarning,
    notes_kept,
    unknown,
)
from haggis_replay.logs.options import DEFAULTS, ReadOptions
from haggis_replay.logs.origin import place
from haggis_replay.logs.records import Game
from haggis_replay.logs.sources.paths import Paths, is_export
from haggis_replay.play.game import Overrides

CORE_TABLES = ("games", "results", "rounds", "written")
_MOST_FAILURES_NAMED = 20


def load(
    paths: Paths | Game | Iterable[Game],
    *,
    rules: str | None = None,
    target: int | str | None = None,
    encoding: str | None = None,
    running_totals: bool = False,
    preload: Iterable[str] = (),
    chances: bool = False,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
    **filters: Unpack[Filters],
) -> Tables:
    """Audit some logs and tabulate them, or open a Parquet export.

    `tricks`, `moves` and `hands` are made on first use, by reading the logs again. Name them in
    `preload` to have them made now. With `chances`, `hands` has the expert's chance of going out
    first. The filters are `player`, `players`, `rule_set`, `tags`, `since`, `until`, `aliases`
    and `alias_file`.
    """
    logs = Logs(
        given_logs(paths),
        Overrides.of(rules, target),
        Workers(jobs, executor, progress),
        ReadOptions(encoding, running_totals),
        Selection.of(**filters).rename,
    )
    wanted = [preload] if isinstance(preload, str) else list(preload)
    if chances:
        wanted.append("hands")
    with notes_kept() as notes:
        tables = exported_tables(logs) or _tabulated(logs, wanted)
    tables = replace(tables, _provenance=replace(tables._provenance, notes=tuple(notes)))
    check_readable(tables)
    tables = tables.filter(**filters)
    return tables._with_chances if chances else tables


def exported_tables(logs: Logs) -> Tables | None:
    folders = [_expanded(path) for path in logs.given if isinstance(path, str)]
    export = next(filter(is_export, folders), None)
    if export and len(folders) > 1:
        raise HaggisError(f"{export} is an export, and is read alone: export all the logs together")
    if export and (logs.overrides != Overrides() or logs.reading != DEFAULTS):
        raise HaggisError(f"{export} is already read and scored: export again to change how")
    return _by_player(open_export(export), logs, {}) if export else None


def tables_of(logs: Logs, built: Built) -> Tables:
    rules, home = logs.overrides.rules, Path.cwd()
    given = {"rules": rules and rules.name, "target": logs.overrides.target}
    overrides = {key: value for key, value in (given | logs.reading._asdict()).items() if value}
    games = {number: game for number, game in enumerate(logs.given, 1) if isinstance(game, Game)}
    # By a later pass, the caller's executor may be shut down and the current folder another.
    again = replace(
        logs,
        given=list(games.values()) or [_anchored(str(path), home) for path in logs.given],
        workers=Workers(progress=logs.workers.progress) if logs.workers.executor else logs.workers,
    )
    provenance = Provenance(home, overrides, games or built.piped)
    return _by_player(Tables(_Rereader(again, built), built.tags, provenance), logs, built.accounts)


@dataclass(frozen=True)
class _Rereader:
    """Gives each table, and reads the logs again for one that is not yet made."""

    logs: Logs
    built: Built

    def __call__(self, table: str) -> pl.LazyFrame:
        frames = self.built.frames
        if table not in frames:
            again = self.logs.build(["hands"] if table == "hands" else ["tricks", "moves"])
            if again.checksum != self.built.checksum:
                raise HaggisError(LOGS_CHANGED)
            frames.update(again.frames | frames)
        return frames[table]


def _anchored(given: str, home: Path) -> str:
    """A path or a pattern that means the same from any folder."""
    if not given:  # which as a Path would be the whole folder
        return given
    path = str(_expanded(given))
    is_pattern = not os.path.lexists(path) and glob.glob(path, recursive=True)  # noqa: PTH207
    return str(Path(glob.escape(str(home)) if is_pattern else home, path))


def _expanded(path: str) -> Path:
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path's raises for an unknown ~user)


def _by_player(tables: Tables, logs: Logs, accounts: dict[str, str]) -> Tables:
    """The tables with one spelling for each player."""
    for note in namesake_notes(tables.results, logs.rename, accounts):
        warnings.warn(note, Note, stacklevel=5)
    return tables._renamed(merged_names(tables.results))


def check_readable(tables: Tables) -> None:
    failures = tables.findings.filter(code="unreadable")
    named = failures.head(_MOST_FAILURES_NAMED).select(
        "source", "index", "round", "move", "line", "spot", "message"
    )
    lines = [
        f"{place(source, None if index == 1 else index, *where)}{message.removeprefix(source)}"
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
    if logs.pipes:
        preload = DETAIL_TABLES
    return tables_of(logs, logs.build([*CORE_TABLES, *(t for t in DETAIL_TABLES if t in preload)]))
