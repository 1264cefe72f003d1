"""Writes the tables of any number of games to a folder, a batch at a time."""

import json
import os
import warnings
from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, Unpack

import polars as pl

from haggis_replay.analysis.tables.build import Logs
from haggis_replay.analysis.tables.load import check_readable, exported_tables, tables_of
from haggis_replay.analysis.tables.metadata import Provenance
from haggis_replay.analysis.tables.rows import ROWS
from haggis_replay.analysis.tables.schema import LATER_COLUMNS, SCHEMAS, tag_columns, time_column
from haggis_replay.analysis.tables.tables import Tables
from haggis_replay.batch.inputs import given_logs
from haggis_replay.batch.selection import NOTHING_MATCHES, Filters, Selection, undated_note
from haggis_replay.batch.workers import Workers
from haggis_replay.errors import HaggisError, LogError, Note, brief, explained, unknown
from haggis_replay.logs.options import ReadOptions
from haggis_replay.logs.outputs import replacing_folder
from haggis_replay.logs.records import Game
from haggis_replay.logs.sources.paths import EXPORT_MANIFEST, Paths, is_export
from haggis_replay.play.overrides import Overrides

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


# FROM-DOCSTRING An export on disk: a file for each table, and `manifest.json`.

EXPORT_FORMAT = "haggis-export/1"
FILE_FORMATS = ("parquet", "csv")
_FORMULA_START = r"^(\s*[=+\-@]|[\t\r])"
_RANKS = pl.col("cards").str.extract_all(r"\d+").cast(pl.List(pl.Int32))
_DERIVED = {"tens": _RANKS.list.count_matches(10), "rank_sum": _RANKS.list.sum()}
"""The later columns that follow from what an old export holds."""


def save_export(tables: Tables, draft: Path, folder: Path, file_format: str) -> dict[str, int]:
    """Write every table to a draft of the folder, and return how many rows each has."""
    rows = {}
    for name in SCHEMAS:
        table, path = tables.scan(name), draft / f"{name}.{file_format}"
        if file_format == "csv":
            for_spreadsheets(table).sink_csv(path, include_bom=True)
        else:
            table.sink_parquet(path)
        rows[name] = table.select(pl.len()).collect().item()
    manifest = {
        "format": EXPORT_FORMAT,
        "file_format": file_format,
        "rows": rows,
        "tags": dict(tables._tags),
        "overrides": dict(tables._provenance.overrides),
        "sources_from": _relative(tables._provenance.home, folder),
        "filters": tables._filters,
        "lacks": tables._provenance.lacks,
    }
    (draft / EXPORT_MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n")
    return rows


def _relative(path: Path, start: Path) -> str:
    """Relative where it can be, so that logs and export can move together."""
    return Path(os.path.relpath(path, start) if path.drive == start.drive else path).as_posix()


def for_spreadsheets(table: pl.LazyFrame) -> pl.LazyFrame:
    """Put an apostrophe before any text that a spreadsheet would run as a formula."""
    guarded = table.with_columns(pl.col(pl.String).str.replace(_FORMULA_START, "'$1"))
    return guarded.rename(lambda name: f"'{name}" if name.lstrip()[:1] in tuple("=+-@") else name)


def open_export(folder: Path) -> Tables:
    path = folder / EXPORT_MANIFEST
    try:
        manifest = json.loads(path.read_bytes())
        if manifest["format"] != EXPORT_FORMAT:
            raise LogError(
                f"{path}: unknown format {brief(manifest['format'])}: "
                f'this version reads "{EXPORT_FORMAT}"'
            )
        if manifest["file_format"] != "parquet":
            raise LogError(f"{folder}: CSV loses types, so only a Parquet export loads again")
        return _opened(folder, manifest)
    except (json.JSONDecodeError, UnicodeError, KeyError, TypeError, AttributeError) as error:
        raise LogError(f"{path}: the manifest is damaged ({error})") from None


def _opened(folder: Path, manifest: dict[str, Any]) -> Tables:
    stamps = {name: _stamp(folder.absolute() / f"{name}.parquet") for name in SCHEMAS}
    frames = {name: _scan_table(folder, name, manifest["rows"]) for name in SCHEMAS}
    # A tag of an old export may have had the name that a column of `games` has now.
    tags = tag_columns(manifest["tags"])
    frames["games"] = frames["games"].rename({manifest["tags"][tag]: tags[tag] for tag in tags})
    lacks = list(manifest.get("lacks", ()))
    for name, frame in frames.items():
        stored = {column: column for column in SCHEMAS[name]} | {"time": time_column(tags)}
        missing = [c for c in SCHEMAS[name] if stored[c] not in frame.collect_schema()]
        frames[name] = frame.with_columns(
            _DERIVED.get(column, pl.lit(None)).cast(SCHEMAS[name][column]).alias(stored[column])
            for column in missing
        )
        lacks += [column for column in missing if column not in _DERIVED]
    lacks += [name for name in SCHEMAS if name not in manifest["rows"]]
    home = (folder.resolve() / manifest["sources_from"]).resolve()
    return Tables(
        _Export(folder.absolute(), frames, stamps),
        tags,
        Provenance(home, manifest["overrides"], lacks=tuple(lacks)),
        _filters=tuple(manifest.get("filters", ())),
    )


@dataclass(frozen=True)
class _Export:
    """Gives each table from its file, as long as that is the file that was loaded."""

    folder: Path
    frames: dict[str, pl.LazyFrame]
    stamps: dict[str, tuple[int, ...]]

    def __call__(self, table: str) -> pl.LazyFrame:
        if _stamp(self.folder / f"{table}.parquet") != self.stamps[table]:
            raise LogError(
                f"{self.folder}: the export has changed since it was loaded: load it again"
            )
        return self.frames[table]


def _stamp(path: Path) -> tuple[int, ...]:
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_ino, status.st_size, status.st_mtime_ns


def _scan_table(folder: Path, name: str, rows: dict[str, int]) -> pl.LazyFrame:
    path = folder / f"{name}.parquet"
    first_columns = SCHEMAS[name].keys() - LATER_COLUMNS.get(name, ())
    if name not in rows and not first_columns:
        return pl.LazyFrame(schema=SCHEMAS[name])
    problem = f"{path}: the export is damaged"
    if not path.exists():
        raise LogError(f"{problem}: it is missing")
    with explained(problem, LogError):
        table = pl.scan_parquet(path.resolve(), glob=False)
        has_columns = first_columns <= table.collect_schema().keys()
        if has_columns and table.select(pl.len()).collect().item() == rows[name]:
            return table
    raise LogError(f"{problem}: it is not the table that the manifest describes")
