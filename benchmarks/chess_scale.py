"""python-chess on PGN, for scale."""

import io
from pathlib import Path
from random import Random

import chess.pgn

from benchmarks.timing import row, seconds_for

_GAMES, _PLIES = 500, 80


def python_chess(_: Path) -> None:
    random = Random(0)
    boards = [_random_game(random) for _ in range(_GAMES)]
    pgn = io.StringIO("\n\n".join(str(chess.pgn.Game.from_board(board)) for board in boards))
    seconds = seconds_for(lambda: [chess.pgn.read_game(pgn) for _ in boards])
    moves = sum(len(board.move_stack) for board in boards)
    row("python-chess reading and checking PGN", f"{moves / seconds:,.0f} moves/s")


def _random_game(random: Random) -> chess.Board:
    board = chess.Board()
    while len(board.move_stack) < _PLIES and (moves := list(board.legal_moves)):
        board.push(random.choice(moves))
    return board
