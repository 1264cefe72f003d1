"""The worksheets of an `.xlsx` or `.ods` file."""

import datetime
import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from typing import TypeAlias
from xml.parsers.expat import ExpatError

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum

from haggis_replay.logs import limits
from haggis_replay.logs.formats.sheets.cells import Row, Worksheet
from haggis_replay.logs.formats.sheets.survey import Survey, survey
from haggis_replay.logs.origin import Malformed

_Corners: TypeAlias = tuple[tuple[int, int], tuple[int, int]]

_DAMAGED = "the workbook is damaged: open it in a spreadsheet, and save it again"
_DATE = re.compile(r"\d{4}-\d\d-\d\d(?: [\d:]+)?")


def worksheets(archive: zipfile.ZipFile) -> Iterator[Worksheet]:
    parts = _parts(archive)
    try:
        surveys = survey(parts)
        book = CalamineWorkbook.from_filelike(_packed(parts))
        del parts
        for sheet in book.sheets_metadata:
            if sheet.typ == SheetTypeEnum.WorkSheet:
                found = surveys[sheet.name]
                if problem := found.problem():
                    yield Worksheet(sheet.name, (), problem)
                else:
                    yield Worksheet(sheet.name, _rows(book.get_sheet_by_name(sheet.name), found))
    except (CalamineError, ExpatError, SyntaxError, LookupError, ValueError) as error:
        raise Malformed(f"{_DAMAGED} ({error})") from None


def _parts(archive: zipfile.ZipFile) -> dict[str, bytes]:
    """All but pictures and the like. `zipfile` reads no more of a member than it declares."""
    wanted = [
        m for m in archive.infolist() if m.filename.lower().endswith((".xml", ".rels", "mimetype"))
    ]
    if sum(member.file_size for member in wanted) > limits.MAX_BYTES:
        limit = f"the limit of {limits.MAX_BYTES >> 20} MB"
        raise Malformed(f"the workbook is over {limit} unpacked: split it, or save it as .csv")
    parts = {}
    for member in wanted:
        with archive.open(member) as stream:
            parts[member.filename] = stream.read(member.file_size)
    return parts


def _packed(parts: dict[str, bytes]) -> io.BytesIO:
    """The reader is given only what was measured."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    packed.seek(0)
    return packed


def _rows(sheet: CalamineSheet, found: Survey) -> Iterator[Row]:
    for row in _with_merged_dates(_written_rows(sheet), sheet.merged_cell_ranges or ()):
        if row.number in found.failed:
            yield _with_cells(row, row.cells | found.failed[row.number])
        elif row.cells:
            yield row


def _written_rows(sheet: CalamineSheet) -> Iterator[Row]:
    if sheet.start is None:
        return
    for number, values in enumerate(sheet.iter_rows(), 1):
        cells = {
            at: text
            for at, value in enumerate(values, sheet.start[1])
            if value != "" and (text := _text(value))
        }
        yield Row(number, None, cells)


def _with_merged_dates(rows: Iterable[Row], merged: Iterable[_Corners]) -> Iterator[Row]:
    """A workbook holds a merged cell's value in its first row alone."""
    last_rows = {(top + 1, left): bottom + 1 for (top, left), (bottom, _) in merged}
    dates: dict[int, tuple[str, int]] = {}  # by column: a date, and its last row
    for row in rows:
        for at, text in row.cells.items():
            if (row.number, at) in last_rows and _DATE.fullmatch(text):
                dates[at] = text, last_rows[row.number, at]
        covering = {at: date for at, (date, last) in dates.items() if row.number <= last}
        yield _with_cells(row, covering | row.cells) if covering and row.cells else row


def _with_cells(row: Row, cells: dict[int, str]) -> Row:
    return row._replace(cells=dict(sorted(cells.items())))


def _text(value: object) -> str:
    """
    >>> _text(71.0), _text(70.99999999999999), _text(datetime.datetime(2026, 3, 14, 19, 30))
    ('71', '71', '2026-03-14 19:30')
    """
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime.datetime | datetime.time | datetime.timedelta):
        return str(value).partition(".")[0].removesuffix(" 00:00:00").removesuffix(":00")
    return str(value).strip()
