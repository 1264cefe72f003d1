"""Turns a position into the nets' input features, in training and in play.

A feature is a row of a net's first layer. The *context* is the features that a seat's own move
cannot change, and the *outcome* is the rest. Of the other hands, the player's net gets only their
sizes and wilds. The critic has extra rows for their cards. A change here needs new weights.
"""

from math import comb

import numpy as np

from haggis_replay.engine.compiler import compiled
from haggis_replay.engine.encoding import (
    BOMB,
    LEAD,
    TOP_BITS,
    TWOS,
    WILD_SHIFT,
    Record,
    code_of,
    ranks_of,
    shape_of,
    suits_of,
)
from haggis_replay.engine.expert.net import Rows
from haggis_replay.engine.expert.rules import MAX_MOVES, natural_bombs, sequences
from haggis_replay.engine.intrinsics import lowest_bit, non_literal, popcount
from haggis_replay.rules.cards import ALL_RANKS, HAND_SIZE, JACK, NATURALS, QUEEN, WILDS

# Threats: how likely a combination is to be beaten without wilds.

_GRADES = 8
_THREATS = np.dtype(
    [
        ("cards", "i8"),  # the natural cards that an opponent may hold
        ("share", "f8"),  # the chance that the fullest opposing hand holds any one of them
        ("to_sets", "i1", (9, 14)),  # the grade of each set, by width and rank
    ],
    align=True,
)
_CHOICES = np.array([[comb(held, width) for width in range(6)] for held in range(6)])
_LIMITS = (0.0, 0.08, 0.25, 0.55, 0.999, 1.999, 3.999)


@compiled()
def find_threats(cards: int, held: int, threats: Record) -> None:
    """Fill `threats` for an opponent who holds `held` of these natural cards."""
    threats.cards, threats.share = cards, held / max(popcount(cards), 1)
    for width in range(1, 6):
        ways, chance = 0, threats.share**width
        for rank in range(10, 1, -1):
            threats.to_sets[width, rank] = _grade(ways * chance)
            ways += _CHOICES[popcount(cards & TWOS << rank - 2), width]


@compiled()
def _threat_grade(threats: Record, width: int, length: int, top: int) -> int:
    """How likely a combination is to be beaten, from 0 (never) to 7."""
    if length == 1:
        return int(threats.to_sets[width, top])
    starts, ways = threats.cards, 0
    for step in range(1, length):
        starts &= threats.cards >> step
    for low in range(top - length + 2, 12 - length):
        ways += _CHOICES[popcount(starts & TWOS << low - 2), width]
    return _grade(ways * threats.share ** (width * length))


@compiled()
def _grade(expected: float) -> int:
    grade = 0
    for limit in _LIMITS:
        grade += expected > limit
    return grade


# Plans: ways to split a hand into some sequences and bombs, with the rest as sets.

_MAX_WILDS = 2
_MAX_PLANS = 256

_PLANS = np.dtype(
    [
        ("moves", "i8", (MAX_MOVES,)),
        # Each plan is an earlier one, its `rest`, with one more play. Plan 0 has none.
        ("play", "i8", (_MAX_PLANS,)),
        ("cards", "i8", (_MAX_PLANS,)),
        ("rest", "i4", (_MAX_PLANS,)),
        ("cost", "i4", (_MAX_PLANS,)),
        ("bombs", "i8"),  # where the plans with a bomb start, among those with no wilds
        ("ends", "i8", (_MAX_WILDS + 1,)),  # where the plans with 0, 1 and 2 wilds end
    ],
    align=True,
)

# Rough guesses at how hard each combination is to shed. They only choose the plan to describe.
_SEQUENCE_COST, _BOMB_COST = 7, -7
_SINGLE_COSTS = np.array([14, 14, 13, 13, 12, 11, 10, 8, 5])
_SET_COSTS = np.array([12, 12, 11, 10, 9, 8, 6, 4, 1])
_HAS_RANK = np.arange(ALL_RANKS + 1)[:, None] >> np.arange(9) & 1
_ONE_OR_MORE, _TWO_OR_MORE = _HAS_RANK @ _SINGLE_COSTS, _HAS_RANK @ (_SET_COSTS - _SINGLE_COSTS)


@compiled()
def list_plans(hand: int, plans: Record) -> None:
    """List the plans of a hand. The list also holds the plans of every subset of the hand."""
    wilds, lead = min(popcount(hand & WILDS), _MAX_WILDS), non_literal(LEAD)
    prune = non_literal(True) > 0
    lowest_wilds = (0, JACK, JACK | QUEEN)[wilds]
    count = sequences(hand & NATURALS | lowest_wilds, lead, prune, plans.moves, non_literal(0))
    count = natural_bombs(hand, lead, plans.moves, count)
    plans.cards[0], plans.cost[0], plans.bombs, n = 0, 0, 1, 1
    for needed in range(_MAX_WILDS + 1):
        for play in plans.moves[:count]:
            if popcount(play & WILDS) == needed and popcount(play & NATURALS) >= 2 * needed:
                n = _extend_plans(plans, play, plans.ends[0] if needed else n, n)
                if not needed and code_of(play) < BOMB:
                    plans.bombs = n  # the bombs are listed after the sequences
        plans.ends[needed] = n


@compiled()
def _extend_plans(plans: Record, play: int, earlier: int, n: int) -> int:
    """Add this play to each of the first `earlier` plans that it fits. Return the new number."""
    cost = _BOMB_COST if code_of(play) >= BOMB else _SEQUENCE_COST
    for rest in range(earlier):
        if not plans.cards[rest] & play and n < _MAX_PLANS:
            plans.play[n], plans.cards[n] = play, plans.cards[rest] | play & NATURALS
            plans.rest[n], plans.cost[n] = rest, plans.cost[rest] + cost
            n += 1
    return n


@compiled()
def best_plan(plans: Record, hand: int, start: int, end: int) -> tuple[int, int]:
    """The cheapest plan in a range that fits the hand, and its cost. Plan 0 if there is none."""
    best, least = 0, 1000
    for plan in range(start, end):
        if not plans.cards[plan] & ~hand:
            sets = hand & NATURALS ^ plans.cards[plan]
            cost = (
                plans.cost[plan]
                + _ONE_OR_MORE[ranks_of(sets)]
                + _TWO_OR_MORE[_repeated_ranks(sets)]
            )
            if cost < least:
                best, least = plan, cost
    return best, least


@compiled()
def _repeated_ranks(cards: int) -> int:
    """The ranks that are held more than once."""
    once = twice = 0
    for shift in range(0, 45, 9):
        twice |= once & cards >> shift
        once |= cards >> shift
    return twice & ALL_RANKS


# The features.

ANALYSIS = np.dtype([("plans", _PLANS), ("threats", _THREATS)], align=True)
"""A hand's plans and threats. They are found once, and serve for all of its options."""

KINDS = 7
_CODES = KINDS * 14


def offsets(start: int, *sizes: int) -> list[int]:
    """The start of each block of these sizes, and then the end of the last."""
    return [start + sum(sizes[:index]) for index in range(len(sizes) + 1)]


# Row numbers within the block that describes a hand.
_SET, _HELD, _SHAPE, _TOP, _GROUP, _BOMB, _end = offsets(0, 45, 45, 15, 28, KINDS * _GRADES, 2)
_WILDS, _SIZE, _TURNS, _CONTROL, _AT_ONCE, _GAIN, _WILD_PLAY, _ANSWER, HAND_ROWS = offsets(
    _end, 8, 15, 10 * 4, 7 * 5, 5 * 4, _MAX_WILDS * 8, _MAX_WILDS * 8, 4 * (_GRADES + 1)
)
# Row numbers within the block that describes an opponent.
_COUNTS, _FACE_UP, _BET, _PASSED, _LED, _ANSWERED, _PLAYED, OPPONENT_ROWS = offsets(
    0, 15 * 4, 8, 8, 4 * 14, _CODES, _CODES, 9 * 3
)
# Row numbers in the whole first layer.
_RULES, _UNSEEN, _OPPONENTS, _end = offsets(0, 5 * 2, 9 * 6, 2 * OPPONENT_ROWS)
_TURN, _FIRST, _OWN_BET, _TABLE, _WIDE, _THREAT, _NEAR_THREAT, _POT, _HAND, PLAYER_ROWS = offsets(
    _end, 3 * 4, 4, 8, _CODES, 18, KINDS * _GRADES, KINDS * _GRADES, 2 * 31, HAND_ROWS
)
_OPEN_HANDS, _OPEN_ANSWER, CRITIC_ROWS = offsets(PLAYER_ROWS, 2 * HAND_ROWS, 2 * KINDS * 5)
# The first rows of two blocks are for kind 0, the bombs: how much keeping one spoils a hand's plan,
# and how likely an opponent is to hold one.
_BOMB_COSTS, _BOMB_THREAT = _GROUP, _THREAT


@compiled()
def add_feature(out: Rows, row: int) -> None:
    out[0] += 1
    out[np.uint64(out[0])] = row


@compiled()
def context_features(state: Record, seat: int, face_up: bool, analysis: Record, out: Rows) -> None:
    """Write to `out` the features that the seat's move cannot change, and fill `analysis`."""
    out[0], three_seats = 0, state.seats == 3
    add_feature(out, _RULES + state.leftovers)
    add_feature(out, _RULES + 2 + state.early_bets)
    if three_seats:
        add_feature(out, _RULES + 4 + state.shared_bets)
        add_feature(out, _RULES + 6 + state.last_holder)
        add_feature(out, _RULES + 8 + state.fixed_gift)
    for rank in range(9):
        add_feature(
            out, _UNSEEN + 6 * rank + popcount(state.unplayed & ~state.hands[seat] & TWOS << rank)
        )
    for step in range(1, state.seats):
        other = (seat + step) % state.seats
        opponent_features(state, other, _OPPONENTS + (step - 1) * OPPONENT_ROWS, out)
        if face_up:
            _analyse(state, other, face_up, analysis)
            start = _OPEN_HANDS + (step - 1) * HAND_ROWS
            hand_features(state.hands[other], non_literal(LEAD), analysis, start, out)
    _analyse(state, seat, face_up, analysis)
    threats = analysis.threats
    bombs = natural_bombs(threats.cards, non_literal(LEAD), analysis.plans.moves, non_literal(0))
    add_feature(out, _BOMB_THREAT + _grade(bombs * threats.share**4))


@compiled()
def _analyse(state: Record, seat: int, face_up: bool, analysis: Record) -> None:
    one = state.hands[(seat + 1) % 3] & NATURALS
    two = state.hands[(seat + 2) % 3] & NATURALS
    if face_up:
        find_threats(one | two, popcount(one | two), analysis.threats)
    else:
        find_threats(
            state.unplayed & ~state.hands[seat], max(popcount(one), popcount(two)), analysis.threats
        )
    list_plans(state.hands[seat], analysis.plans)


@compiled()
def opponent_features(state: Record, seat: int, start: int, out: Rows) -> None:
    hand = state.hands[seat]
    add_feature(out, start + _COUNTS + 4 * popcount(hand & NATURALS) + popcount(hand & WILDS))
    add_feature(out, start + _FACE_UP + (hand >> WILD_SHIFT))
    add_feature(out, start + _BET + 2 * state.bets[seat] + (popcount(hand) == HAND_SIZE))
    if not hand:
        return
    for kind in range(4):
        if state.passed_on[seat, kind]:
            add_feature(out, start + _PASSED + 14 * kind + state.passed_on[seat, kind])
    add_feature(out, start + _LED + 14 * kind_of(state.led[seat]) + (state.led[seat] & 15))
    add_feature(
        out, start + _ANSWERED + 14 * kind_of(state.answered[seat]) + (state.answered[seat] & 15)
    )
    for rank in range(9):
        played = popcount(state.played[seat] & TWOS << rank)
        if played:
            add_feature(out, start + _PLAYED + 3 * rank + min(played, 3) - 1)


@compiled()
def outcome_features(state: Record, seat: int, face_up: bool, analysis: Record, out: Rows) -> None:
    """Write to `out` the features of the state after one option."""
    out[0], seats, table, hand = 0, state.seats, state.table, state.hands[seat]
    owner = 3 if table == LEAD else (state.owner + seats - seat) % seats
    add_feature(out, _TURN + 4 * ((state.turn + seats - seat) % seats) + owner)
    add_feature(out, _OWN_BET + 2 * state.bets[seat] + (popcount(hand) == HAND_SIZE))
    if state.outs:
        add_feature(out, _FIRST + (state.first + seats - seat) % seats)
    if table != LEAD:
        kind = kind_of(table)
        add_feature(out, _TABLE + 14 * kind + (table & 15))
        add_feature(out, _POT + 2 * min(state.pot, 30) + (table >= BOMB))
    if LEAD < table < BOMB:
        width, length, top = shape_of(table)
        add_feature(out, _WIDE + width * length)
        add_feature(
            out, _THREAT + _GRADES * kind + _threat_grade(analysis.threats, width, length, top)
        )
        if width * length > 1:  # the threat from hands that add a wild or two
            near = _threat_grade(analysis.threats, width - (length == 1), max(length - 1, 1), top)
            add_feature(out, _NEAR_THREAT + _GRADES * kind + near)
        for step in range(1, seats if face_up else 1):
            wilds = wilds_to_beat(state.hands[(seat + step) % seats], table)
            add_feature(out, _OPEN_ANSWER + 5 * ((step - 1) * KINDS + kind) + wilds)
    hand_features(hand, table, analysis, non_literal(_HAND), out)


@compiled()
def hand_features(hand: int, table: int, analysis: Record, start: int, out: Rows) -> None:
    wilds, naturals, plans = popcount(hand & WILDS), hand & NATURALS, analysis.plans
    add_feature(out, start + _WILDS + (hand >> WILD_SHIFT))
    add_feature(out, start + _SIZE + popcount(naturals))
    add_feature(out, start + _AT_ONCE + 4 * _wilds_to_join(naturals) + wilds)
    plan, cost = best_plan(plans, hand, non_literal(0), plans.ends[0])
    with_bomb, more = best_plan(plans, hand, plans.bombs, plans.ends[0])
    if with_bomb:
        add_feature(out, start + _BOMB_COSTS + min((more - cost + 5) // 6, _GRADES - 1))
    for needed in range(1, min(wilds, _MAX_WILDS) + 1):
        better, less = best_plan(plans, hand, plans.ends[needed - 1], plans.ends[needed])
        if less < cost:
            add_feature(out, start + _GAIN + 8 * (needed - 1) + min((cost - less) // 5, 7))
            size = popcount(plans.play[better] & NATURALS)
            add_feature(out, start + _WILD_PLAY + 8 * (needed - 1) + min(size - 2, 7))
    for rank in range(9):
        if plans.cards[plan] & TWOS << rank:
            add_feature(out, start + _HELD + 5 * rank + popcount(hand & TWOS << rank) - 1)

    sets, turns, weak, strong, answer = naturals ^ plans.cards[plan], 0, 0, 0, _GRADES
    while plan or sets:
        if plan:
            code, plan = code_of(plans.play[plan]), plans.rest[plan]
        else:
            rank = lowest_bit(ranks_of(sets))
            code = popcount(sets & TWOS << rank) << 8 | 1 << 4 | rank + 2
            sets &= ~(TWOS << rank)
        if code >= BOMB:
            add_feature(out, start + _BOMB + (code > BOMB + 1))
            continue
        grade = _group_features(code, analysis.threats, start, out)
        turns, weak, strong = turns + 1, weak + (grade >= 5), strong + (grade <= 2)
        if code > table and code >> TOP_BITS == table >> TOP_BITS:
            answer = min(answer, grade)
    add_feature(out, start + _TURNS + 4 * min(turns, 9) + wilds)
    add_feature(out, start + _CONTROL + 5 * min(weak, 6) + min(strong, 4))
    if LEAD < table < BOMB:
        add_feature(out, start + _ANSWER + (_GRADES + 1) * min(kind_of(table) - 1, 3) + answer)


@compiled()
def _group_features(code: int, threats: Record, start: int, out: Rows) -> int:
    """Add the features of one combination in a plan, and return its threat grade."""
    width, length, top = shape_of(code)
    if length == 1:
        add_feature(out, start + _SET + 5 * (top - 2) + width - 1)
    else:
        add_feature(out, start + _SHAPE + 5 * (min(width, 3) - 1) + min(length, 6) - 2)
        add_feature(out, start + _TOP + 2 * top + (width > 1))
    grade = _threat_grade(threats, width, length, top)
    add_feature(out, start + _GROUP + _GRADES * kind_of(code) + grade)
    return grade


@compiled()
def kind_of(code: int) -> int:
    """A code's class: 0 for a bomb or no play, 1 to 4 for sets by size, 5 or 6 for sequences."""
    width, length, _ = shape_of(code)
    if code >= BOMB:
        return 0
    return min(width, 4) if length <= 1 else 5 + (width > 1)


@compiled()
def _wilds_to_join(naturals: int) -> int:
    """How many wilds would make one combination of all these cards, up to 4."""
    ranks, width = ranks_of(naturals), popcount(suits_of(naturals))
    if popcount(ranks) <= 1:
        return 0
    length = 3 if width == 1 else 2
    while ranks >> lowest_bit(ranks) + length:
        length += 1
    return min(width * length - popcount(naturals), 4)


@compiled()
def wilds_to_beat(hand: int, table: int) -> int:
    """The fewest wilds with which these natural cards make a higher play, up to 4."""
    width, length, top = shape_of(table)
    most = 0
    for low in range(top - length + 2, min(11, 15 - length)):
        places = hand & TWOS * ((1 << length) - 1 << low - 2 & 511)
        suits = suits_of(places)
        while suits:
            if popcount(suits) <= width:
                most = max(most, popcount(places & suits * 511))
            suits = (suits - 1) & suits_of(places)
    return min(width * length - most, 4) if most else 4
