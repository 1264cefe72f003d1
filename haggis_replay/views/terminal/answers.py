"""Prints the answer to a question as a table, CSV or JSON."""

import json
import sys

import polars as pl
from rich.console import Console

from haggis_replay.analysis.tables.export import for_spreadsheets
from haggis_replay.views.cells import cells
from haggis_replay.views.terminal.console import Grid, say
from haggis_replay.views.text import clean


def print_answer(out: Console, frame: pl.DataFrame, output_format: str = "table") -> None:
    if output_format == "json":
        sys.stdout.write(json.dumps(frame.to_dicts(), indent=1, default=str) + "\n")
    elif output_format == "csv":
        printable = frame.with_columns(pl.col(pl.String).map_elements(clean, pl.String))
        text = for_spreadsheets(printable.rename(clean).lazy()).collect().write_csv()
        sys.stdout.buffer.write(text.encode())
    elif frame.is_empty():
        say(out, "Nothing to count.", "dim")
    else:
        out.print(Grid(cells(frame)))


def print_moments(out: Console, moments: pl.DataFrame) -> None:
    """Print each row of `find`, with its command."""
    for player, what, command in moments.select("player", "what", "command").iter_rows():
        say(out, f"{player} {what}")
        say(out, f"  {command}", "cyan")
