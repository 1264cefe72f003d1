"""Printing lines and tables in a terminal. Users' text is never read as markup."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass

from rich import box
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult
from rich.table import Table
from rich.text import Text

from haggis_replay.views.cells import Cells
from haggis_replay.views.text import clean

SEVERITY_STYLES = {"error": "bold red", "warning": "yellow"}
_WIDTH_IN_A_PIPE = 1000
_GAP = 2
"""The spaces between two columns."""
_NAME_WIDTH = 14
"""Text in a table is never wrapped narrower than this."""


class _Console(Console):
    """A console that leaves a closed pipe to the caller. Rich would exit with 1."""

    def on_broken_pipe(self) -> None:
        raise BrokenPipeError


def console(*, stderr: bool = False) -> Console:
    """Return a console for standard output, or for standard error."""
    stream = sys.stderr if stderr else sys.stdout
    width = None if stream.isatty() else _WIDTH_IN_A_PIPE
    return _Console(file=stream, width=width, markup=False, highlight=False, emoji=False)


def say(out: Console, text: str, style: str = "") -> None:
    """Print one line. The terminal wraps it, so that a command in it can be copied whole."""
    out.print(Text(clean(text), style), soft_wrap=True)


@dataclass(frozen=True)
class Grid:
    """A table that fits the terminal, and never breaks a number across lines.

    If it is too wide, headings wrap first, then text cells. After that the columns are split
    among several tables, each repeating the key columns.
    """

    cells: Cells
    split_at: int | None = None
    """The column at which to start a second table, if one is needed."""

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for number, columns in enumerate(self._column_groups(options.max_width + _GAP)):
            if number:
                yield Text()
            yield self._table(self._widths(columns, options.max_width + _GAP))

    def _column_groups(self, room: int) -> Iterator[list[int]]:
        """Yield the columns of each table."""
        columns = range(len(self.cells.headings))
        keys, group = list(columns[: self.cells.keys]), list[int]()
        is_split = self._min_total(list(columns)) > room
        for column in columns[len(keys) :]:
            is_full = self._min_total([*keys, *group, column]) > room
            if group and (is_full or (is_split and column == self.split_at)):
                yield keys + group
                group = []
            group.append(column)
        yield keys + group

    def _min_total(self, columns: list[int]) -> int:
        return sum(self._min_width(column) + _GAP for column in columns)

    def _widths(self, columns: list[int], room: int) -> dict[int, int]:
        """Return each column's width. Spare room goes first to cells, and then to headings."""
        widths, spare = (
            {c: self._min_width(c) for c in columns},
            max(0, room - self._min_total(columns)),
        )
        for wanted in (self._widest_cell, lambda column: cell_len(self._heading(column))):
            for column in sorted(columns, key=lambda c: wanted(c) - widths[c]):
                more = min(spare, max(0, wanted(column) - widths[column]))
                widths[column], spare = widths[column] + more, spare - more
        return widths

    def _min_width(self, column: int) -> int:
        word = min(_NAME_WIDTH, max(map(cell_len, self._heading(column).split()), default=1))
        widest = self._widest_cell(column)
        return max(word, widest if self.cells.is_number[column] else min(_NAME_WIDTH, widest))

    def _heading(self, column: int) -> str:
        return clean(self.cells.headings[column])

    def _widest_cell(self, column: int) -> int:
        return max((cell_len(clean(row[column])) for row in self.cells.rows), default=0)

    def _table(self, widths: dict[int, int]) -> Table:
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
        table.show_header = any(self.cells.headings)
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
