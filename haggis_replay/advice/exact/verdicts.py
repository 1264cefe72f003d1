"""Values the decisions of a round, and gives each its verdict."""

import threading
from collections.abc import Sequence
from itertools import cycle
from typing import NamedTuple

from haggis_replay.advice.exact.deals import clear_improvement
from haggis_replay.advice.exact.decisions import Decision, words
from haggis_replay.bots.solver.search import Solver, Unsolved
from haggis_replay.bots.solver.situation import Move

ALWAYS_SOLVED_CARDS = 24
NODE_BUDGET = 150_000_000
"""For each value of a position with more cards than that."""
MOST_CARDS_SAMPLED = 20
_this_thread = threading.local()


class Verdict(NamedTuple):
    best: int | None = None
    played: int | None = None
    cost: int | None = None
    best_move: str | None = None
    verdict: str = "unsolved"
    alternative: str | None = None
    margin: float | None = None
    margin_error: float | None = None
    line: str | None = None


def judge_round(deals: int, decisions: Sequence[Decision]) -> list[Verdict]:
    """Backwards, since each position's search passes through the later ones."""
    solver, verdicts = _solver(), [Verdict()] * len(decisions)
    for index, decision in reversed(list(enumerate(decisions))):
        large = decision.situation.cards_left > ALWAYS_SOLVED_CARDS
        solver.node_budget = NODE_BUDGET if large else None
        try:
            verdicts[index] = judge(solver, decision, deals)
        except Unsolved:
            break  # the earlier positions are larger still
    return verdicts


def judge(solver: Solver, decision: Decision, deals: int) -> Verdict:
    situation = decision.situation
    played, best = solver.value_of(situation, decision.played), solver.value(situation)
    if played == best:
        verdict = "best" if len(situation.moves()) > 1 else "forced"
        return Verdict(best, played, 0, words(decision.played), verdict)
    costly = Verdict(best, played, best - played, words(solver.best(situation)[1]), "unchecked")
    if not deals or situation.cards_left > MOST_CARDS_SAMPLED:
        return costly
    better = clear_improvement(solver, decision, deals)
    if better is None:
        return costly._replace(verdict="hindsight")
    return costly._replace(
        verdict="mistake",
        alternative=words(better.move),
        margin=round(better.margin, 2),
        margin_error=round(better.error, 2),
        line=_line(solver, decision, better.move),
    )


def _line(solver: Solver, decision: Decision, first: Move) -> str:
    """A move, and the best play that follows it with the cards as they really lay."""
    moves = [first, *solver.line(decision.situation.after(first))]
    turns = zip(cycle([decision.player, decision.opponent]), moves, strict=False)
    return ", ".join(f"{player} {words(move)}" for player, move in turns)


def _solver() -> Solver:
    """One for each thread: its table is large and serves every round, but cannot be shared."""
    if not hasattr(_this_thread, "solver"):
        _this_thread.solver = Solver()
    solver: Solver = _this_thread.solver
    return solver
