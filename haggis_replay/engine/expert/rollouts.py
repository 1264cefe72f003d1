"""The compiled work on sampled deals: weighing each one, and playing an option out in it."""

import numpy as np

from haggis_replay.engine.compiler import compiled
from haggis_replay.engine.encoding import (
    LEAD,
    PASS,
    Floats,
    Moves,
    Record,
    Records,
)
from haggis_replay.engine.expert.lookahead import (
    LIKELY_MOVES,
    encode_position,
    evaluate_move,
    evaluate_options,
)
from haggis_replay.engine.expert.net import Net
from haggis_replay.engine.expert.rules import (
    generate_moves,
    make_move,
    may_bet,
    settled_margin,
    settled_points,
)
from haggis_replay.engine.intrinsics import non_literal, popcount
from haggis_replay.rules.cards import NATURALS, WILDS

TO_THE_END = 200
"""More moves than any round has."""

_LARGEST_LEAD = 10
"""A lead from a larger hand has so many options that it is compared only with its variants."""


@compiled()
def move_costs(
    net: Net,
    state: Record,
    mover: int,
    option: int,
    hands: Moves,
    workspace: Record,
    costs: Floats,
    chances: Floats,
) -> None:
    """For each hand that the mover may have held, find how many points a move gave up.

    `chances` gets the mover's chance of going out first after it. `state` is scratch.
    """
    for number, hand in enumerate(hands):
        state.hands[mover], best = hand, -np.inf
        if _only_move(state, mover, workspace) and option == PASS:
            continue
        is_long_lead = state.table == LEAD and popcount(hand) > _LARGEST_LEAD
        encode_position(net, state, mover, workspace)
        for other in workspace.options[: workspace.count]:
            if not is_long_lead or _is_variant(other, option):
                evaluate_move(net, state, mover, other, workspace)
                best = max(best, workspace.evaluation.margin[mover])
        evaluate_move(net, state, mover, option, workspace)
        costs[number] = max(best - workspace.evaluation.margin[mover], 0)
        chances[number] = workspace.evaluation.first[mover]


@compiled()
def _is_variant(other: int, play: int) -> bool:
    """Whether another play uses some of the same natural cards, and no more wilds."""
    return other & play & NATURALS != 0 and popcount(other & WILDS) <= popcount(play & WILDS)


@compiled()
def _only_move(state: Record, seat: int, workspace: Record) -> bool:
    """Whether the seat has no choice. Its likely moves are left in the workspace."""
    prune = non_literal(True) > 0
    count = generate_moves(state.hands[seat], state.table, prune, workspace.options)
    workspace.count = count
    return count == 1


@compiled()
def _first_choice(net: Net, state: Record, workspace: Record) -> int:
    """The net's best option for the seat on turn."""
    seat, best = state.turn, 0
    if state.table == LEAD or may_bet(state, seat) or not _only_move(state, seat, workspace):
        best = evaluate_options(net, state, seat, non_literal(LIKELY_MOVES), workspace)
    option: int = workspace.options[best]
    return option


@compiled()
def play_deals(
    player: Net,
    critic: Net,
    deals: Records,
    seat: int,
    options: Moves,
    depth: int,
    workspaces: Records,
    evaluations: Records,
    line: Moves,
) -> None:
    """In each deal, make its option and then up to `depth` of the player's net's moves.

    The deals are left where play stopped. `evaluations` gets the critic's view of each, with only
    the margins that are still to come. `line` gets the last deal's moves after the option.
    """
    for_player, for_critic = workspaces[0], workspaces[1]
    for number, state in enumerate(deals):
        mover, option = seat, options[number]
        for step in range(depth):
            for_critic.after = state
            make_move(for_critic.after, mover, option)
            if for_critic.after.over:
                break
            make_move(state, mover, option)
            mover, option = state.turn, _first_choice(player, state, for_player)
            line[step] = option
        encode_position(critic, state, mover, for_critic)
        evaluate_move(critic, state, mover, option, for_critic)
        deals[number], evaluations[number] = for_critic.after, for_critic.evaluation
        evaluation = evaluations[number]
        for other in range(state.seats):
            evaluation.margin[other] -= settled_margin(state, other, evaluation.first)


@compiled()
def settle(states: Records, evaluations: Records, scores: Floats) -> None:
    """Fill `scores` with each seat's `settled_points` in each state."""
    for number, state in enumerate(states):
        for seat in range(state.seats):
            scores[number, seat] = settled_points(state, seat, evaluations[number].first)
