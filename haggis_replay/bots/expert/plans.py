"""Ways to split a hand into combinations: some sequences and bombs, and the rest as sets."""

import numpy as np

from haggis_replay.bots.compiler import compiled
from haggis_replay.bots.expert.machine import count, variable
from haggis_replay.bots.expert.moves import (
    MOST_MOVES,
    code_of,
    natural_bombs,
    ranks_of,
    sequences,
)
from haggis_replay.bots.solver.layout import BOMB, LEAD, Record
from haggis_replay.rules.cards import ALL_RANKS, JACK, NATURALS, QUEEN, WILDS

MOST_WILDS = 2
_MOST_PLANS = 256

PLANS = np.dtype(
    [
        ("moves", "i8", (MOST_MOVES,)),
        # Each plan is an earlier one, its `rest`, with one more play. Plan 0 has none.
        ("play", "i8", (_MOST_PLANS,)),
        ("cards", "i8", (_MOST_PLANS,)),
        ("rest", "i4", (_MOST_PLANS,)),
        ("cost", "i4", (_MOST_PLANS,)),
        ("ends", "i8", (MOST_WILDS + 1,)),  # where the plans with 0, 1 and 2 wilds end
    ],
    align=True,
)

# Rough guesses at how hard each combination is to shed. They only choose the plan to describe.
_SEQUENCE_COST, _BOMB_COST = 7, -7
_SINGLE_COSTS = np.array([14, 14, 13, 13, 12, 11, 10, 8, 5])
_SET_COSTS = np.array([12, 12, 11, 10, 9, 8, 6, 4, 1])
_HAS_RANK = np.arange(ALL_RANKS + 1)[:, None] >> np.arange(9) & 1
_ONE_OR_MORE, _TWO_OR_MORE = _HAS_RANK @ _SINGLE_COSTS, _HAS_RANK @ (_SET_COSTS - _SINGLE_COSTS)


@compiled()
def list_plans(hand: int, plans: Record) -> None:
    """List the plans of a hand. They serve every part of it too."""
    wilds, lead = min(count(hand & WILDS), MOST_WILDS), variable(LEAD)
    narrow = variable(True) > 0
    stand_ins = (0, JACK, JACK | QUEEN)[wilds]
    many = sequences(hand & NATURALS | stand_ins, lead, narrow, plans.moves, variable(0))
    many = natural_bombs(hand, lead, plans.moves, many)
    plans.cards[0], plans.cost[0], n = 0, 0, 1
    for needed in range(MOST_WILDS + 1):
        for play in plans.moves[:many]:
            if count(play & WILDS) == needed and count(play & NATURALS) >= 2 * needed:
                n = _extend(plans, play, plans.ends[0] if needed else n, n)
        plans.ends[needed] = n


@compiled()
def _extend(plans: Record, play: int, earlier: int, n: int) -> int:
    cost = _BOMB_COST if code_of(play) >= BOMB else _SEQUENCE_COST
    for rest in range(earlier):
        if not plans.cards[rest] & play and n < _MOST_PLANS:
            plans.play[n], plans.cards[n] = play, plans.cards[rest] | play & NATURALS
            plans.rest[n], plans.cost[n] = rest, plans.cost[rest] + cost
            n += 1
    return n


@compiled()
def best_plan(plans: Record, hand: int, wilds: int) -> tuple[int, int]:
    """The cheapest plan that takes just so many wilds, and its cost. If there is none, plan 0."""
    best, least = 0, 1000
    for plan in range(plans.ends[wilds - 1] if wilds else 0, plans.ends[wilds]):
        if not plans.cards[plan] & ~hand:
            sets = hand & NATURALS ^ plans.cards[plan]
            cost = plans.cost[plan] + _ONE_OR_MORE[ranks_of(sets)] + _TWO_OR_MORE[_twice(sets)]
            if cost < least:
                best, least = plan, cost
    return best, least


@compiled()
def _twice(cards: int) -> int:
    """The ranks that are held more than once."""
    once = twice = 0
    for shift in range(0, 45, 9):
        twice |= once & cards >> shift
        once |= cards >> shift
    return twice & ALL_RANKS
