"""A hint for people."""

import polars as pl
from rich.console import Console

from haggis_replay.advice.hints import Hint
from haggis_replay.play.words import count
from haggis_replay.replays.lessons import about
from haggis_replay.views.cells import cells
from haggis_replay.views.terminal.console import say
from haggis_replay.views.terminal.grid import Grid

_SHOWN = 10


def print_hint(out: Console, hint: Hint, show_all: bool) -> None:
    if hint.bets:
        best = hint.bets[0]
        advice = f"Bet {best.move.bet}" if best.move.bet else "Do not bet"
        say(
            out,
            f"{advice}: this hand goes out first {about(best.out_first)} of the time.",
            "bold",
        )
    if sure := next((option for option in hint.moves if option.possible == 1), None):
        say(out, f"Best for {hint.player}: {sure.words}", "bold")
    shown = hint if show_all else hint._replace(moves=hint.moves[:_SHOWN])
    rows = pl.DataFrame([*shown._replace(moves=[]).rows(), *shown._replace(bets=[]).rows()])
    rows = rows.rename({"out_first": "out_first_rate", "possible": "possible_share"})
    headings = {"value": "margin", "out_first_rate": "out first", "possible_share": "suits allow"}
    if (rows["possible_share"] == 1).all():
        rows = rows.drop("possible_share")
    out.print()
    out.print(Grid(cells(rows, headings)))
    out.print()
    if hidden := len(hint.moves) - len(shown.moves):
        say(out, f"--all lists {count(hidden, 'more move')}.", "dim")
    unbet = " Moves are valued with no bet." if hint.bets and hint.moves else ""
    say(out, f"Margins for the round are the expert's estimates.{unbet}", "dim")
