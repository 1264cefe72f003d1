"""A match's result for people."""

import polars as pl
from rich.console import Console

from haggis_replay.play.words import count
from haggis_replay.views.cells import cells
from haggis_replay.views.terminal.console import say, table


def print_match(out: Console, result: pl.DataFrame, deals: int, rules: str) -> None:
    say(out, f"{count(deals, 'deal')} under {rules}, each with every seating", "bold")
    out.print(table(cells(result.rename({"out_first": "out_first_rate"}))))
    say(out, "Margin: points a round less the mean opponent's, with its 95% interval.", "dim")
    say(out, _verdict(result))


def _verdict(result: pl.DataFrame) -> str:
    if result["margin_low"].null_count():
        return "One deal is too few to tell."
    best = result.sort("margin").row(-1, named=True)
    if best["margin_low"] <= 0:
        return "No bot is ahead by more than chance gives."
    opponents = "its opponent" if result.height == 2 else "its opponents' mean"
    return f"{best['bot']} is ahead of {opponents}, beyond what chance gives."
