"""The smallest calls that between them reach every compiled function that Python calls."""

from contextlib import suppress

from haggis_replay.engine.expert.options import view_of_board
from haggis_replay.engine.expert.search import Effort, rollout
from haggis_replay.engine.solver.search import Situation, Solver, Unsolved
from haggis_replay.play.board import Board, run_of


def call_every_entry_point() -> None:
    board = Board.deal(["North", "East"], rules="rulebook", seed=1)
    with suppress(Unsolved):
        Solver(node_budget=1).value(Situation.of(run_of(board).state))
    board.push(board.legal_moves()[0])
    north, views = view_of_board(board, "North")
    north.bets(views)
    east, views = view_of_board(board, "East")
    rollout(views, east.moves(views)[:1], Effort(deals=1, depth=1))
