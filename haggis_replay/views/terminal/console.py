"""Consoles that never read users' text as markup."""

import sys

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from haggis_replay.views.cells import Cells
from haggis_replay.views.text import clean

SEVERITY_STYLES = {"error": "bold red", "warning": "yellow"}
_WIDTH_IN_A_PIPE = 1000


class _Console(Console):
    def on_broken_pipe(self) -> None:
        raise BrokenPipeError


def console(*, stderr: bool = False) -> Console:
    stream = sys.stderr if stderr else sys.stdout
    width = None if stream.isatty() else _WIDTH_IN_A_PIPE
    return _Console(file=stream, width=width, markup=False, highlight=False, emoji=False)


def say(out: Console, text: str, style: str = "") -> None:
    """Print one line. The terminal wraps it, so that a command in it can be copied whole."""
    out.print(Text(clean(text), style), soft_wrap=True)


def table(cells: Cells) -> Table:
    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 1, 0, 0))
    for heading, right in zip(cells.headings, cells.is_number, strict=True):
        grid.add_column(Text(clean(heading)), justify="right" if right else "left", overflow="fold")
    for row in cells.rows:
        grid.add_row(*(Text(clean(cell)) for cell in row))
    return grid
