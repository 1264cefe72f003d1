"""A hint for people."""

import polars as pl
from rich.console import Console

from haggis_replay.advice.hints import Hint
from haggis_replay.logs.records import move_words
from haggis_replay.play.board import Board
from haggis_replay.views.cells import cells
from haggis_replay.views.terminal.console import say
from haggis_replay.views.terminal.grid import Grid
from haggis_replay.words import about, count

_SHOWN = 10


def print_moment(out: Console, board: Board, player: str) -> None:
    made = board._run.moves_made
    when = f"after move {len(made)} ({move_words(made[-1])})" if made else "at the deal"
    hand = " ".join(board.hand(player) or ()) or "no cards"
    say(out, f"Round {board.position.round}, {when}. {player} holds {hand}.")


def print_hint(out: Console, hint: Hint, show_all: bool) -> None:
    if hint.bets:
        best = hint.bets[0]
        advice = f"Bet {best.move.bet}" if best.move.bet else "Do not bet"
        say(
            out,
            f"{advice}: this hand goes out first {about(best.out_first)} of the time.",
            "bold",
        )
    sure = next((option for option in hint.moves if option.possible == 1), None)
    if sure:
        top = hint.moves[0]
        otherwise = "" if top is sure else f", if the suits allow it. With any suits: {sure.words}"
        say(out, f"Best for {hint.player}: {top.words}{otherwise}", "bold")
    listed = [o for n, o in enumerate(hint.moves) if show_all or n < _SHOWN or o is sure]
    shown = hint._replace(moves=listed)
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
