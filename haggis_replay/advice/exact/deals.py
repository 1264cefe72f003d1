"""Could the player have known better? Compares moves over deals of the cards they had not seen."""

from collections import Counter
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from haggis_replay.advice.exact.decisions import Decision
from haggis_replay.bots.solver.search import Solver
from haggis_replay.bots.solver.situation import Move
from haggis_replay.intervals import student_t
from haggis_replay.rules import cards as c

FALSE_ALARMS = 0.025
"""At most about this share of sound moves are called mistakes, however many alternatives."""


class Improvement(NamedTuple):
    move: Move
    margin: float
    error: float
    """The standard error of the margin."""


def clear_improvement(solver: Solver, decision: Decision, deals: int) -> Improvement | None:
    """The best of the alternatives that gain clearly more than the sampling error."""
    gains = sampled_gains(solver, decision, deals)
    t = student_t(1 - FALSE_ALARMS / len(gains), freedom=deals)
    # One made-up deal with no gain keeps a few deals that happen to agree from seeming certain.
    estimates = (
        Improvement(move, fmean(each), stdev([0, *each]) / sqrt(deals))
        for move, each in gains.items()
    )
    clear = (estimate for estimate in estimates if estimate.margin > t * estimate.error)
    return max(clear, key=lambda estimate: estimate.margin, default=None)


def sampled_gains(solver: Solver, decision: Decision, deals: int) -> dict[Move, list[int]]:
    """For each alternative, what it gains over the played move in each deal."""
    situation, unseen = decision.situation, c.singles(decision.unseen)
    # The seed has only what the player could see, so where the unseen cards lay changes nothing.
    random = Random(f"{situation.mine} {decision.unseen}")
    held = (situation.theirs & c.NATURALS).bit_count()
    hands = Counter(sum(random.sample(unseen, held)) for _ in range(deals))
    gains = {move: list[int]() for move in situation.moves() if move != decision.played}
    for hand, times in hands.items():
        dealt = situation.with_opponent(hand)
        played = solver.value_of(dealt, decision.played)
        for move, each in gains.items():
            each += [solver.value_of(dealt, move) - played] * times
    return gains
