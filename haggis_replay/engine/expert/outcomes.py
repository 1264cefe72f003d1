"""The scores after an option in each deal, in one form for rollouts and for the solver."""

import threading
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from haggis_replay.engine.encoding import BET_AMOUNTS, CARDS, CODE_SHIFT, Floats, Moves, Records
from haggis_replay.engine.expert.first_look import thread_workspaces
from haggis_replay.engine.expert.net import load_nets
from haggis_replay.engine.expert.one_ply import EVALUATION
from haggis_replay.engine.expert.rollouts import TO_THE_END, play_deals, settle
from haggis_replay.engine.expert.view import EncodedView
from haggis_replay.engine.solver.solver import Solver
from haggis_replay.rules import cards as c

MOST_CARDS_SOLVED = (20, 18, 18, 12)
"""By the number of hidden cards: the most cards in both hands at which the solver is used."""
_TABLE_ENTRIES = 1 << 17

_thread = threading.local()


class Outcomes(NamedTuple):
    """Where play stopped in each deal, and how things stood for each seat there."""

    scores: Floats
    """The points so far, with the expected points from the bets."""
    to_come: Floats
    """The margin that the critic expects from the rest of the round."""
    first: Floats
    """The chance of going out first."""
    over: NDArray[np.bool_]

    @property
    def margins(self) -> NDArray[np.float64]:
        """The expected margin for the whole round."""
        scores, seats = self.scores.astype(float), self.scores.shape[1]
        ahead = (seats * scores - scores.sum(axis=1, keepdims=True)) / (seats - 1)
        return np.asarray(ahead + self.to_come)


class Rollouts(NamedTuple):
    """Deals that have been played on, with the critic's evaluation of each."""

    states: Records
    evaluations: Records

    def outcomes(self, seat: int, bet: int | None = None) -> Outcomes:
        """The outcomes, or those of the same play if the seat had bet this amount."""
        states, seats = self.states, self.states["seats"][0]
        if bet is not None:
            states = states.copy()
            states["bets"][:, seat] = BET_AMOUNTS.index(bet)
        scores = np.zeros((len(states), seats), np.float32)
        settle(states, self.evaluations, scores)
        to_come = self.evaluations["margin"][:, :seats] * ~states["over"][:, None]
        return Outcomes(scores, to_come, self.evaluations["first"][:, :seats], states["over"])


def roll_out(
    deals: Records, seat: int, options: Moves, depth: int, line: Moves | None = None
) -> Rollouts:
    """Make an option in each deal, and `depth` more moves. `line` gets the last deal's moves."""
    states, evaluations = deals.copy(), np.zeros(len(deals), EVALUATION)
    nets, workspaces = load_nets(int(deals["seats"][0])), thread_workspaces()
    line = np.zeros(TO_THE_END, np.int64) if line is None else line
    play_deals(
        nets.player, nets.critic, states, seat, options, depth, workspaces, evaluations, line
    )
    return Rollouts(states, evaluations)


def is_solvable(view: EncodedView) -> bool:
    """Whether the seat is to move in a two-player ending that is small enough for the solver."""
    now, hidden = view.now, view.hidden(1 - view.seat % 2)
    if now["seats"] != 2 or now["turn"] != view.seat or hidden >= len(MOST_CARDS_SOLVED):
        return False
    sizes = [int(hand).bit_count() for hand in now["hands"]]
    return max(sizes) < c.HAND_SIZE and sum(sizes) <= MOST_CARDS_SOLVED[hidden]


def solve(view: EncodedView, deals: Records, options: Sequence[int]) -> list[Outcomes]:
    """Each option's outcomes in these deals of a view, with best play and both hands face up."""
    now, order = view.now, [view.seat, 1 - view.seat]
    solved = thread_solver().outcomes(
        int(now["hands"][view.seat]),
        deals["hands"][:, 1 - view.seat].tolist(),
        [(option & CARDS, option >> CODE_SHIFT) for option in options],
        unseen=view.unseen,
        on_table=int(now["table"]),
        pot=int(now["pot"]),
        stakes=sum(BET_AMOUNTS[bet] for bet in now["bets"]),
        leftovers=bool(now["leftovers"]),
    )
    scores = (solved["gains"][..., order] + now["banked"][:2]).astype(np.float32)
    first = (solved["first"][..., None] == order).astype(np.float32)
    nothing, over = np.zeros((len(deals), 2), np.float32), np.ones(len(deals), bool)
    return [Outcomes(scores[:, n], nothing, first[:, n], over) for n in range(len(options))]


def thread_solver() -> Solver:
    """The calling thread's own solver."""
    if not hasattr(_thread, "solver"):
        _thread.solver = Solver(table_entries=_TABLE_ENTRIES)
    solver: Solver = _thread.solver
    return solver
