"""Asks the net, from Python, what a seat's moves and bets are worth before any search.

That estimate is called the *first look*. `one_ply` is the compiled code that computes it.
"""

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

VALUED = np.dtype([("option", "i8"), ("value", "f8"), ("out_first", "f8")])
"""An encoded option, with the fields of its `Estimate`."""

_thread = threading.local()


class Estimate(NamedTuple):
    """What a position or an option is worth to one seat."""

    value: float
    """The expected margin for the round."""
    out_first: float
    """The chance of going out first."""


def evaluate_moves(view: EncodedView) -> Records:
    """Every play and pass as `VALUED`, for a seat whose turn it is."""
    states = np.full(len(view.tables), view.now, STATE)
    states["table"] = view.tables
    found: Records = np.concatenate([_evaluate(state, view.seat, ALL_MOVES) for state in states])
    return found.compress(found["option"] >> BET_SHIFT == 0)


def evaluate_bets(view: EncodedView) -> Records:
    """The best option with no bet and with each size of bet as `VALUED`, the smallest first."""
    if view.now["turn"] != view.seat or view.now["early_bets"]:
        return _evaluate_stakes(view)
    found = _evaluate(view.now, view.seat, ALL_MOVES)
    has_bet = found["option"] >> BET_SHIFT > 0
    return found[[found["value"][~has_bet].argmax(), *np.flatnonzero(has_bet)]]


def _evaluate_stakes(view: EncodedView) -> Records:
    """Value each bet size for a player who is not on turn, or who must bet before play.

    The net reads a missing bet as undecided, so the position is evaluated once and only the stake
    is varied.
    """
    state, seat, workspace = np.full(1, view.now, STATE)[0], view.seat, thread_workspaces()[0]
    state["bets"][seat] = BET_AMOUNTS.index(15)
    net = load_nets(int(state["seats"])).player
    encode_position(net, state, seat, workspace)
    evaluate_move(net, state, seat, NO_MOVE, workspace)
    first = workspace["evaluation"]["first"]
    from_play = workspace["evaluation"]["margin"][seat] - settled_margin(state, seat, first)
    found = []
    for bet in (0, *range(state["smallest_bet"], len(BET_AMOUNTS))):
        state["bets"][seat] = bet
        value = from_play + settled_margin(state, seat, first)
        found.append((encode_bet(BET_AMOUNTS[bet]), value, first[seat]))
    return np.array(found, VALUED)


def evaluate_position(state: Record, seat: int, *, face_up: bool = False) -> Estimate:
    """The value of a position to a seat. With `face_up`, the critic values it from every hand."""
    is_to_move = state["turn"] == seat and not state["over"] and state["played"].any()
    found = _evaluate(state, seat, ALL_MOVES if is_to_move else BETS_ONLY, face_up)
    return Estimate(*found[found["value"].argmax() if is_to_move else 0].item()[1:])


def _evaluate(state: Record, seat: int, scope: int, face_up: bool = False) -> Records:
    workspace = thread_workspaces()[int(face_up)]
    evaluate_options(load_nets(int(state["seats"]))[face_up], state, seat, scope, workspace)
    found = np.empty(workspace["count"], VALUED)
    for field, column in ("option", "options"), ("value", "values"), ("out_first", "chances"):
        found[field] = workspace[column][: len(found)]
    return found


def thread_workspaces() -> Records:
    """The calling thread's own workspaces."""
    if not hasattr(_thread, "workspaces"):
        _thread.workspaces = new_workspaces()
    workspaces: Records = _thread.workspaces
    return workspaces
