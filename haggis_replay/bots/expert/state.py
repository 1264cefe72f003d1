"""A round as one flat record, which compiled code can copy and play on.

An option is a move, perhaps with a bet before it. A test holds `make` to the rules core.
"""

import numpy as np
from numpy.typing import NDArray

from haggis_replay.bots.compiler import compiled
from haggis_replay.bots.expert.machine import count
from haggis_replay.bots.expert.moves import CARDS, PASS, code_of, points, shape_of
from haggis_replay.bots.solver.layout import BOMB, LEAD, Record, Records
from haggis_replay.rules.cards import HAND_SIZE, WILDS
from haggis_replay.rules.rulesets import RuleSet
from haggis_replay.rules.scoring import POINTS_PER_CARD_LEFT, first_out_bonus

Floats = NDArray[np.float32]

STATE = np.dtype(
    [
        ("hands", "i8", (3,)),
        ("played", "i8", (3,)),
        ("unplayed", "i8"),  # the natural cards in the hands and in the haggis
        ("banked", "f4", (3,)),  # each seat's points so far, without bets
        ("table", "i8"),
        ("led", "i8", (3,)),  # each seat's last lead
        ("answered", "i8", (3,)),  # and its last answer
        ("passed_on", "i1", (3, 4)),  # its lowest top: of singles, pairs, larger sets, sequences
        ("bets", "i1", (3,)),  # places in AMOUNTS
        ("seats", "i1"),
        ("turn", "i8"),
        ("owner", "i8"),  # of the play on the table
        ("runner_up", "i1"),
        ("pot", "i1"),
        ("outs", "i1"),
        ("first", "i1"),
        ("over", "?"),
        # The rule set.
        ("bonus", "i8"),
        ("smallest_bet", "i1"),  # a place in AMOUNTS
        ("early_bets", "?"),
        ("shared_bets", "?"),
        ("leftovers", "?"),
        ("last_holder", "?"),
        ("fixed_gift", "?"),
    ],
    align=True,
)

AMOUNTS = (0, 5, 15, 30)
BET_SHIFT = 60
WAIT = 1 << 62
"""In place of a move: the option is only a bet, or nothing at all."""


@compiled()
def may_bet(state: Record, seat: int) -> bool:
    """Whether a bet that comes with this seat's move would count."""
    is_open = not (state.early_bets or state.outs or state.bets[seat])
    return is_open and count(state.hands[seat]) == HAND_SIZE


@compiled()
def make(state: Record, seat: int, option: int) -> None:
    state.bets[seat] |= option >> BET_SHIFT & 3
    if option & WAIT:
        return
    if code_of(option) == PASS:
        _pass(state, seat)
    else:
        _play(state, seat, option & CARDS, code_of(option))


@compiled()
def _next(state: Record, seat: int) -> int:
    seats: int = state.seats
    seat = (seat + 1) % seats
    return seat if state.hands[seat] else (seat + 1) % seats


@compiled()
def _pass(state: Record, seat: int) -> None:
    if state.table < BOMB:
        width, length, top = shape_of(state.table)
        kind = 3 if length > 1 else min(width, 3) - 1
        state.passed_on[seat, kind] = min(state.passed_on[seat, kind] or top, top)
    state.turn = _next(state, seat)
    if state.turn == state.owner or (seat + 1) % state.seats == state.owner:
        _end_trick(state)


@compiled()
def _play(state: Record, seat: int, cards: int, code: int) -> None:
    if state.table == LEAD:
        state.led[seat], state.runner_up = code, (seat + state.seats - 1) % state.seats
    else:
        state.answered[seat], state.runner_up = code, state.owner
    state.hands[seat] ^= cards
    state.played[seat] |= cards
    state.unplayed &= ~cards
    state.pot += points(cards)
    state.table, state.owner, state.turn = code, seat, _next(state, seat)
    if not state.hands[seat]:
        _go_out(state, seat)


@compiled()
def _go_out(state: Record, seat: int) -> None:
    hands = state.hands
    fullest = max(count(hands[0]), count(hands[1]), count(hands[2]))
    state.banked[seat] += POINTS_PER_CARD_LEFT * fullest
    if not state.outs:
        state.first = seat
        state.banked[seat] += state.bonus
    state.outs += 1
    state.over = state.outs == state.seats - 1 or not state.last_holder
    if state.over:
        _end_trick(state)
        if state.leftovers:
            state.banked[state.first] += points(state.unplayed)
            for other in range(state.seats):
                state.banked[state.first] += points(hands[other] & WILDS)


@compiled()
def _end_trick(state: Record) -> None:
    winner = state.owner
    if state.table < BOMB:
        state.banked[winner] += state.pot
    elif state.seats == 2 or state.fixed_gift:
        state.banked[state.runner_up] += state.pot
    else:  # The bomber's margin is the same whoever is chosen, so each is as likely.
        state.banked[(winner + 1) % 3] += state.pot / 2
        state.banked[(winner + 2) % 3] += state.pot / 2
    state.turn = winner if state.hands[winner] else _next(state, winner)
    state.table, state.pot = LEAD, 0


@compiled()
def sure_points(state: Record, seat: int, first: Floats) -> float:
    """A seat's points so far and from the bets, given each seat's chance of going out first."""
    stakes = AMOUNTS[state.bets[0]] + AMOUNTS[state.bets[1]] + AMOUNTS[state.bets[2]]
    gained: float = state.banked[seat] + first[seat] * stakes
    if state.shared_bets and not state.bets[seat]:
        for winner in range(state.seats):
            if winner != seat:
                gained += first[winner] * (stakes - AMOUNTS[state.bets[winner]])
    return gained


@compiled()
def sure_margin(state: Record, seat: int, first: Floats) -> float:
    margin = 0.0
    for other in range(state.seats):
        margin += sure_points(state, other, first) / (1 if other == seat else 1 - state.seats)
    return margin


def set_rules(states: Records, rules: RuleSet, seats: int) -> None:
    states["bonus"] = first_out_bonus(rules, seats)
    states["smallest_bet"] = AMOUNTS.index(rules.smallest_bet)
    states["early_bets"] = rules.bets == "before_play"
    states["shared_bets"] = rules.lost_bet == "winner_and_non_bettors"
    states["leftovers"] = rules.leftovers == "first_out"
    states["last_holder"] = rules.round_ends == "last_holder"
    states["fixed_gift"] = rules.bomb_trick == "runner_up"
