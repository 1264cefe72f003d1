"""A compiled copy of the rules: generates a hand's legal moves, and makes them on a round's state.

Property tests hold it to `haggis_replay.rules`.
"""

import numpy as np

from haggis_replay.engine.compiler import compiled
from haggis_replay.engine.encoding import (
    BET_AMOUNTS,
    BET_SHIFT,
    BOMB,
    CARDS,
    CODE_SHIFT,
    LEAD,
    NO_MOVE,
    PASS,
    TWOS,
    WILD_SHIFT,
    Floats,
    Moves,
    Record,
    Records,
    beats,
    code_of,
    points,
    shape_of,
    suits_of,
)
from haggis_replay.engine.intrinsics import lowest_bit, popcount
from haggis_replay.rules.cards import ALL_RANKS, HAND_SIZE, NATURALS, WILDS
from haggis_replay.rules.scoring import POINTS_PER_CARD_LEFT

MAX_MOVES = 1 << 15
_RAINBOW, _SUITED = BOMB | 1, BOMB | 6
_WILD_CODES = np.array([0, 0x11B, 0x11C, BOMB | 2, 0x11D, BOMB | 3, BOMB | 4, BOMB | 5])
"""The code of each group of wilds when it is played alone."""

STATE = np.dtype(
    [
        ("hands", "i8", (3,)),
        ("played", "i8", (3,)),
        ("unplayed", "i8"),  # the natural cards in the hands and in the haggis
        ("banked", "f4", (3,)),  # each seat's points so far, without bets
        ("table", "i8"),  # the code of the play to beat
        ("led", "i8", (3,)),  # each seat's last lead
        ("answered", "i8", (3,)),  # each seat's last play on top of another
        # The lowest top rank that each seat passed on: for singles, pairs, larger sets, sequences.
        ("passed_on", "i1", (3, 4)),
        ("bets", "i1", (3,)),  # indexes in BET_AMOUNTS
        ("declined", "i1", (3,)),  # who has declared a bet of 0
        ("seats", "i1"),
        ("turn", "i8"),
        ("owner", "i8"),  # who made the play on the table
        ("runner_up", "i1"),
        ("pot", "i1"),  # the card points in the trick
        ("outs", "i1"),  # how many seats have gone out
        ("first", "i1"),  # the seat that went out first
        ("over", "?"),
        # The rule set.
        ("bonus", "i8"),
        ("smallest_bet", "i1"),  # an index in BET_AMOUNTS
        ("early_bets", "?"),
        ("shared_bets", "?"),
        ("leftovers", "?"),
        ("last_holder", "?"),
        ("fixed_gift", "?"),
    ],
    align=True,
)
"""A round as one flat record, which compiled code can copy and play on."""


@compiled()
def generate_moves(hand: int, table: int, prune: bool, found: Moves) -> int:
    """Fill `found` with the legal moves of a hand, and return their number.

    `prune` leaves out moves that are hardly ever best: a higher wild where a lower would do, a
    lower reading of the same sequence, and several wilds spent early or in place of cards held. The
    functions below append to `found` from index `n`, and return the new length.
    """
    found[0], n = PASS, int(table != LEAD)
    if table == LEAD or (table < BOMB and table >> 4 & 15 == 1):
        n = _sets(hand, table, prune, found, n)
    if table == LEAD or (table < BOMB and table >> 4 & 15 > 1):
        n = sequences(hand, table, prune, found, n)
    for wilds in range(1, 8):
        if not wilds << WILD_SHIFT & ~hand:
            n = _add_if_legal(wilds << WILD_SHIFT, _WILD_CODES[wilds], table, found, n)
    return natural_bombs(hand, table, found, n)


@compiled()
def _add_if_legal(cards: int, code: int, table: int, found: Moves, n: int) -> int:
    if beats(code, table):
        found[n] = code << CODE_SHIFT | cards
        return n + 1
    return n


@compiled()
def _add_with_wilds(naturals: int, code: int, hand: int, prune: bool, found: Moves, n: int) -> int:
    """Add each way in which the hand's wilds complete a combination."""
    width, length, _ = shape_of(code)
    needed, others = width * length - popcount(naturals), popcount(hand & NATURALS ^ naturals)
    if prune and needed > 1 and popcount(naturals) < 2 * needed and others > 6:
        return n
    for wilds in range(8):
        if popcount(wilds) == needed and not wilds << WILD_SHIFT & ~hand:
            found[n] = code << CODE_SHIFT | naturals | wilds << WILD_SHIFT
            n += 1
            if prune:
                break
    return n


@compiled()
def _sets(hand: int, table: int, prune: bool, found: Moves, n: int) -> int:
    wanted, _, to_beat = shape_of(table)
    for rank in range(max(2, to_beat + 1), 11):
        held = part = hand & TWOS << rank - 2
        while part:
            for width in range(popcount(part), popcount(part) + popcount(hand & WILDS) + 1):
                wasteful = width > popcount(part) + (table != LEAD) and part != held
                if wanted in (0, width) and not (prune and wasteful):
                    n = _add_with_wilds(part, width << 8 | 1 << 4 | rank, hand, prune, found, n)
            part = (part - 1) & held
    return n


@compiled()
def sequences(hand: int, table: int, prune: bool, found: Moves, n: int) -> int:
    wanted_width, wanted_length, to_beat = shape_of(table)
    wilds, suits = popcount(hand & WILDS), suits_of(hand)
    while suits:
        # Besides the suits of its natural cards, a sequence may have one suit made of wilds.
        for width in range(popcount(suits), min(popcount(suits) + (wilds > 1), 5) + 1):
            for low in range(2, 11 if wanted_width in (0, width) else 2):
                for length in range(3 if width == 1 else 2, 15 - low):
                    top = low + length - 1
                    held = hand & suits * ((1 << length) - 1 << low - 2 & ALL_RANKS)
                    spare = popcount(held) + wilds - width * length
                    if spare < 0:
                        break
                    if wanted_length in (0, length) and top > to_beat:
                        code = width << 8 | length << 4 | top
                        n = _add_sequence(held, suits, spare, code, hand, prune, found, n)
        suits = (suits - 1) & suits_of(hand)
    return n


@compiled()
def _add_sequence(
    held: int, suits: int, spare: int, code: int, hand: int, prune: bool, found: Moves, n: int
) -> int:
    """Add a sequence with all the cards held for it, and with up to `spare` of them kept back."""
    width, length, top = shape_of(code)
    if prune:
        spare = min(spare, int(popcount(held) == width * length))
    kept = 0
    while True:
        part = held ^ kept
        could_be_higher = top < 13 and not part & TWOS << top - length - 1
        if suits_of(part) == suits and not (prune and could_be_higher):
            n = _add_with_wilds(part, code, hand, prune, found, n)
        # The next subset of `held` that has no more than `spare` cards.
        step = kept & -kept if popcount(kept) == spare else 1
        kept = ((kept | ~held) + step) & held
        if not kept:
            return n


@compiled()
def natural_bombs(hand: int, table: int, found: Moves, n: int) -> int:
    threes = hand & TWOS << 1
    while threes:
        three = 1 << lowest_bit(threes)
        if not three * 0b1010101 & ~hand:
            n = _add_if_legal(three * 0b1010101, _SUITED, table, found, n)
        fives = hand & (TWOS << 3 ^ three << 2)
        while fives:
            five = 1 << lowest_bit(fives)
            sevens = hand & (TWOS << 5 ^ three << 4 ^ five << 2)
            while sevens:
                seven = 1 << lowest_bit(sevens)
                nines = hand & (TWOS << 7 ^ three << 6 ^ five << 4 ^ seven << 2)
                while nines:
                    n = _add_if_legal(
                        three | five | seven | nines & -nines, _RAINBOW, table, found, n
                    )
                    nines &= nines - 1
                sevens ^= seven
            fives ^= five
        threes ^= three
    return n


@compiled()
def may_bet(state: Record, seat: int) -> bool:
    """Whether a bet that comes with this seat's move would count."""
    is_open = not (state.early_bets or state.outs or state.bets[seat] or state.declined[seat])
    return is_open and popcount(state.hands[seat]) == HAND_SIZE


@compiled()
def make_move(state: Record, seat: int, option: int) -> None:
    """Apply an option to the state: its bet, then its play or pass."""
    state.bets[seat] |= option >> BET_SHIFT & 3
    if option & NO_MOVE:
        return
    if code_of(option) == PASS:
        _pass(state, seat)
    else:
        _play(state, seat, option & CARDS, code_of(option))


@compiled()
def make_moves(states: Records, movers: Moves, options: Moves) -> None:
    """Fill `states`, from the second on, with the state after each move in turn."""
    for step, option in enumerate(options):
        states[step + 1] = states[step]
        make_move(states[step + 1], movers[step], option)


@compiled()
def _next_seat(state: Record, seat: int) -> int:
    seats: int = state.seats
    seat = (seat + 1) % seats
    return seat if state.hands[seat] else (seat + 1) % seats


@compiled()
def _pass(state: Record, seat: int) -> None:
    if state.table < BOMB:
        width, length, top = shape_of(state.table)
        kind = 3 if length > 1 else min(width, 3) - 1
        state.passed_on[seat, kind] = min(state.passed_on[seat, kind] or top, top)
    state.turn = _next_seat(state, seat)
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
    state.table, state.owner, state.turn = code, seat, _next_seat(state, seat)
    if not state.hands[seat]:
        _go_out(state, seat)


@compiled()
def _go_out(state: Record, seat: int) -> None:
    hands = state.hands
    fullest = max(popcount(hands[0]), popcount(hands[1]), popcount(hands[2]))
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
    else:  # The choice does not change the bomber's margin, so each opponent gets half.
        state.banked[(winner + 1) % 3] += state.pot / 2
        state.banked[(winner + 2) % 3] += state.pot / 2
    state.turn = winner if state.hands[winner] else _next_seat(state, winner)
    state.table, state.pot = LEAD, 0


@compiled()
def settled_points(state: Record, seat: int, first: Floats) -> float:
    """A seat's banked points plus its expected points from the bets.

    `first` is each seat's chance of going out first.
    """
    stakes = BET_AMOUNTS[state.bets[0]] + BET_AMOUNTS[state.bets[1]] + BET_AMOUNTS[state.bets[2]]
    gained: float = state.banked[seat] + first[seat] * stakes
    if state.shared_bets and not state.bets[seat]:
        for winner in range(state.seats):
            if winner != seat:
                gained += first[winner] * (stakes - BET_AMOUNTS[state.bets[winner]])
    return gained


@compiled()
def settled_margin(state: Record, seat: int, first: Floats) -> float:
    """A seat's `settled_points` less the mean of its opponents'."""
    margin = 0.0
    for other in range(state.seats):
        margin += settled_points(state, other, first) / (1 if other == seat else 1 - state.seats)
    return margin
