"""A table that fits the terminal, and never breaks a figure."""

from collections.abc import Iterator
from dataclasses import dataclass

from rich import box
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult
from rich.table import Table
from rich.text import Text

from haggis_replay.views.cells import Cells
from haggis_replay.views.text import clean

_GAP = 2
_FOLDED = 14
"""The width to which a name may be folded."""


@dataclass(frozen=True)
class Grid:
    """Headings wrap first, then names fold, then the columns are split among several tables."""

    cells: Cells
    split_at: int | None = None
    """The column that best starts a second table."""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for number, columns in enumerate(self._parts(options.max_width + _GAP)):
            if number:
                yield Text()
            yield self._table(self._widths(columns, options.max_width + _GAP))

    def _parts(self, room: int) -> Iterator[list[int]]:
        columns = range(len(self.cells.headings))
        keys, part = list(columns[: self.cells.keys]), list[int]()
        is_split = self._needs(list(columns)) > room
        for column in columns[len(keys) :]:
            is_full = self._needs([*keys, *part, column]) > room
            if part and (is_full or (is_split and column == self.split_at)):
                yield keys + part
                part = []
            part.append(column)
        yield keys + part

    def _needs(self, columns: list[int]) -> int:
        return sum(self._least(column) + _GAP for column in columns)

    def _widths(self, columns: list[int], room: int) -> dict[int, int]:
        """What room is spare goes first to names, and then to headings."""
        widths, spare = {c: self._least(c) for c in columns}, max(0, room - self._needs(columns))
        for wanted in (self._widest, lambda column: cell_len(self._heading(column))):
            for column in sorted(columns, key=lambda c: wanted(c) - widths[c]):
                more = min(spare, max(0, wanted(column) - widths[column]))
                widths[column], spare = widths[column] + more, spare - more
        return widths

    def _least(self, column: int) -> int:
        word = min(_FOLDED, max(map(cell_len, self._heading(column).split()), default=1))
        widest = self._widest(column)
        return max(word, widest if self.cells.is_number[column] else min(_FOLDED, widest))

    def _heading(self, column: int) -> str:
        return clean(self.cells.headings[column])

    def _widest(self, column: int) -> int:
        return max((cell_len(clean(row[column])) for row in self.cells.rows), default=0)

    def _table(self, widths: dict[int, int]) -> Table:
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
        for column, width in widths.items():
            table.add_column(
                Text(self._heading(column)),
                justify="right" if self.cells.is_number[column] else "left",
                overflow="fold",
                width=width,
            )
        for row in self.cells.rows:
            table.add_row(*(Text(clean(row[column])) for column in widths))
        return table
