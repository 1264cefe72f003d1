"""The compiled loop that solves every move of one hand against each of many opposing hands."""

import numpy as np
from numpy.typing import NDArray

from haggis_replay.engine.compiler import compiled
from haggis_replay.engine.encoding import BOMB, PASS, Moves, Record, Records, beats
from haggis_replay.engine.intrinsics import non_literal
from haggis_replay.engine.solver.alphabeta import INFINITY, alpha_beta, list_plays, winnings
from haggis_replay.engine.solver.hand import CARD_BITS, CARD_MASK, HandArrays

OUTCOME = np.dtype([("gains", "i8", (2,)), ("first", "i8")])
"""With best play: the points that the mover and the opponent still gain, and which goes out."""


@compiled()
def solve_moves(
    me: HandArrays,
    opponent: HandArrays,
    mine: int,
    theirs: Moves,
    prizes: Moves,
    on_table: int,
    pot: int,
    plays: Moves,
    table: Records,
    state: Record,
    outcomes: NDArray[np.void],
) -> None:
    """Fill `outcomes`, by opposing hand and by play. Each hand has its own prize for going out."""
    for number, held in enumerate(theirs):
        state["prize"] = prizes[number]
        for index, play in enumerate(plays):
            low, high = -INFINITY, INFINITY
            while low < high:
                target = (low + high + 1) // 2
                bound = _bound(me, opponent, mine, held, on_table, pot, play, target, table, state)
                low, high = (bound, high) if bound >= target else (low, bound)
            outcome = outcomes[number, index]
            _follow(me, opponent, mine, held, on_table, pot, play, low, table, state, outcome)


@compiled()
def _bound(
    me: HandArrays,
    opponent: HandArrays,
    mine: int,
    theirs: int,
    on_table: int,
    pot: int,
    play: int,
    target: int,
    table: Records,
    state: Record,
) -> int:
    """As `alpha_beta`, for one play or pass."""
    code, rest = play >> CARD_BITS, mine & ~(play & CARD_MASK)
    points: int = me[0][play & CARD_MASK]["points"]
    gain, pot = 0, pot + points
    if not rest:
        return winnings(opponent[0][theirs], state) + (-pot if code >= BOMB else pot)
    if play == PASS:
        gain, pot = (pot if on_table >= BOMB else -pot), 0
    return gain - alpha_beta(opponent, me, theirs, rest, code, pot, gain + 1 - target, table, state)


@compiled()
def _follow(
    me: HandArrays,
    opponent: HandArrays,
    mine: int,
    theirs: int,
    on_table: int,
    pot: int,
    play: int,
    value: int,
    table: Records,
    state: Record,
    outcome: Record,
) -> None:
    """Make a play of known value and the best moves after it, and write down how the round ends."""
    side, gains = 0, outcome["gains"]
    while True:
        if play == PASS:
            gains[side if on_table >= BOMB else 1 - side] += pot
            value, pot = value - (pot if on_table >= BOMB else -pot), 0
        on_table, pot = play >> CARD_BITS, pot + me[0][play & CARD_MASK]["points"]
        mine &= ~(play & CARD_MASK)
        if not mine:
            gains[1 - side if on_table >= BOMB else side] += pot
            gains[side] += winnings(opponent[0][theirs], state)
            outcome["first"] = side
            return
        me, opponent, mine, theirs, side, value = opponent, me, theirs, mine, 1 - side, -value
        if not me[0][mine]["first"]:
            list_plays(me, mine)
        play = non_literal(PASS)  # unless a play keeps the value
        for other in me[1][me[0][mine]["first"] : me[0][mine]["last"]]:
            tried = non_literal(other)
            if beats(tried >> CARD_BITS, on_table) and value <= _bound(
                me, opponent, mine, theirs, on_table, pot, tried, value, table, state
            ):
                play = tried
                break
