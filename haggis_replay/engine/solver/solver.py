"""Finds the exact value and the best moves of a two-player position with both hands known."""

import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeAlias

import numpy as np

from haggis_replay.batch.workers import wait_for_result
from haggis_replay.engine.encoding import Records, encode_reading
from haggis_replay.engine.solver.alphabeta import ENTRY, INFINITY, SEARCH_STATE, alpha_beta
from haggis_replay.engine.solver.hand import CARD_BITS, Hand
from haggis_replay.engine.solver.many_hands import OUTCOME, solve_moves
from haggis_replay.rules import cards as c
from haggis_replay.rules.cards import NATURALS, ROUND_POINTS, WILDS, Cards
from haggis_replay.rules.combinations import Reading, preferred
from haggis_replay.rules.plays import legal_plays
from haggis_replay.rules.round import RoundState
from haggis_replay.rules.scoring import POINTS_PER_CARD_LEFT

TABLE_ENTRIES = 1 << 21
QUICK_NODES = 1_000_000
"""Ctrl-C cannot interrupt compiled code, so a search with more nodes than this moves to a thread.
"""
KEPT_HANDS = 4

SolverMove: TypeAlias = tuple[Cards, Reading | None]
PASS: SolverMove = (0, None)


class Situation(NamedTuple):
    """A two-player position with both hands known, reduced to what its final margin depends on.

    It is seen from the side of the player to move, so every move swaps the sides.
    """

    mine: Cards
    theirs: Cards
    on_table: Reading | None
    trick_points: int
    margin: int
    """The mover's points so far minus the opponent's; once the round is over, the final margin."""
    stakes: int
    """Both bets together: under every rule set the winner gains them all."""
    haggis_points: int
    leftovers: bool
    """Whether the winner scores the haggis and the cards still held."""

    @classmethod
    def of(cls, state: RoundState, *, on_table: Reading | None = None) -> "Situation":
        """The situation of a round. `on_table` picks the reading of a play that has several."""
        seat = state.turn
        if state.seats != 2 or not all(state.deal.hands) or state.over or seat is None:
            raise ValueError("a situation needs two known hands and a player to move")
        return cls(
            mine=state.holdable[seat],
            theirs=state.holdable[1 - seat],
            on_table=(on_table or preferred(state.on_table)) if state.trick else None,
            trick_points=sum(play.points for _, play, _ in state.trick),
            margin=sum(t.points if t.receiver == seat else -t.points for t in state.tricks),
            stakes=sum(state.stakes),
            haggis_points=ROUND_POINTS[2] - sum(c.points(h | WILDS) for h in state.deal.hands),
            leftovers=state.rules.leftovers == "first_out",
        )

    @property
    def over(self) -> bool:
        return not self.theirs

    @property
    def cards_left(self) -> int:
        return self.mine.bit_count() + self.theirs.bit_count()

    @property
    def prize(self) -> int:
        """What going out is worth, whatever the loser then holds."""
        return self.stakes + self.leftovers * self.haggis_points

    def moves(self) -> list[SolverMove]:
        """Every legal move, the simplest first."""
        if self.over:
            return []
        if self.on_table is None:
            return [*legal_plays(self.mine)]
        return [PASS, *legal_plays(self.mine, frozenset([self.on_table]))]

    def after(self, move: SolverMove) -> "Situation":
        """The opponent's situation after a legal move."""
        cards, reading = move
        turned = self._replace(mine=self.theirs, theirs=self.mine ^ cards, margin=-self.margin)
        if reading is None:
            return turned._trick_won(by_mover=True)
        played = turned._replace(on_table=reading, trick_points=self.trick_points + c.points(cards))
        return played._trick_won(by_mover=False)._round_lost() if played.over else played

    def with_opponent(self, naturals: Cards) -> "Situation":
        """The situation if the opponent held these natural cards, with the rest in the haggis."""
        unseen_points = self.haggis_points + c.points(self.theirs & NATURALS)
        return self._replace(
            theirs=naturals | self.theirs & WILDS, haggis_points=unseen_points - c.points(naturals)
        )

    def _trick_won(self, *, by_mover: bool) -> "Situation":
        bombed = self.on_table is not None and self.on_table.kind == "bomb"
        gain = self.trick_points if by_mover != bombed else -self.trick_points
        return self._replace(on_table=None, trick_points=0, margin=self.margin + gain)

    def _round_lost(self) -> "Situation":
        held = POINTS_PER_CARD_LEFT * self.mine.bit_count() + self.leftovers * c.points(self.mine)
        return self._replace(margin=self.margin - self.prize - held)


class Unsolved(Exception):
    """The node budget ran out."""


class Solver:
    """Finds exact values: the mover's final score for the round minus the opponent's.

    Each call may visit `node_budget` positions, and raises `Unsolved` if that is too few. What it
    caches makes later calls cheaper, in any round and under any rules, but changes no result.
    """

    def __init__(self, node_budget: int | None = None, table_entries: int = TABLE_ENTRIES) -> None:
        self.node_budget = node_budget
        self._node_limit = 0
        self._table = np.zeros(table_entries, ENTRY)
        self._state = np.zeros(1, SEARCH_STATE)[0]
        self._hands: list[Hand] = []

    @property
    def nodes(self) -> int:
        """The positions visited by all calls so far."""
        return int(self._state["nodes"])

    def value(self, situation: Situation) -> int:
        self._begin(situation)
        return self._value(situation)

    def value_of(self, situation: Situation, move: SolverMove) -> int:
        """The value for the mover of making this legal move."""
        self._begin(situation)
        return -self._value(situation.after(move))

    def best(self, situation: Situation) -> tuple[int, SolverMove]:
        """The value, and the first of `situation.moves()` that achieves it."""
        value = self.value(situation)
        return value, self._best_move(situation, value)

    def line(self, situation: Situation) -> list[SolverMove]:
        """The best moves of both players in turn, to the end of the round."""
        value, moves = self.value(situation), []
        while not situation.over:
            moves.append(self._best_move(situation, value))
            situation, value = situation.after(moves[-1]), -value
        return moves

    def outcomes(
        self,
        mine: Cards,
        theirs: Sequence[Cards],
        moves: Sequence[tuple[Cards, int]],
        *,
        unseen: Cards,
        on_table: int,
        pot: int,
        stakes: int,
        leftovers: bool,
    ) -> Records:
        """An `OUTCOME` for each hand that the opponent may hold, and each move's cards and code.

        Those hands are drawn from `unseen`, whose rest is the haggis. There is no node budget.
        """
        me, opponent = self._hand(mine), Hand(unseen | theirs[0], theirs[0].bit_count())
        subsets = np.array([opponent.subset(hand) for hand in theirs])
        # Hands that play alike are solved once.
        keys = opponent.arrays[0]["key"][subsets]
        _, unlike, copies = np.unique(keys, return_index=True, return_inverse=True)
        prizes = np.array([stakes + leftovers * c.points(unseen & ~theirs[n]) for n in unlike])
        plays = np.array([code << CARD_BITS | me.subset(cards) for cards, code in moves])
        found, state = np.zeros((len(unlike), len(plays)), OUTCOME), self._state
        state["leftovers"], state["node_limit"], state["stacked"] = leftovers, sys.maxsize, 0
        position = me.subset(mine), subsets[unlike], prizes, on_table, pot
        solve_moves(me.arrays, opponent.arrays, *position, plays, self._table, state, found)
        return found[copies]

    def _begin(self, situation: Situation) -> None:
        self._node_limit = (
            sys.maxsize if self.node_budget is None else self.nodes + self.node_budget
        )
        if not situation.over:
            # Tables built now for the whole hands serve every position that follows.
            self._hand(situation.mine)
            self._hand(situation.theirs)

    def _value(self, situation: Situation) -> int:
        """The value, by a binary search over null-window searches."""
        low, high = situation.margin - INFINITY, situation.margin + INFINITY
        while low < high:
            target = (low + high + 1) // 2
            bound = self._bound(situation, target)
            low, high = (bound, high) if bound >= target else (low, bound)
        return low

    def _best_move(self, situation: Situation, value: int) -> SolverMove:
        for move in situation.moves():
            if -self._bound(situation.after(move), 1 - value) >= value:
                return move
        raise ValueError("the round is over")

    def _bound(self, situation: Situation, target: int) -> int:
        """A lower bound on the value that reaches the target, or an upper bound that does not."""
        if situation.over:
            return situation.margin
        me, opponent, state = self._hand(situation.mine), self._hand(situation.theirs), self._state
        state["prize"], state["leftovers"] = situation.prize, situation.leftovers
        position = (
            me.subset(situation.mine),
            opponent.subset(situation.theirs),
            encode_reading(situation.on_table),
        )
        pot, gain = situation.trick_points, target - situation.margin
        return situation.margin + self._run(
            lambda: alpha_beta(me.arrays, opponent.arrays, *position, pot, gain, self._table, state)
        )

    def _run(self, call: Callable[[], int]) -> int:
        state = self._state
        state["node_limit"], state["stacked"] = min(self.nodes + QUICK_NODES, self._node_limit), 0
        result = call()
        if state["node_limit"] < self.nodes <= self._node_limit:
            state["node_limit"], state["stacked"] = self._node_limit, 0
            result = self._run_in_thread(call)
        if self.nodes > self._node_limit:
            raise Unsolved
        return result

    def _run_in_thread(self, call: Callable[[], int]) -> int:
        with ThreadPoolExecutor(1) as pool:
            try:
                return wait_for_result(pool.submit(call))
            finally:
                self._state["node_limit"] = 0

    def _hand(self, cards: Cards) -> Hand:
        """The tables of a recent hand that holds these cards, or else new ones."""
        hand = next((kept for kept in self._hands if not cards & ~kept.cards), None) or Hand(cards)
        self._hands = [hand, *(kept for kept in self._hands if kept is not hand)][:KEPT_HANDS]
        return hand
