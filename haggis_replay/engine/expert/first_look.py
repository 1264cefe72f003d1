"""The first look: the net's values for a view's moves and bets, with no search."""

import threading
from typing import NamedTuple

import numpy as np

from haggis_replay.engine.encoding import (
    BET_AMOUNTS,
    BET_SHIFT,
    NO_MOVE,
    Record,
    Records,
    encode_bet,
)
from haggis_replay.engine.expert.net import load_nets
from haggis_replay.engine.expert.one_ply import (
    ALL_MOVES,
    BETS_ONLY,
    encode_position,
    evaluate_move,
    evaluate_options,
    new_workspaces,
)
from haggis_replay.engine.expert.rules import STATE, settled_margin
from haggis_replay.engine.expert.view import EncodedView

_thread = threading.local()


class Estimate(NamedTuple):
    """What a position or an option is worth to one seat."""

    value: float
    """The expected margin for the round."""
    out_first: float
    """The chance of going out first."""


def evaluate_moves(view: EncodedView) -> dict[int, Estimate]:
    """The value of every play and pass, for a seat whose turn it is."""
    found: dict[int, Estimate] = {}
    for table in view.tables:
        state = _copy(view.now)
        state["table"] = table
        found |= {o: e for o, e in _evaluate(state, view.seat, ALL_MOVES) if not o >> BET_SHIFT}
    return found


def evaluate_bets(view: EncodedView) -> dict[int, Estimate]:
    """The value of the best option with no bet, and with each size of bet."""
    if view.now["turn"] != view.seat or view.now["early_bets"]:
        return _evaluate_stakes(view)
    evaluated = _evaluate(view.now, view.seat, ALL_MOVES)
    with_bet = {option: estimate for option, estimate in evaluated if option >> BET_SHIFT}
    without = max((pair for pair in evaluated if pair[0] not in with_bet), key=lambda pair: pair[1])
    return dict([without]) | with_bet


def _evaluate_stakes(view: EncodedView) -> dict[int, Estimate]:
    """Value each bet size for a player who is not on turn, or who must bet before play.

    The net reads a missing bet as undecided, so the position is evaluated once and only the stake
    is varied.
    """
    state, seat, workspace = _copy(view.now), view.seat, thread_workspaces()[0]
    state["bets"][seat] = BET_AMOUNTS.index(15)
    net = load_nets(int(state["seats"])).player
    encode_position(net, state, seat, workspace)
    evaluate_move(net, state, seat, NO_MOVE, workspace)
    first = workspace["evaluation"]["first"]
    from_play = workspace["evaluation"]["margin"][seat] - settled_margin(state, seat, first)
    found = {}
    for bet in (0, *range(state["smallest_bet"], len(BET_AMOUNTS))):
        state["bets"][seat] = bet
        value = from_play + settled_margin(state, seat, first)
        found[encode_bet(BET_AMOUNTS[bet])] = Estimate(float(value), float(first[seat]))
    return found


def evaluate_position(state: Record, seat: int, *, face_up: bool = False) -> Estimate:
    """The value of a position to a seat. With `face_up`, the critic values it from every hand."""
    if state["turn"] == seat and not state["over"] and state["played"].any():
        return max(estimate for _, estimate in _evaluate(state, seat, ALL_MOVES, face_up))
    return _evaluate(state, seat, BETS_ONLY, face_up)[0][1]


def _evaluate(
    state: Record, seat: int, scope: int, face_up: bool = False
) -> list[tuple[int, Estimate]]:
    workspace = thread_workspaces()[int(face_up)]
    evaluate_options(load_nets(int(state["seats"]))[face_up], state, seat, scope, workspace)
    options, values, chances = (
        workspace[column][: workspace["count"]].tolist()
        for column in ("options", "values", "chances")
    )
    return list(zip(options, map(Estimate, values, chances), strict=True))


def _copy(state: Record) -> Record:
    return np.full(1, state, STATE)[0]


def thread_workspaces() -> Records:
    """The calling thread's own workspaces."""
    if not hasattr(_thread, "workspaces"):
        _thread.workspaces = new_workspaces()
    workspaces: Records = _thread.workspaces
    return workspaces
