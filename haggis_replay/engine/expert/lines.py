"""Replays one sampled deal through the rules core, so that its moves can be shown to a user."""

from itertools import takewhile

import numpy as np

from haggis_replay.engine.encoding import BET_AMOUNTS, BET_SHIFT, CARDS, Records
from haggis_replay.engine.expert.options import decode_reading
from haggis_replay.engine.expert.outcomes import roll_out, thread_solver
from haggis_replay.engine.expert.rollouts import TO_THE_END
from haggis_replay.engine.solver.solver import Situation
from haggis_replay.logs.records import Move, Round
from haggis_replay.play.run import Run, make_moves, run_round, seats_of
from haggis_replay.rules import cards as c
from haggis_replay.rules.combinations import Reading
from haggis_replay.rules.round import RoundState
from haggis_replay.rules.scoring import score_round


def finished_round(so_far: Run, deal: Records, option: int, by_solver: bool) -> Run:
    """A round so far, with the hands of a deal, a move of the seat on turn, and all that follow."""
    state, players = deal[0], so_far.players
    hands = [int(cards) & c.NATURALS for cards in state["hands"] | state["played"]]
    haggis = int(state["unplayed"]) & ~sum(hands)
    dealt = dict(zip(players, map(c.text, hands), strict=False))
    moves, seats = so_far.moves_made, seats_of(players)
    record = Round(dealt, c.text(haggis), moves)
    table = run_round(record, players, so_far.state.rules).state
    table.turn = int(state["turn"])

    def make(move: Move) -> None:
        make_moves(table, [move], seats)
        moves.append(move)

    def play(cards: c.Cards, reading: Reading | None) -> None:
        declared = reading.declaration if reading else None
        make(Move(players[table.turn or 0], c.text(cards) or None, declared, passed=not cards))
        if table.giver is not None:
            make(Move(players[table.giver], give=players[_poorer_opponent(table, table.giver)]))

    play(option & CARDS, decode_reading(option))
    if by_solver:
        for cards, reading in [] if table.over else thread_solver().line(Situation.of(table)):
            play(cards, reading)
    else:
        line = np.zeros(TO_THE_END, np.int64)
        roll_out(deal, int(state["turn"]), np.array([option]), TO_THE_END, line)
        for later in takewhile(lambda _: not table.over, line.tolist()):
            if bet := BET_AMOUNTS[later >> BET_SHIFT]:
                make(Move(players[table.turn or 0], bet=bet))
            play(later & CARDS, decode_reading(later))
    return Run(record, players, table, len(moves), points=score_round(table))


def _poorer_opponent(table: RoundState, giver: int) -> int:
    """The opponent who has captured fewer points, and so is given a bombed trick."""
    return min((seat for seat in range(3) if seat != giver), key=table.captured)
