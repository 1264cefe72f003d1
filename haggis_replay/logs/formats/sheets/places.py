"""Names the cells that a finding is about."""

from collections.abc import Iterable
from typing import NamedTuple

from haggis_replay.logs.formats.sheets.cells import Row, cell_name
from haggis_replay.logs.origin import FieldPath, Malformed, Origin

_MOST_LISTED = 3


class Cell(NamedTuple):
    text: str
    row: int
    column: int
    line: int | None


def cells_in(rows: Iterable[Row], column: int) -> list[Cell]:
    return [Cell(r.cells[column], r.number, column, r.line) for r in rows if column in r.cells]


def spot(sheet: str | None, cells: Iterable[Cell]) -> str:
    """
    >>> spot("March", [Cell("71", 7, 2, None), Cell("9", 7, 4, None)])
    "sheet 'March', cells C7, E7"
    """
    places = sorted({(cell.row, cell.column) for cell in cells})
    names = ", ".join(cell_name(*place) for place in places)
    if len(places) > _MOST_LISTED:
        rows, columns = zip(*places, strict=True)
        names = f"{cell_name(min(rows), min(columns))}:{cell_name(max(rows), max(columns))}"
    where = f"cell {names}" if len(places) == 1 else f"cells {names}"
    return where if sheet is None else f"sheet {sheet!r}, {where}"


def fault(reason: str, sheet: str | None, cells: Iterable[Cell]) -> Malformed:
    cells = list(cells)
    return Malformed(reason, (), cells[0].line, spot(sheet, cells))


class SheetOrigin(Origin):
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
        group = self._cells.get(_group(path), [])
        for depth in range(len(path), 0, -1):
            if found := [cell for own, cell in group if own[:depth] == path[:depth]]:
                return found
        return [self.first]


def _group(path: FieldPath) -> FieldPath:
    return path[:2] if path[:1] == ("rounds",) else ()
