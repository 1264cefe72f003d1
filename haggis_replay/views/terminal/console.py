"""Consoles that never read users' text as markup."""

import sys

from rich.console import Console
from rich.text import Text

from haggis_replay.views.cells import Cells
from haggis_replay.views.terminal.grid import Grid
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


def table(cells: Cells) -> Grid:
    return Grid(cells)
