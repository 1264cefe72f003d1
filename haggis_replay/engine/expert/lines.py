"""Turns the play in one sampled deal into an ordinary round, which can be shown move by move."""

import numpy as np

from haggis_replay.engine.encoding import BET_AMOUNTS, BET_SHIFT, CARDS, Records
from haggis_replay.engine.expert.options import decode_reading
from haggis_replay.engine.expert.playouts import roll_out, thread_solver
from haggis_replay.engine.expert.rollouts import TO_THE_END
from haggis_replay.engine.solver.search import Situation
from haggis_replay.logs.records import Move, Round
from haggis_replay.play.run import Run, run_round
from haggis_replay.rules import cards as c
from haggis_replay.rules.combinations import Reading


def finished_round(so_far: Run, deal: Records, option: int, by_solver: bool) -> Run:
    """A round so far, with the hands of a deal, a move of the seat on turn, and all that follow."""
    state, players = deal[0], so_far.players
    hands = [int(cards) & c.NATURALS for cards in state["hands"] | state["played"]]
    haggis = int(state["unplayed"]) & ~sum(hands)
    dealt = dict(zip(players, map(c.text, hands), strict=False))
    run = run_round(Round(dealt, c.text(haggis), so_far.moves_made), players, so_far.state.rules)
    run.state.turn = int(state["turn"])
    run = _after(run, option & CARDS, decode_reading(option))
    if by_solver:
        for move in [] if run.state.over else thread_solver().line(Situation.of(run.state)):
            run = _after(run, *move)
        return run
    line = np.zeros(TO_THE_END, np.int64)
    roll_out(deal, int(state["turn"]), np.array([option]), TO_THE_END, line)
    options = iter(line.tolist())
    while not run.state.over:
        option = next(options)
        if bet := BET_AMOUNTS[option >> BET_SHIFT]:
            run = run.after(Move(players[run.state.turn or 0], bet=bet), None)
        run = _after(run, option & CARDS, decode_reading(option))
    return run


def _after(run: Run, cards: c.Cards, reading: Reading | None) -> Run:
    """The run after a play or a pass, and after any gift: to the opponent with fewer points."""
    players, declared = run.players, reading.declaration if reading else None
    move = Move(players[run.state.turn or 0], c.text(cards) or None, declared, passed=not cards)
    run = run.after(move, None)
    if (giver := run.state.giver) is not None:
        receiver = min(
            (seat for seat in range(3) if seat != giver),
            key=lambda seat: sum(t.points for t in run.state.tricks if t.receiver == seat),
        )
        run = run.after(Move(players[giver], give=players[receiver]), None)
    assert not run.illegal
    return run
