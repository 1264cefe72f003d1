"""Exports: a folder with a file for each table and `manifest.json`. Writes and opens them."""

import json
import os
import warnings
from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any, Unpack

import polars as pl

from haggis_replay.analysis.tables.build import (
    Logs,
    check_readable,
    expand_user,
    merge_spellings,
    tables_of,
)
from haggis_replay.analysis.tables.metadata import Metadata
from haggis_replay.analysis.tables.rows import ROWS
from haggis_replay.analysis.tables.schema import (
    LATER_COLUMNS,
    ROUND,
    SCHEMAS,
    TURN,
    VERDICTS,
    tag_columns,
    time_column,
)
from haggis_replay.analysis.tables.tables import Tables, metadata_of, with_chances, with_focus
from haggis_replay.analysis.tables.verdicts import verdicts
from haggis_replay.batch.selection import (
    NOTHING_MATCHES,
    Filters,
    Selection,
    given_logs,
    undated_note,
)
from haggis_replay.batch.workers import Workers
from haggis_replay.errors import HaggisError, LogError, Note, brief, explained, unknown
from haggis_replay.logs.options import DEFAULTS, ReadOptions
from haggis_replay.logs.outputs import replacing_folder
from haggis_replay.logs.paths import EXPORT_MANIFEST, Paths, is_export
from haggis_replay.logs.records import Game
from haggis_replay.play.game import Overrides

EXPORT_FORMAT = "haggis-export/1"
FILE_FORMATS = ("parquet", "csv")
_FORMULA_START = r"^(\s*[=+\-@]|[\t\r])"
_RANKS = pl.col("cards").str.extract_all(r"\d+").cast(pl.List(pl.Int32))
_SCORE = pl.col("score")
_DERIVED = {
    "tens": _RANKS.list.count_matches(10),
    "rank_sum": _RANKS.list.sum(),
    "margin": _SCORE - (_SCORE.sum().over(ROUND) - _SCORE) / (pl.len().over(ROUND) - 1),
}
"""How to compute the later columns that an old export lacks, where that is possible."""
_OWN_FILES = {EXPORT_MANIFEST, ".DS_Store"}
_OWN_FILES |= {f"{name}.{suffix}" for name in (*SCHEMAS, VERDICTS) for suffix in FILE_FORMATS}
_VERDICT_COLUMNS = {*TURN, "grade", "loss", "theme"}


def export(
    paths: Paths | Game | Iterable[Game],
    folder: str | os.PathLike[str],
    *,
    format: str = "parquet",
    chances: bool = False,
    coach: bool = False,
    rules: str | None = None,
    target: int | str | None = None,
    encoding: str | None = None,
    running_totals: bool = False,
    dates: str | None = None,
    columns: Mapping[str, str] | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
    **filters: Unpack[Filters],
) -> dict[str, int]:
    """Write every table to a folder, and return the number of rows in each.

    The games are processed in batches, so there may be more than fit in memory. An earlier export
    in the folder is replaced only once the new one is complete.

    Args:
        paths: Files, folders or patterns; games in memory; or the folder of another export.
        folder: Where to write. It must be new, empty or an earlier export.
        format: "parquet" or "csv". Only Parquet can be opened again with `load`.
        chances: Add to `hands` the expert's estimate that each hand goes out first.
        coach: Add the table `verdicts`, with the rows of `coach`. It takes as long as coaching.
        rules: A rule set, such as "rulebook", to use instead of each log's own.
        target: The score that ends a game, or "none", to use instead of each log's own.
        encoding: The encoding of text files that are not Unicode.
        running_totals: Read a score sheet's figures as totals so far, not as round scores.
        dates: "dmy" or "mdy": the order of day and month in dates such as 03/04/2026.
        columns: What a score sheet's headings mean, such as `{"Giro": "round"}`.
        jobs: How many worker processes to use. By default it depends on the size of the input.
        executor: An executor of your own to run the work on.
        progress: Show a progress bar if the work takes a while.
        **filters: Which games to keep, as for `load`.

    Example:
        >>> rows = hr.export("sample_logs/two_players.json", tmp_path / "tables")
        >>> rows["rounds"] == hr.load(tmp_path / "tables").rounds.height
        True
    """
    if format not in FILE_FORMATS:
        raise HaggisError(unknown("format", format, FILE_FORMATS))
    logs = Logs(
        given_logs(paths),
        Overrides.of(rules, target),
        Workers(jobs, executor, progress),
        ReadOptions(encoding, running_totals, dates, columns),
        Selection.of(**filters).rename,
    )
    inputs = [path for path in logs.given if isinstance(path, str)]
    numbers = count()

    def check(earlier: Path) -> None:
        held = list(earlier.iterdir())
        if held and not (is_export(earlier) and all(map(_is_export_file, held))):
            raise HaggisError(
                f"{folder} holds files that are no part of an export: name another folder"
            )

    with replacing_folder(folder, inputs, check) as (destination, draft):

        def store_on_disk(name: str, part: pl.DataFrame) -> pl.LazyFrame:
            if name in ("games", "results"):
                return part.lazy()
            part.write_parquet(path := draft.parent / f"{next(numbers)}.parquet", compression="lz4")
            return pl.scan_parquet(path, glob=False)

        tables = exported_tables(logs) or tables_of(logs, logs.build([*ROWS], store_on_disk))
        check_readable(tables)
        tables = tables.filter(**filters)
        if metadata_of(tables).filters and tables.games.is_empty():
            raise HaggisError(f"{NOTHING_MATCHES} Nothing was written.")
        if undated := metadata_of(tables).undated:
            warnings.warn(undated_note(undated), Note, stacklevel=2)
        source = with_chances(tables) if chances else tables
        frames = {name: source.scan(name) for name in SCHEMAS}
        if coach or metadata_of(tables).has_verdicts:
            # As in the other tables, a chosen player's games keep their opponents' rows.
            frames[VERDICTS] = verdicts(with_focus(tables, None), logs.workers).lazy()
        return _write_files(frames, metadata_of(tables), draft, destination, format)


def _is_export_file(path: Path) -> bool:
    return path.name in _OWN_FILES and path.is_file()


def _write_files(
    frames: dict[str, pl.LazyFrame], metadata: Metadata, draft: Path, folder: Path, file_format: str
) -> dict[str, int]:
    """Write the export into `draft`, which will become `folder`, and return the row counts."""
    rows = {}
    for name, table in frames.items():
        path = draft / f"{name}.{file_format}"
        if file_format == "csv":
            for_spreadsheets(table).sink_csv(path, include_bom=True)
        else:
            table.sink_parquet(path)
        rows[name] = table.select(pl.len()).collect().item()
    manifest = {
        "format": EXPORT_FORMAT,
        "file_format": file_format,
        "rows": rows,
        "tags": dict(metadata.tags),
        "overrides": metadata.options,
        "sources_from": _relative(metadata.home, folder),
        "filters": metadata.filters,
        "lacks": metadata.missing,
    }
    (draft / EXPORT_MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n")
    return rows


def _relative(path: Path, start: Path) -> str:
    """The path relative to `start` if possible, so that logs and export can move together."""
    return Path(os.path.relpath(path, start) if path.drive == start.drive else path).as_posix()


def for_spreadsheets(table: pl.LazyFrame) -> pl.LazyFrame:
    """The table with an apostrophe before any text that a spreadsheet would run as a formula."""
    guarded = table.with_columns(pl.col(pl.String).str.replace(_FORMULA_START, "'$1"))
    return guarded.rename(lambda name: f"'{name}" if name.lstrip()[:1] in tuple("=+-@") else name)


def exported_tables(logs: Logs) -> Tables | None:
    """The tables of the export that the paths name, or None if they name only logs."""
    folders = [expand_user(path) for path in logs.given if isinstance(path, str)]
    export = next(filter(is_export, folders), None)
    if export and len(folders) > 1:
        raise HaggisError(f"{export} is an export, and is read alone: export all the logs together")
    if export and (logs.overrides != Overrides() or logs.reading != DEFAULTS):
        raise HaggisError(f"{export} is already read and scored: export again to change how")
    return merge_spellings(_open(export), logs, {}) if export else None


def _open(folder: Path) -> Tables:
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
        return _from_manifest(folder, manifest)
    except (json.JSONDecodeError, UnicodeError, KeyError, TypeError, AttributeError) as error:
        raise LogError(f"{path}: the manifest is damaged ({error})") from None


def _from_manifest(folder: Path, manifest: dict[str, Any]) -> Tables:
    names = [*SCHEMAS, VERDICTS]
    versions = {name: _file_version(folder.absolute() / f"{name}.parquet") for name in names}
    frames = {name: _scan_table(folder, name, manifest["rows"]) for name in SCHEMAS}
    # A tag of an old export may have had the name that a column of `games` has now.
    tags = tag_columns(manifest["tags"])
    frames["games"] = frames["games"].rename({manifest["tags"][tag]: tags[tag] for tag in tags})
    absent = list(manifest.get("lacks", ()))
    for name, frame in frames.items():
        stored = {column: column for column in SCHEMAS[name]} | {"time": time_column(tags)}
        missing = [c for c in SCHEMAS[name] if stored[c] not in frame.collect_schema()]
        frames[name] = frame.with_columns(
            _DERIVED.get(column, pl.lit(None)).cast(SCHEMAS[name][column]).alias(stored[column])
            for column in missing
        )
        absent += [column for column in missing if column not in _DERIVED]
    absent += [name for name in SCHEMAS if name not in manifest["rows"]]
    if VERDICTS in manifest["rows"]:
        frames[VERDICTS] = _scan_table(folder, VERDICTS, manifest["rows"])
    home = (folder.resolve() / manifest["sources_from"]).resolve()
    options = manifest["overrides"]
    metadata = Metadata(
        tags,
        home,
        Overrides.of(options.get("rules"), options.get("target")),
        ReadOptions(**{key: options[key] for key in ReadOptions._fields if key in options}),
        missing=tuple(absent),
        filters=tuple(manifest.get("filters", ())),
        has_verdicts=VERDICTS in frames,
    )
    return Tables(_ExportedTables(folder.absolute(), frames, versions), metadata)


@dataclass(frozen=True)
class _ExportedTables:
    """Returns each table from its file, unless the file has changed since it was opened."""

    folder: Path
    frames: dict[str, pl.LazyFrame]
    versions: dict[str, tuple[int, ...]]

    def __call__(self, table: str) -> pl.LazyFrame:
        if _file_version(self.folder / f"{table}.parquet") != self.versions[table]:
            raise LogError(
                f"{self.folder}: the export has changed since it was loaded: load it again"
            )
        return self.frames[table]


def _file_version(path: Path) -> tuple[int, ...]:
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_ino, status.st_size, status.st_mtime_ns


def _scan_table(folder: Path, name: str, rows: dict[str, int]) -> pl.LazyFrame:
    path = folder / f"{name}.parquet"
    first_columns = set(SCHEMAS.get(name, _VERDICT_COLUMNS)) - set(LATER_COLUMNS.get(name, ()))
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
