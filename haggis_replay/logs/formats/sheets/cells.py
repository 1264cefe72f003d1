"""The cells of a score sheet: where each one is, and how to read its text.

Every cell is kept as text, whatever type the spreadsheet gave it, so that `007` stays a name.
"""

import re
from collections.abc import Container, Iterable
from functools import lru_cache
from typing import NamedTuple

from haggis_replay.errors import HaggisError, brief
from haggis_replay.logs.notation import name, name_key
from haggis_replay.logs.origin import FieldPath, Origin
from haggis_replay.logs.validate import read_figure

UNSAVED = "#UNSAVED"
"""Stands for a formula whose value the workbook does not hold."""
NO_SAVED_VALUE = "the formula has no saved value: open the workbook, and save it again"

_NUMBER = re.compile(r"'?([+-]?\d{1,15}(?:[.,]0{1,2})?|[+-]?\d(?:[.,]\d{1,15})?e[+-]?0?\d)")
_NUMERIC = re.compile(
    r"(?!\d\d?\.\d\d?\.\d\d)[(~+−-]?\d[\d.,+]*\)? ?(?:[*?!]+|pts?\.?|points?)?|=.+"
)
_FORMULA_ERROR = re.compile(rf"#[^\d].*[!?]|#N/?[AVD]|##+|#ERROR|{UNSAVED}|Err:\d+")
_RESULT_SEPARATOR = re.compile(r"(?<=\d) *(?:[-–—−:/]|to|a|à|zu) *(?=\d)")
_YES = "x y yes true 1 1st first out ✓ ✔ ✅ ☑ * wahr vrai vero verdadero verdadeiro waar prawda"
_NO = "n no false 0 2 3 2nd 3rd second third ☐ falsch faux falso onwaar fałsz"
_MARKS = dict.fromkeys(
    f"{_YES} sant sand sann tosi pravda igaz истина ja oui si sí sì".split(), True
)
_MARKS |= dict.fromkeys(
    f"{_NO} falskt falsk usann epätosi nepravda hamis ложь nein non".split(), False
)
_DASHES = frozenset(["-", "–", "—", "−", "--", "/", "n/a"])
_MAX_CELLS_LISTED = 3


class Cell(NamedTuple):
    text: str
    row: int
    column: int
    line: int | None


class Row(NamedTuple):
    number: int
    line: int | None
    """The line in a text file. It exceeds `number` once a cell has held a line break."""
    cells: dict[int, str]
    """The text of the cells that are not empty, by column, counting from 0."""

    def text(self, column: int) -> str:
        return self.cells.get(column, "")

    def cell(self, column: int) -> Cell:
        return Cell(self.text(column), self.number, column, self.line)

    def written(self, columns: Container[int]) -> list[str]:
        """The texts in some columns, without the dashes that stand for nothing."""
        return [text for at, text in self.cells.items() if at in columns and not is_dash(text)]

    def numbers(self, columns: Container[int]) -> list[int]:
        """The whole numbers in some columns. A result such as 228-274 gives two."""
        texts = (text for cell in self.written(columns) for text in split_result(cell))
        return [value for value in map(number, texts) if value is not None]

    def has_numbers(self) -> bool:
        return any(map(looks_numeric, self.cells.values()))

    def is_words(self) -> bool:
        """Whether no cell starts with a digit, as a score or a date does."""
        return not any(text[0].isdigit() for text in self.cells.values())

    def over(self, defaults: dict[int, str]) -> "Row":
        """The row with these texts in those of its cells that are empty."""
        return self._replace(cells=dict(sorted((defaults | self.cells).items())))


class Worksheet(NamedTuple):
    name: str | None
    rows: Iterable[Row]
    problem: str | None = None
    """Why the worksheet cannot be read, if it cannot."""
    is_hidden: bool = False


def cell_name(row: int, column: int) -> str:
    """A cell's name in A1 notation.

    >>> cell_name(7, 2), cell_name(1, 26)
    ('C7', 'AA1')
    """
    letters = ""
    while column >= 0:
        column, letter = divmod(column, 26)
        column, letters = column - 1, chr(ord("A") + letter) + letters
    return f"{letters}{row}"


def column_name(column: int) -> str:
    """What a column with no heading is called, such as "column A"."""
    return f"column {cell_name(1, column)[:-1]}"


def column_cells(rows: Iterable[Row], column: int) -> list[Cell]:
    """The cells of a column that are not empty."""
    return [row.cell(column) for row in rows if column in row.cells]


def spot(sheet: str | None, cells: Iterable[Cell]) -> str:
    """The place of some cells, as a finding names it.

    >>> spot("March", [Cell("71", 7, 2, None), Cell("9", 7, 4, None)])
    "sheet 'March', cells C7, E7"
    """
    places = sorted({(cell.row, cell.column) for cell in cells})
    names = ", ".join(cell_name(*place) for place in places)
    if len(places) > _MAX_CELLS_LISTED:
        rows, columns = zip(*places, strict=True)
        names = f"{cell_name(min(rows), min(columns))}:{cell_name(max(rows), max(columns))}"
    where = f"cell {names}" if len(places) == 1 else f"cells {names}"
    return where if sheet is None else f"sheet {sheet!r}, {where}"


class SheetOrigin(Origin):
    """A game's origin that knows which cells each value came from."""

    def __init__(self, sheet: str | None, first: Cell) -> None:
        super().__init__(line=first.line)
        self._sheet, self.first = sheet, first
        self._cells: dict[FieldPath, list[tuple[FieldPath, Cell]]] = {}
        """Grouped by round, so that a look-up takes no longer in a long game."""

    def add(self, path: FieldPath, cell: Cell) -> None:
        self._cells.setdefault(_group(path), []).append((path, cell))

    def line_of(self, path: FieldPath) -> int | None:
        return self._cells_of(path)[0].line

    def spot_of(self, path: FieldPath) -> str:
        return spot(self._sheet, self._cells_of(path))

    def _cells_of(self, path: FieldPath) -> list[Cell]:
        """The cells of a value, or else those of the nearest value that contains it."""
        group = self._cells.get(_group(path), [])
        for depth in range(len(path), 0, -1):
            if found := [cell for own, cell in group if own[:depth] == path[:depth]]:
                return found
        return [self.first]


def _group(path: FieldPath) -> FieldPath:
    return path[:2] if path[:1] == ("rounds",) else ()


@lru_cache(maxsize=1 << 12)
def number(text: str) -> int | None:
    """The whole number in a cell, in any locale, or None. `1,000` and `1.000` are ambiguous.

    >>> number("71,00"), number("−8"), number("7.1E+01"), number("1.000")
    (71, -8, 71, None)
    """
    plain = name_key(text).replace("−", "-")
    found = _NUMBER.fullmatch(plain)
    value = float(found[1].replace(",", ".")) if found else None
    return int(value) if value is not None and value.is_integer() else None


def looks_numeric(text: str) -> bool:
    """Whether a number was meant, even if it is not a whole one or its formula failed."""
    return (
        number(text) is not None or bool(_NUMERIC.fullmatch(text.lower())) or is_formula_error(text)
    )


def are_mostly_numeric(texts: list[str]) -> bool:
    return 0 < len(texts) <= 2 * sum(map(looks_numeric, texts))


def holds_scores(rows: Iterable[Row], column: int) -> bool:
    """Whether at least half of what is written in a column is numbers."""
    return are_mostly_numeric([text for row in rows for text in row.written([column])])


def is_formula_error(text: str) -> bool:
    """Whether this is what a spreadsheet shows for a formula with no value."""
    return bool(_FORMULA_ERROR.fullmatch(text))


def label(text: str) -> str:
    """An id or a name, without the decimals that a spreadsheet adds to a number.

    >>> label("7.0"), label("007"), label("final")
    ('7', '007', 'final')
    """
    keep_as_typed = number(text) is None or (text.isascii() and text.isdigit())
    return name(text) if keep_as_typed else str(number(text))


def is_dash(text: str) -> bool:
    return text.lower() in _DASHES


def is_placeholder(text: str) -> bool:
    """Whether a cell holds only a dash, or a formula with no saved value."""
    return text == UNSAVED or is_dash(text)


def figure(text: str) -> int:
    """The points in a cell. Raises `HaggisError` if it holds no whole number."""
    if (value := number(text)) is not None:
        return read_figure(value)
    if text == UNSAVED:
        raise HaggisError(NO_SAVED_VALUE)
    advice = ": write 0, or leave the cell empty if it is not known" if is_dash(text) else ""
    raise HaggisError(f"{brief(text)} is not a whole number{advice}")


def split_result(text: str) -> list[str]:
    """Each player's score in a cell that holds them all.

    >>> split_result("228-274"), split_result("228 : 274 : 90"), split_result("228")
    (['228', '274'], ['228', '274', '90'], ['228'])
    """
    return _RESULT_SEPARATOR.split(text)


def mark(text: str) -> bool | None:
    """Whether a cell is ticked or says true, in any language. None if that is unclear."""
    key = name_key(text).replace("\ufe0f", "")
    return False if is_dash(key) else _MARKS.get(key if number(key) is None else str(number(key)))
