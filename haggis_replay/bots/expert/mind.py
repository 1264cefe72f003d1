"""The door to the compiled code: quick values and rollouts for a view."""

import threading
import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from haggis_replay.bots.expert import weights
from haggis_replay.bots.expert.beliefs import weigh_deals
from haggis_replay.bots.expert.judge import ALL_MOVES, BETS_ONLY, new_desks, weigh
from haggis_replay.bots.expert.rollouts import SCORES, roll_out
from haggis_replay.bots.expert.state import BET_SHIFT, STATE, Floats
from haggis_replay.bots.expert.views import View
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


def weigh_bets(view: View, at_turn: bool) -> dict[int, Estimate]:
    """The best option with each size of bet, and first the best with none."""
    state = _copy(view.now)
    state["early_bets"] = not at_turn  # so that no bet means none, and not perhaps a later one
    weighed = _weigh(state, view.seat, ALL_MOVES if at_turn else BETS_ONLY)
    with_bet = {option: estimate for option, estimate in weighed if option >> BET_SHIFT & 3}
    without = max((pair for pair in weighed if pair[0] not in with_bet), key=lambda pair: pair[1])
    return dict([without]) | with_bet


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
