"""python-chess on PGN and in random playouts, for scale."""

import io
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

import chess.pgn

import haggis_replay as hr
from benchmarks.timing import row, seconds_for

_GAMES, _PLIES = 500, 80
_PLAYERS = ("North", "East", "West")


def python_chess(_: Path) -> None:
    random = Random(0)
    boards = [_random_game(random) for _ in range(_GAMES)]
    pgn = io.StringIO("\n\n".join(str(chess.pgn.Game.from_board(board)) for board in boards))
    seconds = seconds_for(lambda: [chess.pgn.read_game(pgn) for _ in boards])
    moves = sum(len(board.move_stack) for board in boards)
    row("python-chess reading and checking PGN", f"{moves / seconds:,.0f} moves/s")


def playouts(_: Path) -> None:
    """Each move is chosen at random from a list of all the legal ones."""
    for seats in (2, 3):
        _playout_row(f"`Board`, a round for {seats} players", partial(_round_length, seats))
    _playout_row(f"python-chess, {_PLIES} plies", lambda r: len(_random_game(r).move_stack))


def _playout_row(what: str, play_out: Callable[[Random], int]) -> None:
    random, lengths = Random(0), list[int]()
    seconds = seconds_for(lambda: lengths.extend(play_out(random) for _ in range(_GAMES)))
    rates = f"{_GAMES / seconds:,.0f} playouts/s, {sum(lengths) / seconds:,.0f} moves/s"
    row(f"Random playouts: {what}", rates)


def _round_length(seats: int, random: Random) -> int:
    board, moves = hr.Board.deal(_PLAYERS[:seats], rules="rulebook", seed=random.getrandbits(32)), 0
    while not board.is_over:
        board.push(random.choice(board.legal_moves()))
        moves += 1
    return moves


def _random_game(random: Random) -> chess.Board:
    board = chess.Board()
    while len(board.move_stack) < _PLIES and (moves := list(board.legal_moves)):
        board.push(random.choice(moves))
    return board
