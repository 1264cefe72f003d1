"""Values each option of a seat by making the move and running the net on the result."""

import numpy as np

from haggis_replay.engine.compiler import compiled
from haggis_replay.engine.encoding import BET_AMOUNTS, BET_SHIFT, NO_MOVE, PASS, Record, Records
from haggis_replay.engine.expert.features import ANALYSIS, context_features, outcome_features
from haggis_replay.engine.expert.net import (
    ACTIVATIONS,
    POINTS_PER_UNIT,
    ROWS,
    Net,
    forward,
    set_context,
)
from haggis_replay.engine.expert.rules import (
    MAX_MOVES,
    STATE,
    generate_moves,
    make_move,
    may_bet,
    settled_margin,
)

ALL_MOVES, LIKELY_MOVES, BETS_ONLY = range(3)
"""The scopes of `evaluate_options`."""

EVALUATION = np.dtype([("margin", "f4", (3,)), ("first", "f4", (3,))])
"""For each seat: its expected margin for the round, and its chance of going out first."""

WORKSPACE = np.dtype(
    [
        ("activations", ACTIVATIONS),
        ("analysis", ANALYSIS),
        ("context", ROWS),
        ("outcome", ROWS),
        ("after", STATE),
        ("evaluation", EVALUATION),
        ("face_up", "?"),
        ("count", "i8"),
        ("options", "i8", (MAX_MOVES,)),
        ("values", "f4", (MAX_MOVES,)),
        ("chances", "f4", (MAX_MOVES,)),
        ("choices", "i8", (1024, 2)),  # in rollouts: a hash of a view, and the option taken in it
    ],
    align=True,
)
"""All the scratch memory that one net needs. Threads must not share one."""


@compiled()
def encode_position(net: Net, state: Record, seat: int, workspace: Record) -> None:
    """Prepare the workspace for `evaluate_move` on this position."""
    context_features(state, seat, workspace.face_up, workspace.analysis, workspace.context)
    set_context(net, workspace.context, workspace.activations)


@compiled(fastmath=True)
def evaluate_move(net: Net, state: Record, seat: int, option: int, workspace: Record) -> None:
    """Put the state after an option in `workspace.after`, and its value in `.evaluation`."""
    workspace.after = state
    after, evaluation = workspace.after, workspace.evaluation
    outputs, seats = workspace.activations.sums, state.seats
    make_move(after, seat, option)
    outcome_features(after, seat, workspace.face_up, workspace.analysis, workspace.outcome)
    if after.over:
        outputs[:3] = 0
    else:
        forward(net, workspace.outcome, workspace.activations)
    odds = np.float32(0)
    for step in range(seats):
        other = (seat + step) % seats
        evaluation.margin[other] = POINTS_PER_UNIT * outputs[step]
        log_odds = min(outputs[3 + step] - outputs[3], np.float32(30))
        evaluation.first[other] = other == after.first if after.outs else np.exp(log_odds)
        odds += evaluation.first[other]
    for other in range(seats):
        evaluation.first[other] /= odds
    for other in range(seats):
        evaluation.margin[other] += settled_margin(after, other, evaluation.first)


@compiled()
def evaluate_options(net: Net, state: Record, seat: int, scope: int, workspace: Record) -> int:
    """Put a seat's options and their values in the workspace, and return the index of the best.

    If the seat may bet, the last options are its best play again, with each size of bet.
    """
    workspace.options[0], workspace.count = NO_MOVE, 1
    if scope != BETS_ONLY:
        prune = scope == LIKELY_MOVES
        workspace.count = generate_moves(state.hands[seat], state.table, prune, workspace.options)
    return evaluate_listed(net, state, seat, scope == BETS_ONLY or may_bet(state, seat), workspace)


@compiled()
def evaluate_listed(net: Net, state: Record, seat: int, with_bets: bool, workspace: Record) -> int:
    """As `evaluate_options`, for the moves that are already in the workspace."""
    encode_position(net, state, seat, workspace)
    moves, index, best = workspace.count, 0, 0
    while index < workspace.count:
        evaluate_move(net, state, seat, workspace.options[index], workspace)
        workspace.values[index] = workspace.evaluation.margin[seat]
        workspace.chances[index] = workspace.evaluation.first[seat]
        if workspace.values[index] > workspace.values[best]:
            best = index
        index += 1
        if index == moves and with_bets:
            _add_bets(state, workspace)
    return best


@compiled()
def _add_bets(state: Record, workspace: Record) -> None:
    play = int(workspace.options[0] == PASS and workspace.count > 1)
    for index in range(play, workspace.count):
        if workspace.values[index] > workspace.values[play]:
            play = index
    for bet in range(state.smallest_bet, len(BET_AMOUNTS)):
        workspace.options[workspace.count] = workspace.options[play] | bet << BET_SHIFT
        workspace.count += 1


def new_workspaces() -> Records:
    """Two workspaces: one for the player's net, and one for the critic."""
    workspaces = np.zeros(2, WORKSPACE)
    workspaces["face_up"] = False, True
    return workspaces
