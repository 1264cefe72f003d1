"""Makes the whole engine compile or load at once, by calling each compiled entry point."""

from contextlib import suppress

from haggis_replay.engine.encoding import LEAD, encode_reading
from haggis_replay.engine.expert.options import view_of_board
from haggis_replay.engine.expert.search import Effort, Search
from haggis_replay.engine.solver.solver import Situation, Solver, Unsolved
from haggis_replay.play.board import Board
from haggis_replay.rules.cards import JACK, KING
from haggis_replay.rules.combinations import readings


def call_every_entry_point() -> None:
    solver = Solver(node_budget=1, table_entries=1)
    with suppress(Unsolved):
        solver.value(Situation(JACK, KING, None, 0, 0, 0, 0, leftovers=False))
    lead = JACK, encode_reading(next(iter(readings(JACK))))
    solver.outcomes(JACK, [KING], [lead], unseen=0, on_table=LEAD, pot=0, stakes=0, leftovers=False)

    board = Board.deal(["North", "East"], rules="rulebook", seed=1)
    board.push(board.legal_moves()[0])
    north, views = view_of_board(board, "North")
    north.bets(views)
    Search.of_board(board, "East", Effort(deals=2, candidates=1)).moves()
