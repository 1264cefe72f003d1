"""Values a seat's options by looking one move ahead."""

import numpy as np

from haggis_replay.bots.compiler import compiled
from haggis_replay.bots.expert.features import OUTLOOK, describe_outcome, describe_setting
from haggis_replay.bots.expert.moves import MOST_MOVES, PASS, generate
from haggis_replay.bots.expert.net import (
    ACTIVITY,
    POINTS_A_UNIT,
    ROWS,
    Net,
    enter_setting,
    evaluate,
)
from haggis_replay.bots.expert.state import (
    AMOUNTS,
    BET_SHIFT,
    STATE,
    WAIT,
    make,
    may_bet,
    sure_margin,
)
from haggis_replay.bots.solver.layout import Record, Records

ALL_MOVES, LIKELY_MOVES, BETS_ONLY = range(3)
"""Which options to weigh."""

PROSPECT = np.dtype([("margin", "f4", (3,)), ("first", "f4", (3,))])
"""For each seat: its expected margin for the round, and its chance of going out first."""

DESK = np.dtype(
    [
        ("activity", ACTIVITY),
        ("outlook", OUTLOOK),
        ("setting", ROWS),
        ("outcome", ROWS),
        ("after", STATE),
        ("prospect", PROSPECT),
        ("face_up", "?"),
        ("many", "i8"),
        ("options", "i8", (MOST_MOVES,)),
        ("values", "f4", (MOST_MOVES,)),
        ("chances", "f4", (MOST_MOVES,)),
    ],
    align=True,
)
"""All the memory that one net needs. No two threads share one."""


@compiled()
def sit_down(net: Net, state: Record, seat: int, desk: Record) -> None:
    describe_setting(state, seat, desk.face_up, desk.outlook, desk.setting)
    enter_setting(net, desk.setting, desk.activity)


@compiled(fastmath=True)
def foresee(net: Net, state: Record, seat: int, option: int, desk: Record) -> None:
    """After `sit_down`, leave in the desk what an option leads to, and its prospect."""
    desk.after = state
    after, prospect, outputs, seats = desk.after, desk.prospect, desk.activity.sums, state.seats
    make(after, seat, option)
    describe_outcome(after, seat, desk.face_up, desk.outlook, desk.outcome)
    if after.over:
        outputs[:3] = 0
    else:
        evaluate(net, desk.outcome, desk.activity)
    odds = np.float32(0)
    for step in range(seats):
        other = (seat + step) % seats
        prospect.margin[other] = POINTS_A_UNIT * outputs[step]
        log_odds = min(outputs[3 + step] - outputs[3], np.float32(30))
        prospect.first[other] = other == after.first if after.outs else np.exp(log_odds)
        odds += prospect.first[other]
    for other in range(seats):
        prospect.first[other] /= odds
    for other in range(seats):
        prospect.margin[other] += sure_margin(after, other, prospect.first)


@compiled()
def weigh(net: Net, state: Record, seat: int, scope: int, desk: Record) -> int:
    """Value a seat's options, and return the place of the best.

    Where it may bet, the last options are its best play again, with each size of bet.
    """
    desk.options[0], desk.many = WAIT, 1
    if scope != BETS_ONLY:
        desk.many = generate(state.hands[seat], state.table, scope == LIKELY_MOVES, desk.options)
    sit_down(net, state, seat, desk)
    moves, place, best = desk.many, 0, 0
    while place < desk.many:
        foresee(net, state, seat, desk.options[place], desk)
        desk.values[place] = desk.prospect.margin[seat]
        desk.chances[place] = desk.prospect.first[seat]
        if desk.values[place] > desk.values[best]:
            best = place
        place += 1
        if place == moves and (scope == BETS_ONLY or may_bet(state, seat)):
            _add_bets(state, desk)
    return best


@compiled()
def _add_bets(state: Record, desk: Record) -> None:
    play = int(desk.options[0] == PASS and desk.many > 1)
    for place in range(play, desk.many):
        if desk.values[place] > desk.values[play]:
            play = place
    for bet in range(state.smallest_bet, len(AMOUNTS)):
        desk.options[desk.many] = desk.options[play] | bet << BET_SHIFT
        desk.many += 1


def new_desks() -> Records:
    """One for the player's net, and one for the critic."""
    desks = np.zeros(2, DESK)
    desks["face_up"] = False, True
    return desks
