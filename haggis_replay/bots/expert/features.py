"""What the nets are told about a position, in training and in play.

A feature is a row of a net's first layer. The setting is what a seat's own move cannot change, and
is described once for all its options. The player's net reads, of other hands, only their sizes and
wilds. The critic, which sees every hand, has rows of its own beyond the player's.
"""

import numpy as np

from haggis_replay.bots.compiler import compiled
from haggis_replay.bots.expert.machine import count, lowest, variable
from haggis_replay.bots.expert.moves import TWOS, code_of, ranks_of, shape_of, suits_of
from haggis_replay.bots.expert.net import Rows
from haggis_replay.bots.expert.plans import MOST_WILDS, PLANS, best_plan, list_plans
from haggis_replay.bots.expert.threats import GRADES, THREATS, survey, threat
from haggis_replay.bots.solver.layout import BOMB, LEAD, Record
from haggis_replay.rules.cards import HAND_SIZE, NATURALS, WILDS

OUTLOOK = np.dtype([("plans", PLANS), ("threats", THREATS)], align=True)
"""What is worked out once about a hand, to describe any part of it."""

_KINDS = 7
_CODES = _KINDS * 14


def _offsets(start: int, *sizes: int) -> list[int]:
    """Where blocks of these sizes begin, and then where the last ends."""
    return [start + sum(sizes[:place]) for place in range(len(sizes) + 1)]


# Within the rows of a hand.
_SET, _HELD, _SHAPE, _TOP, _GROUP, _BOMB, _end = _offsets(0, 45, 45, 15, 28, _KINDS * GRADES, 2)
_WILDS, _SIZE, _TURNS, _CONTROL, _AT_ONCE, _GAIN, _WILD_PLAY, _ANSWER, _HAND_ROWS = _offsets(
    _end, 8, 15, 10 * 4, 7 * 5, 5 * 4, MOST_WILDS * 8, MOST_WILDS * 8, 4 * (GRADES + 1)
)
# Within the rows of an opponent.
_COUNTS, _FACE_UP, _BET, _PASSED, _LED, _ANSWERED, _PLAYED, _OPPONENT_ROWS = _offsets(
    0, 15 * 4, 8, 8, 4 * 14, _CODES, _CODES, 9 * 3
)
_RULES, _UNSEEN, _OPPONENTS, _end = _offsets(0, 5 * 2, 9 * 6, 2 * _OPPONENT_ROWS)
_TURN, _FIRST, _OWN_BET, _TABLE, _WIDE, _THREAT, _NEAR_THREAT, _POT, _HAND, PLAYER_ROWS = _offsets(
    _end, 3 * 4, 4, 8, _CODES, 18, _KINDS * GRADES, _KINDS * GRADES, 2 * 31, _HAND_ROWS
)
_OPEN_HANDS, _OPEN_ANSWER, CRITIC_ROWS = _offsets(PLAYER_ROWS, 2 * _HAND_ROWS, 2 * _KINDS * 5)


@compiled()
def _add(out: Rows, row: int) -> None:
    out[0] += 1
    out[np.uint64(out[0])] = row


@compiled()
def describe_setting(state: Record, seat: int, face_up: bool, outlook: Record, out: Rows) -> None:
    """Also prepares the outlook for `describe_outcome`."""
    out[0], three = 0, state.seats == 3
    _add(out, _RULES + state.leftovers)
    _add(out, _RULES + 2 + state.early_bets)
    if three:
        _add(out, _RULES + 4 + state.shared_bets)
        _add(out, _RULES + 6 + state.last_holder)
        _add(out, _RULES + 8 + state.fixed_gift)
    for rank in range(9):
        _add(out, _UNSEEN + 6 * rank + count(state.unplayed & ~state.hands[seat] & TWOS << rank))
    for step in range(1, state.seats):
        other = (seat + step) % state.seats
        _describe_opponent(state, other, _OPPONENTS + (step - 1) * _OPPONENT_ROWS, out)
        if face_up:
            _look(state, other, face_up, outlook)
            start = _OPEN_HANDS + (step - 1) * _HAND_ROWS
            _describe_hand(state.hands[other], variable(LEAD), outlook, start, out)
    _look(state, seat, face_up, outlook)


@compiled()
def _look(state: Record, seat: int, face_up: bool, outlook: Record) -> None:
    one = state.hands[(seat + 1) % 3] & NATURALS
    two = state.hands[(seat + 2) % 3] & NATURALS
    if face_up:
        survey(one | two, count(one | two), outlook.threats)
    else:
        survey(state.unplayed & ~state.hands[seat], max(count(one), count(two)), outlook.threats)
    list_plans(state.hands[seat], outlook.plans)


@compiled()
def _describe_opponent(state: Record, seat: int, start: int, out: Rows) -> None:
    hand = state.hands[seat]
    _add(out, start + _COUNTS + 4 * count(hand & NATURALS) + count(hand & WILDS))
    _add(out, start + _FACE_UP + (hand >> 45))
    _add(out, start + _BET + 2 * state.bets[seat] + (count(hand) == HAND_SIZE))
    if not hand:
        return
    for kind in range(4):
        if state.passed_on[seat, kind]:
            _add(out, start + _PASSED + 14 * kind + state.passed_on[seat, kind])
    _add(out, start + _LED + 14 * _kind(state.led[seat]) + (state.led[seat] & 15))
    _add(out, start + _ANSWERED + 14 * _kind(state.answered[seat]) + (state.answered[seat] & 15))
    for rank in range(9):
        played = count(state.played[seat] & TWOS << rank)
        if played:
            _add(out, start + _PLAYED + 3 * rank + min(played, 3) - 1)


@compiled()
def describe_outcome(state: Record, seat: int, face_up: bool, outlook: Record, out: Rows) -> None:
    """Describe what one option has left."""
    out[0], seats, table, hand = 0, state.seats, state.table, state.hands[seat]
    owner = 3 if table == LEAD else (state.owner + seats - seat) % seats
    _add(out, _TURN + 4 * ((state.turn + seats - seat) % seats) + owner)
    _add(out, _OWN_BET + 2 * state.bets[seat] + (count(hand) == HAND_SIZE))
    if state.outs:
        _add(out, _FIRST + (state.first + seats - seat) % seats)
    if table != LEAD:
        kind = _kind(table)
        _add(out, _TABLE + 14 * kind + (table & 15))
        _add(out, _POT + 2 * min(state.pot, 30) + (table >= BOMB))
    if LEAD < table < BOMB:
        width, length, top = shape_of(table)
        _add(out, _WIDE + width * length)
        _add(out, _THREAT + GRADES * kind + threat(outlook.threats, width, length, top))
        if width * length > 1:  # what could beat it with a wild or two
            near = threat(outlook.threats, width - (length == 1), max(length - 1, 1), top)
            _add(out, _NEAR_THREAT + GRADES * kind + near)
        for step in range(1, seats if face_up else 1):
            wilds = _wilds_to_beat(state.hands[(seat + step) % seats], table)
            _add(out, _OPEN_ANSWER + 5 * ((step - 1) * _KINDS + kind) + wilds)
    _describe_hand(hand, table, outlook, variable(_HAND), out)


@compiled()
def _describe_hand(hand: int, table: int, outlook: Record, start: int, out: Rows) -> None:
    wilds, naturals, plans = count(hand & WILDS), hand & NATURALS, outlook.plans
    _add(out, start + _WILDS + (hand >> 45))
    _add(out, start + _SIZE + count(naturals))
    _add(out, start + _AT_ONCE + 4 * _wilds_to_join(naturals) + wilds)
    plan, cost = best_plan(plans, hand, 0)
    for needed in range(1, min(wilds, MOST_WILDS) + 1):
        better, less = best_plan(plans, hand, needed)
        if less < cost:
            _add(out, start + _GAIN + 8 * (needed - 1) + min((cost - less) // 5, 7))
            size = count(plans.play[better] & NATURALS)
            _add(out, start + _WILD_PLAY + 8 * (needed - 1) + min(size - 2, 7))
    for rank in range(9):
        if plans.cards[plan] & TWOS << rank:
            _add(out, start + _HELD + 5 * rank + count(hand & TWOS << rank) - 1)

    sets, turns, weak, strong, answer = naturals ^ plans.cards[plan], 0, 0, 0, GRADES
    while plan or sets:
        if plan:
            code, plan = code_of(plans.play[plan]), plans.rest[plan]
        else:
            rank = lowest(ranks_of(sets))
            code = count(sets & TWOS << rank) << 8 | 1 << 4 | rank + 2
            sets &= ~(TWOS << rank)
        if code >= BOMB:
            _add(out, start + _BOMB + (code > BOMB + 1))
            continue
        grade = _describe_group(code, outlook.threats, start, out)
        turns, weak, strong = turns + 1, weak + (grade >= 5), strong + (grade <= 2)
        if code > table and code >> 4 == table >> 4:
            answer = min(answer, grade)
    _add(out, start + _TURNS + 4 * min(turns, 9) + wilds)
    _add(out, start + _CONTROL + 5 * min(weak, 6) + min(strong, 4))
    if LEAD < table < BOMB:
        _add(out, start + _ANSWER + (GRADES + 1) * min(_kind(table) - 1, 3) + answer)


@compiled()
def _describe_group(code: int, threats: Record, start: int, out: Rows) -> int:
    width, length, top = shape_of(code)
    if length == 1:
        _add(out, start + _SET + 5 * (top - 2) + width - 1)
    else:
        _add(out, start + _SHAPE + 5 * (min(width, 3) - 1) + min(length, 6) - 2)
        _add(out, start + _TOP + 2 * top + (width > 1))
    grade = threat(threats, width, length, top)
    _add(out, start + _GROUP + GRADES * _kind(code) + grade)
    return grade


@compiled()
def _kind(code: int) -> int:
    """A bomb or nothing, a single, a pair, three, more, a sequence, or a wide one."""
    width, length, _ = shape_of(code)
    if code >= BOMB:
        return 0
    return min(width, 4) if length <= 1 else 5 + (width > 1)


@compiled()
def _wilds_to_join(naturals: int) -> int:
    """How many wilds would make one combination of all these cards, up to 4."""
    ranks, width = ranks_of(naturals), count(suits_of(naturals))
    if count(ranks) <= 1:
        return 0
    length = 3 if width == 1 else 2
    while ranks >> lowest(ranks) + length:
        length += 1
    return min(width * length - count(naturals), 4)


@compiled()
def _wilds_to_beat(hand: int, table: int) -> int:
    """The fewest wilds with which these natural cards make a higher play, up to 4."""
    width, length, top = shape_of(table)
    most = 0
    for low in range(top - length + 2, min(11, 15 - length)):
        places = hand & TWOS * ((1 << length) - 1 << low - 2 & 511)
        suits = suits_of(places)
        while suits:
            if count(suits) <= width:
                most = max(most, count(places & suits * 511))
            suits = (suits - 1) & suits_of(places)
    return min(width * length - most, 4) if most else 4
