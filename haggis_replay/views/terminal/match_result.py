"""A match's result for people."""

import polars as pl
from rich.console import Console

from haggis_replay.views.cells import cells
from haggis_replay.views.terminal.console import Grid, say
from haggis_replay.words import count


def print_match(out: Console, result: pl.DataFrame, deals: int, rules: str) -> None:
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
