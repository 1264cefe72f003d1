"""Printing the result of a command that gives a DataFrame: as a table, CSV or JSON."""

import json
import sys

import polars as pl
from rich.console import Console

from haggis_replay.analysis.tables.export import for_spreadsheets
from haggis_replay.views.cells import cells
from haggis_replay.views.terminal.console import Grid, say
from haggis_replay.views.text import clean
from haggis_replay.words import count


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


def print_match(out: Console, result: pl.DataFrame, deals: int, rules: str) -> None:
    """Print a match's table, and for two bots whether one is stronger."""
    say(out, f"{count(deals, 'deal')} under {rules}, each with every seating", "bold")
    out.print(Grid(cells(result.rename({"out_first": "out_first_rate"}))))
    say(out, "Margin: points a round less the mean opponent's, with its 95% interval.", "dim")
    if result.height == 2:  # three margins would be three chances of a fluke
        say(out, _verdict(result))


def _verdict(result: pl.DataFrame) -> str:
    ahead = result.sort("margin").row(-1, named=True)
    if ahead["margin_low"] is None:
        return "One deal is too few to tell."
    if ahead["margin_low"] <= 0:
        return "The difference is within what chance gives."
    return f"{ahead['bot']} is stronger, beyond what chance gives."
