"""Looks over a workbook's XML for what its reader does not tell.

The reader lays a worksheet out as a full rectangle, so one stray cell in a far corner would take
all memory. It also gives a formula that failed, or was never worked out, as an empty cell.
"""

import posixpath
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from xml.etree import ElementTree
from xml.parsers import expat

from haggis_replay.logs import limits
from haggis_replay.logs.formats.sheets.cells import UNSAVED, cell_name
from haggis_replay.logs.origin import Malformed

MAX_CELLS = 10_000_000
_MAX_TEXT = 8 * limits.MAX_BYTES
_ERROR = "#ERROR"


@dataclass
class Survey:
    rows: int = 0
    columns: int = 0
    text: int = 0
    """At most how many characters its cells come to, once repeated ones are written out."""
    failed: defaultdict[int, dict[int, str]] = field(default_factory=lambda: defaultdict(dict))
    """What to show for each formula that has no value, by row and column."""

    def problem(self) -> str | None:
        if self.rows * self.columns > MAX_CELLS:
            corner = cell_name(self.rows, self.columns - 1)
            return (
                f"it spans A1:{corner}, over the limit of {MAX_CELLS:,} cells: "
                "delete any stray cells far from the scores, or save it as .csv"
            )
        return "its cells repeat too much text to be read" if self.text > _MAX_TEXT else None


def survey(parts: dict[str, bytes]) -> dict[str, Survey]:
    """By worksheet."""
    if "xl/workbook.xml" not in parts:
        return _OpenDocument(parts["content.xml"]).sheets
    parts = {name.lower(): data for name, data in parts.items()}
    longest = max(map(len, parts.get("xl/sharedstrings.xml", b"").split(b"si>")))
    links = ElementTree.fromstring(parts["xl/_rels/workbook.xml.rels"])
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    surveys = {}
    for sheet in ElementTree.fromstring(parts["xl/workbook.xml"]).iterfind(".//{*}sheet"):
        link = next((value for key, value in sheet.items() if key.endswith("}id")), None)
        path = posixpath.normpath(posixpath.join("/xl", targets.get(link, ""))).lstrip("/")
        surveys[sheet.get("name", "")] = _OfficeSheet(
            parts.pop(path.lower(), b"<a/>"), longest
        ).found
    return surveys


def _parse(
    xml: bytes, start: Callable[[str, dict[str, str]], None], text: Callable[[str], None]
) -> None:
    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.CharacterDataHandler = start, text
    parser.Parse(xml, True)


@lru_cache(maxsize=1 << 10)
def _column(letters: str) -> int:
    return sum((ord(c) - ord("A") + 1) * 26**n for n, c in enumerate(letters.upper()[::-1][:8])) - 1


class _OfficeSheet:
    def __init__(self, xml: bytes, longest_string: int) -> None:
        self.found, self._longest = Survey(), longest_string
        self._row, self._column, self._kind, self._element = 0, -1, "", ""
        self._unsaved = False
        _parse(xml, self._start, self._text)
        self._leave_cell()

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._element = element = name.rpartition(":")[2]
        if element == "c":
            self._leave_cell()
            self._kind, self._column = attributes.get("t", ""), self._column + 1
            if reference := attributes.get("r"):
                letters = reference.rstrip("0123456789")
                self._row, self._column = int(reference[len(letters) :]), _column(letters)
        elif element == "row":
            self._leave_cell()
            self._row, self._column = int(attributes.get("r", self._row + 1)), -1
        elif element in ("v", "is"):
            found = self.found
            found.rows, found.columns = (
                max(found.rows, self._row),
                max(found.columns, self._column + 1),
            )
            found.text += self._longest if self._kind == "s" else 0
        elif element == "f":
            self._unsaved = self._kind != "str"

    def _text(self, text: str) -> None:
        if self._element == "v" and text.strip():
            self._unsaved = False
            if self._kind == "e":
                self.found.failed[self._row][self._column] = text

    def _leave_cell(self) -> None:
        if self._unsaved:
            self.found.failed[self._row][self._column], self._unsaved = UNSAVED, False


class _OpenDocument:
    """Its worksheets are all read at once, so together they must keep to the limit."""

    def __init__(self, xml: bytes) -> None:
        self.sheets: dict[str, Survey] = {}
        self._sheet, self._whole = Survey(), Survey()
        self._row = self._rows = self._column = self._columns = self._area = 0
        _parse(xml, self._start, lambda text: self._count(len(text)))

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if name == "table:table":
            self._area += self._sheet.rows * self._sheet.columns
            self._sheet = self.sheets[attributes.get("table:name", "")] = Survey()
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
        if self._area + sheet.rows * sheet.columns > MAX_CELLS:
            raise Malformed(sheet.problem() or f"it is over the limit of {MAX_CELLS:,} cells")
        if attributes.get("calcext:value-type") == "error":
            sheet.failed[self._row + 1][self._column] = _ERROR
        self._count(len(attributes.get("office:string-value", "")))

    def _count(self, characters: int) -> None:
        self._whole.text += characters * self._rows * self._columns
        if problem := self._whole.problem():
            raise Malformed(problem)
