"""Plays through sampled deals with the net: to weigh each deal, and to try each option in it."""

import numpy as np

from haggis_replay.engine.compiler import compiled
from haggis_replay.engine.encoding import (
    BET_SHIFT,
    CARDS,
    LEAD,
    NO_MOVE,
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
from haggis_replay.engine.expert.rules import make_move, settled_points
from haggis_replay.engine.intrinsics import non_literal, popcount
from haggis_replay.rules.cards import HAND_SIZE

TO_THE_END = 1000
"""A depth that no round reaches."""
MARGIN, FIRST, SCORES = range(3)
"""Columns of a rollout's result. The scores, one for each seat, are final only at the end."""

_LOWEST_BET = 1 << BET_SHIFT
_TEMPERATURE = 4.0
"""A move that costs this many points is taken to be e times less likely than the best."""
_MOVE_FLOOR, _BET_FLOOR = 0.04, 0.15
"""The least likelihood of a move and of a bet, so that no surprise rules a hand out."""
_BET_THRESHOLD, _BET_SPREAD = 0.52, 0.06
"""The chance of going out first above which a player bets, and the noise in judging it."""
_LARGEST_LEAD = 10
"""Leads from larger hands have too many options to be worth evaluating."""


@compiled()
def deal_likelihoods(
    net: Net,
    deals: Records,
    seat: int,
    movers: Moves,
    options: Moves,
    workspace: Record,
    likelihoods: Floats,
) -> None:
    """Replay the round so far in each deal, and note how likely the opponents' moves were.

    The deals are left at the present position.
    """
    for number, state in enumerate(deals):
        likelihood = 1.0
        for step, option in enumerate(options):
            if movers[step] != seat and not option & NO_MOVE:
                likelihood *= _move_likelihood(net, state, movers[step], option, workspace)
            make_move(state, movers[step], option)
        likelihoods[number] = likelihood


@compiled()
def _move_likelihood(net: Net, state: Record, mover: int, option: int, workspace: Record) -> float:
    size, likelihood = popcount(state.hands[mover]), 1.0
    if state.table != LEAD or size <= _LARGEST_LEAD:
        evaluate_options(net, state, mover, non_literal(LIKELY_MOVES), workspace)
        best = workspace.values[0]
        for index in range(workspace.count):
            if workspace.options[index] < _LOWEST_BET:
                best = max(best, workspace.values[index])
        evaluate_move(net, state, mover, option, workspace)
        cost = max(best - workspace.evaluation.margin[mover], 0)
        likelihood = _MOVE_FLOOR + np.exp(-cost / _TEMPERATURE)
    elif size == HAND_SIZE:
        encode_position(net, state, mover, workspace)
        evaluate_move(net, state, mover, option, workspace)
    if size == HAND_SIZE and option & CARDS and not state.outs:
        chance = workspace.evaluation.first[mover]
        would_bet = 1 / (1 + np.exp((_BET_THRESHOLD - chance) / _BET_SPREAD))
        likelihood *= _BET_FLOOR + (would_bet if state.bets[mover] else 1 - would_bet)
    return float(likelihood)


@compiled()
def play_deals(
    player: Net,
    critic: Net,
    deals: Records,
    seat: int,
    options: Moves,
    depth: int,
    workspaces: Records,
    results: Floats,
) -> None:
    """Fill `results` with the outcome of each option in each deal.

    After the option, the player's net makes `depth` more moves, and the critic values the position.
    The last element of `deals` is scratch space.
    """
    for_player, for_critic = workspaces[0], workspaces[1]
    for number in range(len(deals) - 1):
        for index, option in enumerate(options):
            deals[-1] = deals[number]
            state, mover = deals[-1], seat
            for _ in range(depth):
                for_critic.after = state
                make_move(for_critic.after, mover, option)
                if for_critic.after.over:
                    break
                make_move(state, mover, option)
                mover = state.turn
                scope = non_literal(LIKELY_MOVES)
                best = evaluate_options(player, state, mover, scope, for_player)
                option = for_player.options[best]
            encode_position(critic, state, mover, for_critic)
            evaluate_move(critic, state, mover, option, for_critic)
            result, evaluation = results[number, index], for_critic.evaluation
            result[MARGIN], result[FIRST] = evaluation.margin[seat], evaluation.first[seat]
            for other in range(state.seats):
                result[SCORES + other] = settled_points(for_critic.after, other, evaluation.first)
