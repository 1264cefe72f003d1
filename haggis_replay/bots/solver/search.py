"""Exact values and best moves for two players who see both hands."""

import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from haggis_replay.batch.workers import wait_for_result
from haggis_replay.bots.solver.hand import Hand
from haggis_replay.bots.solver.kernel import BEYOND_ANY_VALUE, search
from haggis_replay.bots.solver.layout import ENTRY, JOB, encode
from haggis_replay.bots.solver.situation import Move, Situation
from haggis_replay.rules.cards import Cards

TABLE_ENTRIES = 1 << 21
QUICK_NODES = 1_000_000
"""Compiled code is deaf to Ctrl-C, so a search that needs more than this moves to a thread."""
KEPT_HANDS = 4


class Unsolved(Exception):
    """The node budget ran out."""


class Solver:
    """Values are the mover's final score for the round minus the opponent's.

    Each call may visit `node_budget` positions, and raises `Unsolved` if that is too few. What it
    learns makes later calls cheaper, in any round and under any rules, but changes no result.
    """

    def __init__(self, node_budget: int | None = None) -> None:
        self.node_budget = node_budget
        self._node_limit = 0
        self._table = np.zeros(TABLE_ENTRIES, ENTRY)
        self._job = np.zeros(1, JOB)[0]
        self._hands: list[Hand] = []

    @property
    def nodes(self) -> int:
        """The positions visited by all calls so far."""
        return int(self._job["nodes"])

    def value(self, situation: Situation) -> int:
        self._begin(situation)
        return self._value(situation)

    def value_of(self, situation: Situation, move: Move) -> int:
        """The value for the mover of making this legal move."""
        self._begin(situation)
        return -self._value(situation.after(move))

    def best(self, situation: Situation) -> tuple[int, Move]:
        """The value, and the first of `situation.moves()` that achieves it."""
        value = self.value(situation)
        return value, self._achieving(situation, value)

    def line(self, situation: Situation) -> list[Move]:
        """The best moves of both players in turn, to the end of the round."""
        value, moves = self.value(situation), []
        while not situation.over:
            moves.append(self._achieving(situation, value))
            situation, value = situation.after(moves[-1]), -value
        return moves

    def _begin(self, situation: Situation) -> None:
        self._node_limit = (
            sys.maxsize if self.node_budget is None else self.nodes + self.node_budget
        )
        if not situation.over:
            # Laid out now, the whole hands serve every position that follows.
            self._hand(situation.mine)
            self._hand(situation.theirs)

    def _value(self, situation: Situation) -> int:
        low, high = situation.margin - BEYOND_ANY_VALUE, situation.margin + BEYOND_ANY_VALUE
        while low < high:
            target = (low + high + 1) // 2
            bound = self._bound(situation, target)
            low, high = (bound, high) if bound >= target else (low, bound)
        return low

    def _achieving(self, situation: Situation, value: int) -> Move:
        for move in situation.moves():
            if -self._bound(situation.after(move), 1 - value) >= value:
                return move
        raise ValueError("the round is over")

    def _bound(self, situation: Situation, target: int) -> int:
        """A lower bound on the value that reaches the target, or an upper bound that does not."""
        if situation.over:
            return situation.margin
        me, foe, job = self._hand(situation.mine), self._hand(situation.theirs), self._job
        job["prize"], job["leftovers"] = situation.prize, situation.leftovers
        position = me.part(situation.mine), foe.part(situation.theirs), encode(situation.on_table)
        pot, gain = situation.trick_points, target - situation.margin
        return situation.margin + self._run(
            lambda: search(me.laid, foe.laid, *position, pot, gain, self._table, job)
        )

    def _run(self, compiled: Callable[[], int]) -> int:
        job = self._job
        job["node_limit"], job["stacked"] = min(self.nodes + QUICK_NODES, self._node_limit), 0
        result = compiled()
        if job["node_limit"] < self.nodes <= self._node_limit:
            job["node_limit"], job["stacked"] = self._node_limit, 0
            result = self._run_in_thread(compiled)
        if self.nodes > self._node_limit:
            raise Unsolved
        return result

    def _run_in_thread(self, compiled: Callable[[], int]) -> int:
        with ThreadPoolExecutor(1) as pool:
            try:
                return wait_for_result(pool.submit(compiled))
            finally:
                self._job["node_limit"] = 0

    def _hand(self, cards: Cards) -> Hand:
        """A recent hand that holds these cards, or else a new one."""
        hand = next((kept for kept in self._hands if not cards & ~kept.cards), None) or Hand(cards)
        self._hands = [hand, *(kept for kept in self._hands if kept is not hand)][:KEPT_HANDS]
        return hand
