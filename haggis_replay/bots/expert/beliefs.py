"""Deals of the unseen cards that fit what the opponents have done: their bets, passes and plays."""

import numpy as np

from haggis_replay.bots.compiler import compiled
from haggis_replay.bots.expert.judge import LIKELY_MOVES, foresee, sit_down, weigh
from haggis_replay.bots.expert.machine import count, variable
from haggis_replay.bots.expert.moves import CARDS, Moves
from haggis_replay.bots.expert.net import Net
from haggis_replay.bots.expert.state import BET_SHIFT, WAIT, Floats, make
from haggis_replay.bots.solver.layout import LEAD, Record, Records
from haggis_replay.rules.cards import HAND_SIZE

_A_BET = 1 << BET_SHIFT
_SLACK = 4.0
"""A move that costs this many points is taken to be e times less likely than the best."""
_ANY_MOVE, _ANY_BET = 0.04, 0.15
"""People surprise, so nothing that they do rules a hand out."""
_BETS_FROM, _BET_DOUBT = 0.52, 0.06
"""The chance of going out first at which a player bets, and how roughly it is judged."""
_LARGEST_LEAD = 10
"""Leads from larger hands have too many options to be worth weighing."""


@compiled()
def weigh_deals(
    net: Net, deals: Records, seat: int, movers: Moves, options: Moves, desk: Record, fits: Floats
) -> None:
    """Play each deal on to the present, and note how well it explains the other seats' moves."""
    for number, state in enumerate(deals):
        fit = 1.0
        for step, option in enumerate(options):
            if movers[step] != seat and not option & WAIT:
                fit *= _likelihood(net, state, movers[step], option, desk)
            make(state, movers[step], option)
        fits[number] = fit


@compiled()
def _likelihood(net: Net, state: Record, mover: int, option: int, desk: Record) -> float:
    size, likelihood = count(state.hands[mover]), 1.0
    if state.table != LEAD or size <= _LARGEST_LEAD:
        weigh(net, state, mover, variable(LIKELY_MOVES), desk)
        best = desk.values[0]
        for place in range(desk.many):
            if desk.options[place] < _A_BET:
                best = max(best, desk.values[place])
        foresee(net, state, mover, option, desk)
        cost = max(best - desk.prospect.margin[mover], 0)
        likelihood = _ANY_MOVE + np.exp(-cost / _SLACK)
    elif size == HAND_SIZE:
        sit_down(net, state, mover, desk)
        foresee(net, state, mover, option, desk)
    if size == HAND_SIZE and option & CARDS and not state.outs:
        would_bet = 1 / (1 + np.exp((_BETS_FROM - desk.prospect.first[mover]) / _BET_DOUBT))
        likelihood *= _ANY_BET + (would_bet if state.bets[mover] else 1 - would_bet)
    return float(likelihood)
