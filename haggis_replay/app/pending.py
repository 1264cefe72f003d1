"""Looks up, when they are called, functions that are being added elsewhere."""

from pkgutil import resolve_name
from typing import Any


def grade(board: Any, move: Any) -> Any:
    import haggis_replay as hr
    from haggis_replay.play.board import run_of, standing_of

    if "grade" in hr.__all__:
        return resolve_name("haggis_replay:grade")(board, move)
    (after := board.copy()).push(move)
    seat = board.players.index(move.player)
    grader = resolve_name("haggis_replay.advice.grading:Grader")(
        run_of(after), seat, standing_of(board), False
    )
    return list(grader.annotations())[-1]


def board_at(game: Any, round: int, move: int) -> Any:
    import haggis_replay as hr

    try:
        return resolve_name("haggis_replay.advice.hint:logged_board")(game, round, move, None)[0]
    except AttributeError:
        return hr.Board.from_game(game, round=round, move=move)
