"""Writes the tables of any number of games to a folder, a batch at a time."""

import os
import shutil
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Unpack

import polars as pl

from haggis_replay.analysis.tables.builder import Logs
from haggis_replay.analysis.tables.columns import SCHEMAS
from haggis_replay.analysis.tables.loader import check_readable, exported_tables, tables_of
from haggis_replay.analysis.tables.rows import ROWS
from haggis_replay.analysis.tables.storage import FILE_FORMATS, save_export
from haggis_replay.batch.inputs import given_logs
from haggis_replay.batch.selection import NOTHING_MATCHES, Filters, Selection
from haggis_replay.batch.workers import Workers
from haggis_replay.errors import HaggisError, unknown
from haggis_replay.logs.records import Game
from haggis_replay.logs.sources.paths import EXPORT_MANIFEST, Paths, is_export
from haggis_replay.play.overrides import Overrides

_OWN_FILES = {EXPORT_MANIFEST, ".DS_Store", *(f"{n}.{f}" for n in SCHEMAS for f in FILE_FORMATS)}


def export(
    paths: Paths | Game | Iterable[Game],
    folder: str | os.PathLike[str],
    *,
    format: str = "parquet",
    rules: str | None = None,
    target: int | str | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
    **filters: Unpack[Filters],
) -> dict[str, int]:
    """Write every table as Parquet or CSV, and return how many rows each has.

    An earlier export in the folder is replaced only once the new one is whole.
    """
    if format not in FILE_FORMATS:
        raise HaggisError(unknown("format", format, FILE_FORMATS))
    Selection.of(**filters)
    logs = Logs(given_logs(paths), Overrides.of(rules, target), Workers(jobs, executor, progress))
    destination = Path(folder).expanduser().resolve()
    if any(isinstance(p, str) and Path(p).resolve() == destination for p in logs.given):
        raise HaggisError(f"{folder} is one of the inputs, which are never changed")
    numbers = count()
    try:
        with _replacing_folder(destination) as (draft, scratch):

            def keep_on_disk(name: str, part: pl.DataFrame) -> pl.LazyFrame:
                if name in ("games", "results"):
                    return part.lazy()
                part.write_parquet(path := scratch / f"{next(numbers)}.parquet", compression="lz4")
                return pl.scan_parquet(path, glob=False)

            tables = exported_tables(logs) or tables_of(logs, logs.build([*ROWS], keep_on_disk))
            check_readable(tables)
            if (tables := tables.filter(**filters))._narrowed and tables.games.is_empty():
                raise HaggisError(f"{NOTHING_MATCHES} Nothing was written.")
            return save_export(tables, draft, destination, format)
    except OSError as error:
        raise HaggisError(f"{folder}: cannot be written: {error.strerror or error}") from None


@contextmanager
def _replacing_folder(folder: Path) -> Iterator[tuple[Path, Path]]:
    """A draft that takes the folder's place at the end, and room for temporary files."""
    names = {path.name for path in folder.iterdir()} if folder.exists() else set()
    if names and not (is_export(folder) and names <= _OWN_FILES):
        raise HaggisError(
            f"{folder} holds files that are no part of an export: name another folder"
        )
    scratch = folder.with_name(f".{folder.name}.{os.urandom(4).hex()}.part")
    draft, earlier = scratch / "new", scratch / "earlier"
    draft.mkdir(parents=True)
    try:
        yield draft, scratch
        if folder.exists():
            folder.rename(earlier)
        draft.rename(folder)
    finally:
        if earlier.exists() and not folder.exists():
            earlier.rename(folder)
        shutil.rmtree(scratch, ignore_errors=True)
