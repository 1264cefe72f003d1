"""The belief net, which says how well each hand that a seat may hold explains the seat's moves.

Its context is what everyone has seen, and its outcome is one such hand. Its output is the log of
that hand's likelihood, up to a constant. A change to its features needs new weights.
"""

import numpy as np
from numpy.typing import NDArray

from haggis_replay.engine.compiler import compiled
from haggis_replay.engine.encoding import (
    BOMB,
    CARDS,
    LEAD,
    PASS,
    TWOS,
    Moves,
    Record,
    code_of,
    shape_of,
)
from haggis_replay.engine.expert.features import (
    HAND_ROWS,
    KINDS,
    OPPONENT_ROWS,
    add_feature,
    best_plan,
    find_threats,
    hand_features,
    kind_of,
    list_plans,
    offsets,
    opponent_features,
    wilds_to_beat,
)
from haggis_replay.engine.expert.net import Net, Rows, forward, set_context
from haggis_replay.engine.intrinsics import non_literal, popcount
from haggis_replay.rules.cards import NATURALS, WILDS

_LATEST_TURNS = 10
"""How many of a seat's turns are described one by one."""
_LEADING, _ANSWERING, _PASSING = range(3)
_CLASSES = 3 * KINDS
"""The classes of turn: what the seat did, and the kind of combination."""

_RULES, _TO_LEAD, _SEATS, _MADE, _HELD, _DEALT, _LOWER, _SPLIT, _SHED, _ANSWER, BELIEF_ROWS = (
    offsets(
        0,
        2,
        2,
        3 * OPPONENT_ROWS,
        _CLASSES * 14,  # a turn, by its top rank
        HAND_ROWS,
        HAND_ROWS,
        _CLASSES * 2 * 9,  # the lower sets that would have done, for a costly move or another
        _CLASSES * 4 * 3,  # the cards kept of a set that was played, by its height
        _CLASSES * 2 * 12,  # how much a play eased the hand's plan, with wilds or without
        _CLASSES * 4 * 5,  # the wilds that a plain answer needed, by the height of the table
    )
)


@compiled()
def add_log_likelihoods(
    net: Net,
    state: Record,
    seat: int,
    turns: Moves,
    deals: Moves,
    workspace: Record,
    scores: NDArray[np.float64],
) -> None:
    """Add to each deal's score the net's output for the seat's hidden cards in it.

    `turns` are the seat's, as `EncodedView.turns` gives them.
    """
    public_features(state, seat, turns, workspace.context)
    set_context(net, workspace.context, workspace.activations)
    for number, hand in enumerate(deals[:, seat]):
        holding_features(state, seat, turns, hand, workspace.analysis, workspace.outcome)
        forward(net, workspace.outcome, workspace.activations)
        scores[number] += workspace.activations.sums[0]


@compiled()
def public_features(state: Record, seat: int, turns: Moves, out: Rows) -> None:
    """Write to `out` the features that do not depend on the seat's hidden cards."""
    out[0] = 0
    add_feature(out, _RULES + state.early_bets)
    add_feature(out, _TO_LEAD + (state.table == LEAD))
    for step in range(state.seats):
        opponent_features(state, (seat + step) % state.seats, _SEATS + step * OPPONENT_ROWS, out)
    for turn in range(max(len(turns) - _LATEST_TURNS, 0), len(turns)):
        table, move = turns[turn, 0], turns[turn, 1]
        add_feature(out, _MADE + 14 * _class_of(table, move) + ((code_of(move) or table) & 15))


@compiled()
def holding_features(
    state: Record, seat: int, turns: Moves, naturals: int, analysis: Record, out: Rows
) -> None:
    """Write to `out` the features of a hand that the seat may hold, now and at its past turns."""
    out[0], hand, lead = 0, naturals | state.hands[seat] & WILDS, non_literal(LEAD)
    dealt, unseen, plans = hand | state.played[seat], state.unplayed & ~hand, analysis.plans
    list_plans(dealt, plans)
    find_threats(unseen, popcount(unseen) // 2, analysis.threats)
    hand_features(hand, lead, analysis, non_literal(_HELD), out)
    hand_features(dealt, lead, analysis, non_literal(_DEALT), out)
    cost = best_plan(plans, hand, non_literal(0), plans.ends[0])[1]
    for turn in range(len(turns) - 1, max(len(turns) - _LATEST_TURNS, 0) - 1, -1):
        table, move = turns[turn, 0], turns[turn, 1]
        hand |= move & CARDS
        if move & NATURALS:
            after, cost = cost, best_plan(plans, hand, non_literal(0), plans.ends[0])[1]
            shed = min(max(cost - after + 14, 0) // 3, 11)
            with_wilds = 2 * _class_of(table, move) + (move & WILDS > 0)
            add_feature(out, _SHED + 12 * with_wilds + shed)
        _alternative_features(hand, table, move, out)


@compiled()
def _alternative_features(hand: int, table: int, move: int, out: Rows) -> None:
    """Add the features of what else a hand could have done at one turn."""
    class_, code = _class_of(table, move), code_of(move)
    is_costly = move == PASS or move & WILDS > 0 or code >= BOMB
    if LEAD < table < BOMB and is_costly:
        height = min((table & 15) // 3, 3)
        add_feature(out, _ANSWER + 5 * (4 * class_ + height) + wilds_to_beat(hand, table))
    width, length, top = shape_of(code if LEAD < code < BOMB else table)
    if length != 1:
        return
    whole = larger = 0  # the lower sets that would have done, whole or as part of a larger one
    for rank in range(max((table & 15) + 1, 2), 11 if is_costly else top):
        held = popcount(hand & TWOS << rank - 2)
        whole, larger = whole + (held == width), larger + (held > width)
    add_feature(out, _LOWER + 9 * (2 * class_ + is_costly) + 3 * min(whole, 2) + min(larger, 2))
    if move & NATURALS and code < BOMB:
        kept = popcount(hand & ~move & TWOS << top - 2)
        add_feature(out, _SPLIT + 3 * (4 * class_ + top // 3) + min(kept, 2))


@compiled()
def _class_of(table: int, move: int) -> int:
    if move == PASS:
        return _PASSING * KINDS + kind_of(table)
    return (_LEADING if table == LEAD else _ANSWERING) * KINDS + kind_of(code_of(move))
