"""The door to the compiled code: quick values and rollouts for a view."""

import threading
import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from haggis_replay.bots.expert import weights
from haggis_replay.bots.expert.beliefs import weigh_deals
from haggis_replay.bots.expert.judge import (
    ALL_MOVES,
    BETS_ONLY,
    foresee,
    new_desks,
    sit_down,
    weigh,
)
from haggis_replay.bots.expert.rollouts import SCORES, roll_out
from haggis_replay.bots.expert.state import AMOUNTS, BET_SHIFT, STATE, WAIT, Floats, sure_margin
from haggis_replay.bots.expert.views import View, bet_option
from haggis_replay.bots.solver.layout import Record, Records
from haggis_replay.rules import cards as c

_DEALS_TRIED = 3
"""For each deal that is played on."""
_thread = threading.local()


class Estimate(NamedTuple):
    value: float
    """The expected margin for the round."""
    out_first: float


def weigh_moves(view: View) -> dict[int, Estimate]:
    """Every play and pass of a seat whose turn it is."""
    found: dict[int, Estimate] = {}
    for table in view.tables:
        state = _copy(view.now)
        state["table"] = table
        found |= {o: e for o, e in _weigh(state, view.seat, ALL_MOVES) if not o >> BET_SHIFT}
    return found


def weigh_bets(view: View) -> dict[int, Estimate]:
    """The best option with no bet, and with each size of bet."""
    if view.now["turn"] != view.seat or view.now["early_bets"]:
        return _weigh_stakes(view)
    weighed = _weigh(view.now, view.seat, ALL_MOVES)
    with_bet = {option: estimate for option, estimate in weighed if option >> BET_SHIFT}
    without = max((pair for pair in weighed if pair[0] not in with_bet), key=lambda pair: pair[1])
    return dict([without]) | with_bet


def _weigh_stakes(view: View) -> dict[int, Estimate]:
    """Away from its turn, the net takes no bet for "not yet". So only the stake is changed."""
    state, seat, desk = _copy(view.now), view.seat, _desks()[0]
    state["bets"][seat] = AMOUNTS.index(15)
    net = weights.load(int(state["seats"])).player
    sit_down(net, state, seat, desk)
    foresee(net, state, seat, WAIT, desk)
    first = desk["prospect"]["first"]
    from_play = desk["prospect"]["margin"][seat] - sure_margin(state, seat, first)
    found = {}
    for bet in (0, *range(state["smallest_bet"], len(AMOUNTS))):
        state["bets"][seat] = bet
        value = from_play + sure_margin(state, seat, first)
        found[bet_option(AMOUNTS[bet])] = Estimate(float(value), float(first[seat]))
    return found


def weigh_position(state: Record, seat: int, *, face_up: bool = False) -> Estimate:
    """How a seat stands. Face up, it is the critic who says."""
    if state["turn"] == seat and not state["over"] and state["played"].any():
        return max(estimate for _, estimate in _weigh(state, seat, ALL_MOVES, face_up))
    return _weigh(state, seat, BETS_ONLY, face_up)[0][1]


def roll(
    view: View, options: Sequence[int], deals: int, depth: int, seed: int = 0
) -> tuple[Floats, Floats]:
    """The endings by deal and option, and each deal's share of the belief."""
    nets, desks = weights.load(int(view.now["seats"])), _desks()
    # The seed has only what the seat could see, so where the unseen cards lay changes nothing.
    seen = zlib.crc32(view.options.tobytes()), int(view.now["hands"][view.seat])
    random = np.random.default_rng([seed, *seen])
    tried = _redealt(view, _DEALS_TRIED * deals, random)
    fits = np.empty(len(tried), np.float32)
    weigh_deals(nets.player, tried, view.seat, view.movers, view.options, desks[0], fits)
    ladder = np.cumsum(fits, dtype=float)
    rungs = (np.arange(deals) + random.random()) / deals * ladder[-1]
    kept, times = np.unique(np.searchsorted(ladder, rungs), return_counts=True)
    endings = np.zeros((len(kept), len(options), SCORES + 3), np.float32)
    states = tried[[*kept, 0]]
    roll_out(*nets, states, view.seat, np.array(options, np.int64), depth, desks, endings)
    return endings, (times / deals).astype(np.float32)


def _redealt(view: View, many: int, random: np.random.Generator) -> Records:
    """Starts of the round, with the cards that the seat has not seen dealt again."""
    states, now = np.full(many, view.start, STATE), view.now
    unseen = c.singles(int(now["unplayed"] & ~now["hands"][view.seat]))
    shuffled = random.permuted(np.tile(np.array(unseen, np.int64), (many, 1)), axis=1)
    for seat in set(range(now["seats"])) - {view.seat}:
        held = int(now["hands"][seat]) & c.NATURALS
        dealt, shuffled = np.hsplit(shuffled, [held.bit_count()])
        states["hands"][:, seat] ^= held ^ dealt.sum(axis=1)
    return states


def _weigh(
    state: Record, seat: int, scope: int, face_up: bool = False
) -> list[tuple[int, Estimate]]:
    desk = _desks()[int(face_up)]
    weigh(weights.load(int(state["seats"]))[face_up], state, seat, scope, desk)
    options, values, chances = (
        desk[column][: desk["many"]].tolist() for column in ("options", "values", "chances")
    )
    return list(zip(options, map(Estimate, values, chances), strict=True))


def _copy(state: Record) -> Record:
    return np.full(1, state, STATE)[0]


def _desks() -> Records:
    if not hasattr(_thread, "desks"):
        _thread.desks = new_desks()
    desks: Records = _thread.desks
    return desks
