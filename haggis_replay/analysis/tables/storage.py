"""An export on disk: a file for each table, and `manifest.json`."""

import json
import os
from pathlib import Path

import polars as pl

from haggis_replay.analysis.tables.columns import SCHEMAS
from haggis_replay.analysis.tables.provenance import Provenance
from haggis_replay.analysis.tables.tables import Tables
from haggis_replay.errors import LogError, brief
from haggis_replay.logs.sources.paths import EXPORT_MANIFEST

EXPORT_FORMAT = "haggis-export/1"
FILE_FORMATS = ("parquet", "csv")
_FORMULA_START = r"^(\s*[=+\-@]|[\t\r])"


def save_export(tables: Tables, draft: Path, folder: Path, file_format: str) -> dict[str, int]:
    """Write every table to a draft of the folder, and return how many rows each has."""
    rows = {}
    for name in SCHEMAS:
        table, path = tables.scan(name), draft / f"{name}.{file_format}"
        if file_format == "csv":
            for_spreadsheets(table).sink_csv(path)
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
        frames = {name: _scan_table(folder, name, manifest["rows"][name]) for name in SCHEMAS}
        home = (folder.resolve() / manifest["sources_from"]).resolve()
        return Tables(frames.__getitem__, manifest["tags"], Provenance(home, manifest["overrides"]))
    except (json.JSONDecodeError, UnicodeError, KeyError, TypeError) as error:
        raise LogError(f"{path}: the manifest is damaged ({error})") from None


def _scan_table(folder: Path, name: str, rows: int) -> pl.LazyFrame:
    path = folder / f"{name}.parquet"
    try:
        table = pl.scan_parquet(path.resolve(), glob=False)
        has_columns = SCHEMAS[name].keys() <= table.collect_schema().keys()
        if has_columns and table.select(pl.len()).collect().item() == rows:
            return table
        reason = "it is not the table that the manifest describes"
    except (OSError, pl.exceptions.PolarsError) as error:
        reason = str(error).splitlines()[0] if path.exists() else "it is missing"
    raise LogError(f"{path}: the export is damaged: {reason}")
