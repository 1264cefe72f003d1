"""Writes the tables of any number of games to a folder, a batch at a time."""

import os
import warnings
from collections.abc import Iterable
from concurrent.futures import Executor
from itertools import count
from pathlib import Path
from typing import Unpack

import polars as pl

from haggis_replay.analysis.tables.builder import Logs
from haggis_replay.analysis.tables.columns import SCHEMAS
from haggis_replay.analysis.tables.loader import check_readable, exported_tables, tables_of
from haggis_replay.analysis.tables.rows import ROWS
from haggis_replay.analysis.tables.storage import FILE_FORMATS, save_export
from haggis_replay.batch.selection import (
    NOTHING_MATCHES,
    Filters,
    Selection,
    given_logs,
    undated_note,
)
from haggis_replay.batch.workers import Workers
from haggis_replay.errors import HaggisError, Note, unknown
from haggis_replay.logs.options import ReadOptions
from haggis_replay.logs.outputs import replacing_folder
from haggis_replay.logs.records import Game
from haggis_replay.logs.sources.paths import EXPORT_MANIFEST, Paths, is_export
from haggis_replay.play.game import Overrides

_OWN_FILES = {EXPORT_MANIFEST, ".DS_Store", *(f"{n}.{f}" for n in SCHEMAS for f in FILE_FORMATS)}


def export(
    paths: Paths | Game | Iterable[Game],
    folder: str | os.PathLike[str],
    *,
    format: str = "parquet",
    chances: bool = False,
    rules: str | None = None,
    target: int | str | None = None,
    encoding: str | None = None,
    running_totals: bool = False,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
    **filters: Unpack[Filters],
) -> dict[str, int]:
    """Write every table as Parquet or CSV, and return how many rows each has.

    An earlier export in the folder is replaced only once the new one is whole. `chances` adds the
    expert's chance of going out first to `hands`.
    """
    if format not in FILE_FORMATS:
        raise HaggisError(unknown("format", format, FILE_FORMATS))
    logs = Logs(
        given_logs(paths),
        Overrides.of(rules, target),
        Workers(jobs, executor, progress),
        ReadOptions(encoding, running_totals),
        Selection.of(**filters).rename,
    )
    inputs = [path for path in logs.given if isinstance(path, str)]
    numbers = count()

    def check(earlier: Path) -> None:
        held = list(earlier.iterdir())
        if held and not (is_export(earlier) and all(map(_is_own, held))):
            raise HaggisError(
                f"{folder} holds files that are no part of an export: name another folder"
            )

    with replacing_folder(folder, inputs, check) as (destination, draft):

        def keep_on_disk(name: str, part: pl.DataFrame) -> pl.LazyFrame:
            if name in ("games", "results"):
                return part.lazy()
            part.write_parquet(path := draft.parent / f"{next(numbers)}.parquet", compression="lz4")
            return pl.scan_parquet(path, glob=False)

        tables = exported_tables(logs) or tables_of(logs, logs.build([*ROWS], keep_on_disk))
        check_readable(tables)
        if (tables := tables.filter(**filters))._narrowed and tables.games.is_empty():
            raise HaggisError(f"{NOTHING_MATCHES} Nothing was written.")
        if tables._undated:
            warnings.warn(undated_note(tables._undated), Note, stacklevel=2)
        return save_export(tables._with_chances if chances else tables, draft, destination, format)


def _is_own(path: Path) -> bool:
    return path.name in _OWN_FILES and path.is_file()
