"""Reads the worksheets of an `.xlsx` or `.ods` workbook, with calamine.

The workbook's XML is scanned first, for two reasons. Calamine holds a worksheet as a full
rectangle, so one stray cell in a far corner would take all memory. It also returns an empty cell
for a formula that failed or was never calculated.
"""

import datetime
import io
import posixpath
import re
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TypeAlias
from xml.etree import ElementTree
from xml.parsers import expat
from xml.parsers.expat import ExpatError

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from haggis_replay.errors import cause_of
from haggis_replay.logs import limits
from haggis_replay.logs.formats.sheets.cells import UNSAVED, Row, Worksheet, cell_name
from haggis_replay.logs.origin import Malformed

_Corners: TypeAlias = tuple[tuple[int, int], tuple[int, int]]

_DAMAGED = "the workbook is damaged: open it in a spreadsheet, and save it again"
_DATE = re.compile(r"\d{4}-\d\d-\d\d(?: [\d:]+)?")
_MAX_CELLS = 10_000_000
_MAX_TEXT = 8 * limits.MAX_BYTES
_HUGE_DATE = "has a date, a duration or a number that is far too large: correct it"
_HUGE_NEGATIVE = re.compile(r"-(?:\d{12}|[\d.]+[eE]\+?(?:1[1-9]|[2-9]\d|\d{3}))")
_ERROR = "#ERROR"


@dataclass
class _Scan:
    """A worksheet's size and its failed formulas, as found in its XML."""

    rows: int = 0
    columns: int = 0
    text: int = 0
    """An upper bound on the characters in its cells, with repeated cells written out."""
    failed: defaultdict[int, dict[int, str]] = field(default_factory=lambda: defaultdict(dict))
    """The text to use for each formula that has no value, by row and column."""

    too_low: str | None = None
    """A cell with a number so low that calamine would panic if it were formatted as a date."""

    def problem(self) -> str | None:
        if self.too_low:
            return f"cell {self.too_low} {_HUGE_DATE}"
        if self.rows * self.columns > _MAX_CELLS:
            corner = cell_name(self.rows, self.columns - 1)
            return (
                f"it spans A1:{corner}, over the limit of {_MAX_CELLS:,} cells: "
                "delete any stray cells far from the scores, or save it as .csv"
            )
        return "its cells repeat too much text to be read" if self.text > _MAX_TEXT else None


def read_worksheets(archive: zipfile.ZipFile) -> Iterator[Worksheet]:
    members = _unpack(archive)
    try:
        scans = _prescan(members)
        book = CalamineWorkbook.from_filelike(_repack(members))
        del members
        for sheet in book.sheets_metadata:
            if sheet.typ != SheetTypeEnum.WorkSheet:
                continue
            scan = scans[sheet.name]
            if sheet.visible != SheetVisibleEnum.Visible:
                yield Worksheet(sheet.name, (), is_hidden=True)
            elif problem := scan.problem():
                yield Worksheet(sheet.name, (), problem)
            else:
                yield Worksheet(sheet.name, _rows(book.get_sheet_by_name(sheet.name), scan))
    except (CalamineError, ExpatError, SyntaxError, LookupError, ValueError) as error:
        raise Malformed(f"{_DAMAGED} ({error})") from None


def _unpack(archive: zipfile.ZipFile) -> dict[str, bytes]:
    """The workbook's XML files by name. `zipfile` reads no more than a member's declared size."""
    wanted = [
        m for m in archive.infolist() if m.filename.lower().endswith((".xml", ".rels", "mimetype"))
    ]
    if sum(member.file_size for member in wanted) > limits.MAX_BYTES:
        limit = f"the limit of {limits.MAX_BYTES >> 20} MB"
        raise Malformed(f"the workbook is over {limit} unpacked: split it, or save it as .csv")
    members = {}
    for member in wanted:
        with archive.open(member) as stream:
            members[member.filename] = stream.read(member.file_size)
    return members


def _repack(members: dict[str, bytes]) -> io.BytesIO:
    """A new zip of these members, so that calamine sees only what was measured."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    packed.seek(0)
    return packed


def _rows(sheet: CalamineSheet, scan: _Scan) -> Iterator[Row]:
    for row in _with_merged_dates(_stored_rows(sheet), sheet.merged_cell_ranges or ()):
        if row.number in scan.failed:
            yield row._replace(cells=scan.failed[row.number]).over(row.cells)
        elif row.cells:
            yield row


def _stored_rows(sheet: CalamineSheet) -> Iterator[Row]:
    if sheet.start is None:
        return
    number = 0
    try:
        for number, values in enumerate(sheet.iter_rows(), 1):
            cells = {
                at: text
                for at, value in enumerate(values, sheet.start[1])
                if value != "" and (text := _text(value))
            }
            yield Row(number, None, cells)
    except BaseException as error:  # a panic in calamine is no Exception
        if not isinstance(error, OverflowError | ValueError) and cause_of(error) is None:
            raise
        raise Malformed(f"row {number + 1} {_HUGE_DATE}") from None


def _with_merged_dates(rows: Iterable[Row], merged: Iterable[_Corners]) -> Iterator[Row]:
    """The rows with a merged date copied into each row that it covers, not only the first."""
    last_rows = {(top + 1, left): bottom + 1 for (top, left), (bottom, _) in merged}
    dates: dict[int, tuple[str, int]] = {}  # by column: a date, and its last row
    for row in rows:
        for at, text in row.cells.items():
            if (row.number, at) in last_rows and _DATE.fullmatch(text):
                dates[at] = text, last_rows[row.number, at]
        covering = {at: date for at, (date, last) in dates.items() if row.number <= last}
        yield row.over(covering) if covering and row.cells else row


def _text(value: object) -> str:
    """A cell's value as text.

    >>> _text(71.0), _text(70.99999999999999), _text(datetime.datetime(2026, 3, 14, 19, 30))
    ('71', '71', '2026-03-14 19:30')
    """
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime.datetime | datetime.time | datetime.timedelta):
        return str(value).partition(".")[0].removesuffix(" 00:00:00").removesuffix(":00")
    return str(value).strip()


def _prescan(members: dict[str, bytes]) -> dict[str, _Scan]:
    """A scan of each worksheet, by name."""
    if "xl/workbook.xml" not in members:
        return _OdsScanner(members["content.xml"]).sheets
    members = {name.lower(): data for name, data in members.items()}
    longest = max(map(len, members.get("xl/sharedstrings.xml", b"").split(b"si>")))
    links = ElementTree.fromstring(members["xl/_rels/workbook.xml.rels"])
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    scans = {}
    book = ElementTree.fromstring(members["xl/workbook.xml"])
    is_stale = any(c.get("fullCalcOnLoad") in ("1", "true") for c in book.iterfind("{*}calcPr"))
    for sheet in book.iterfind(".//{*}sheet"):
        link = next((value for key, value in sheet.items() if key.endswith("}id")), None)
        path = posixpath.normpath(posixpath.join("/xl", targets.get(link, ""))).lstrip("/")
        xml = members.pop(path.lower(), b"<a/>")
        scans[sheet.get("name", "")] = _XlsxScanner(xml, longest, is_stale).scan
    return scans


def _parse(
    xml: bytes, start: Callable[[str, dict[str, str]], None], text: Callable[[str], None]
) -> None:
    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.CharacterDataHandler = start, text
    parser.Parse(xml, True)


@lru_cache(maxsize=1 << 10)
def _column_index(letters: str) -> int:
    return sum((ord(c) - ord("A") + 1) * 26**n for n, c in enumerate(letters.upper()[::-1][:8])) - 1


class _XlsxScanner:
    """Scans one worksheet of an `.xlsx` file.

    A program that cannot calculate saves every formula as 0, and marks the workbook as stale.
    """

    def __init__(self, xml: bytes, longest_string: int, is_stale: bool) -> None:
        self.scan, self._longest = _Scan(), longest_string
        self._row, self._column, self._kind, self._element = 0, -1, "", ""
        self._unsaved, self._may_be_uncalculated = False, is_stale
        self._zero_formulas: list[tuple[int, int]] = []
        _parse(xml, self._start, self._text)
        self._leave_cell()
        for row, column in self._zero_formulas if self._may_be_uncalculated else ():
            self.scan.failed[row][column] = UNSAVED

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._element = element = name.rpartition(":")[2]
        if element == "c":
            self._leave_cell()
            self._kind, self._column = attributes.get("t", ""), self._column + 1
            if reference := attributes.get("r"):
                letters = reference.rstrip("0123456789")
                self._row, self._column = int(reference[len(letters) :]), _column_index(letters)
        elif element == "row":
            self._leave_cell()
            self._row, self._column = int(attributes.get("r", self._row + 1)), -1
        elif element in ("v", "is"):
            scan = self.scan
            scan.rows, scan.columns = (
                max(scan.rows, self._row),
                max(scan.columns, self._column + 1),
            )
            scan.text += self._longest if self._kind == "s" else 0
        elif element == "f":
            self._unsaved = self._kind != "str"

    def _text(self, text: str) -> None:
        if self._element == "v" and text.strip():
            if self._unsaved and text.strip() == "0":
                self._zero_formulas.append((self._row, self._column))
            elif self._unsaved:
                self._may_be_uncalculated = False
            self._unsaved = False
            if text[0] == "-" and _HUGE_NEGATIVE.match(text):
                self.scan.too_low = cell_name(self._row, self._column)
            if self._kind == "e":
                self.scan.failed[self._row][self._column] = text

    def _leave_cell(self) -> None:
        if self._unsaved:
            self.scan.failed[self._row][self._column], self._unsaved = UNSAVED, False


class _OdsScanner:
    """Scans a whole `.ods` file. Calamine loads all its worksheets, so they share one limit."""

    def __init__(self, xml: bytes) -> None:
        self.sheets: dict[str, _Scan] = {}
        self._sheet, self._whole = _Scan(), _Scan()
        self._row = self._rows = self._column = self._columns = self._area = 0
        _parse(xml, self._start, lambda text: self._count(len(text)))

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if name == "table:table":
            self._area += self._sheet.rows * self._sheet.columns
            self._sheet = self.sheets[attributes.get("table:name", "")] = _Scan()
            self._row = self._rows = 0
        elif name == "table:table-row":
            self._row, self._column, self._columns = self._row + self._rows, 0, 0
            self._rows = int(attributes.get("table:number-rows-repeated", 1))
        elif name in ("table:table-cell", "table:covered-table-cell"):
            self._column += self._columns
            self._columns = int(attributes.get("table:number-columns-repeated", 1))
            if "office:value-type" in attributes or "table:formula" in attributes:
                self._fill(attributes)
        elif name == "text:s":
            self._count(int(attributes.get("text:c", 1)))

    def _fill(self, attributes: dict[str, str]) -> None:
        sheet = self._sheet
        sheet.rows = self._row + self._rows
        sheet.columns = max(sheet.columns, self._column + self._columns)
        if self._area + sheet.rows * sheet.columns > _MAX_CELLS:
            raise Malformed(sheet.problem() or f"it is over the limit of {_MAX_CELLS:,} cells")
        if attributes.get("calcext:value-type") == "error":
            sheet.failed[self._row + 1][self._column] = _ERROR
        self._count(len(attributes.get("office:string-value", "")))

    def _count(self, characters: int) -> None:
        self._whole.text += characters * self._rows * self._columns
        if problem := self._whole.problem():
            raise Malformed(problem)
