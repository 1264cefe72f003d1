"""The compiled alpha-beta search, with its move ordering and transposition table."""

import numpy as np
from numba import from_dtype, int32, int64, types

from haggis_replay.engine.compiler import compiled
from haggis_replay.engine.encoding import BOMB, LEAD, PASS, TOP_BITS, Record, Records, beats
from haggis_replay.engine.solver.hand import CARD_BITS, CARD_MASK, SUBSET, HandArrays
from haggis_replay.rules.scoring import POINTS_PER_CARD_LEFT

ENTRY = np.dtype(
    [("mine", "i8"), ("theirs", "i8"), ("terms", "i4"), ("low", "i2"), ("high", "i2")], align=True
)
"""An entry of the transposition table: bounds on the value of a position with a player to lead."""

SEARCH_STATE = np.dtype(
    [
        ("prize", "i8"),  # as in `Situation`
        ("leftovers", "i8"),
        ("nodes", "i8"),
        ("node_limit", "i8"),
        ("stacked", "i8"),  # the height of the stack
        ("stack", "i8", (1 << 18,)),  # the untried moves of every position on the current line
    ]
)
"""What all the positions of one search share."""

INFINITY = 256
"""More than can still be gained or lost in any position."""

_PLAY_BITS = 32
_PLAY_MASK = (1 << _PLAY_BITS) - 1
_GOES_OUT = 10_000
_HISTORY_LIMIT = 1600

_HAND_ARRAYS = types.Tuple((from_dtype(SUBSET)[::1], int32[::1]))
_SIGNATURE = int64(
    _HAND_ARRAYS, _HAND_ARRAYS, *[int64] * 5, from_dtype(ENTRY)[::1], from_dtype(SEARCH_STATE)
)


@compiled()
def list_plays(hand: HandArrays, subset: int) -> None:
    """List a subset's plays, lowest code first. Of equivalent plays only one is kept."""
    subsets, lists = hand
    first = last = lists[0]
    for index in range(1, subsets[-1]["last"]):
        play = lists[index]
        if play & CARD_MASK & ~subset:
            continue
        rest = subsets[subset & ~play]["key"]
        earlier = last - 1
        while earlier >= first and lists[earlier] >> CARD_BITS == play >> CARD_BITS:
            if subsets[subset & ~lists[earlier]]["key"] == rest:
                break
            earlier -= 1
        else:
            lists[last] = play
            last += 1
    subsets[subset]["first"], subsets[subset]["last"], lists[0] = first, last, last


@compiled()
def winnings(loser: Record, state: Record) -> int:
    """What going out scores against a player who still holds this subset."""
    held: int = POINTS_PER_CARD_LEFT * loser["size"] + state["leftovers"] * loser["points"]
    prize: int = state["prize"]
    return prize + held


@compiled()
def _push_moves(
    me: HandArrays,
    opponent: HandArrays,
    mine: int,
    theirs: int,
    on_table: int,
    kind: int,
    state: Record,
) -> None:
    """Push the legal moves on the stack, each with a priority. The weights were found by trial."""
    (subsets, lists), (their_subsets, their_lists) = me, opponent
    held, stack, top = subsets[mine], state["stack"], state["stacked"]
    must_win = kind >> 1
    answer, no_answer = their_subsets[theirs]["first"], their_subsets[theirs]["last"]
    for index in range(held["first"], held["last"]):
        play = lists[index]
        code = play >> CARD_BITS
        if not beats(code, on_table):
            continue
        played, rest = subsets[play & CARD_MASK], subsets[mine & ~play]
        priority = (played["history"][kind] >> 4) - 4 * rest["difficulty"]
        priority += played["size"] * (10 if must_win else 30)
        if must_win and on_table == LEAD:
            priority -= 4 * (code & (1 << TOP_BITS) - 1)
        # Both lists are sorted, so one walk finds the lowest code above each of ours.
        while answer < no_answer and their_lists[answer] >> CARD_BITS <= code:
            answer += 1
        if code >= BOMB:
            priority += 80 if must_win else 30
        elif answer == no_answer or their_lists[answer] >> CARD_BITS + TOP_BITS != code >> TOP_BITS:
            priority += 80
        if not rest["size"]:
            priority = _GOES_OUT
        stack[top] = priority << _PLAY_BITS | play
        top += 1
    if on_table != LEAD:
        stack[top] = (50 * must_win - 4 * held["difficulty"]) << _PLAY_BITS | PASS
        top += 1
    state["stacked"] = top


@compiled()
def _pick_move(state: Record, index: int) -> int:
    """Swap the untried move with the highest priority to this index of the stack, and return it."""
    stack, best = state["stack"], index
    for other in range(index + 1, state["stacked"]):
        if stack[other] > stack[best]:
            best = other
    stack[index], stack[best] = stack[best], stack[index]
    play: int = stack[index] & _PLAY_MASK
    return play


@compiled()
def _update_history(subsets: Records, state: Record, first: int, success: int, kind: int) -> None:
    """Reward the move that reached the target, and penalise those that were tried before it."""
    for index in range(first, success + 1):
        history = subsets[state["stack"][index] & CARD_MASK]["history"]
        aim = _HISTORY_LIMIT if index == success else -_HISTORY_LIMIT
        history[kind] += (aim - history[kind]) >> 5


@compiled()
def _table_entry(table: Records, mine: int, theirs: int, terms: int) -> Record:
    mixed = mine * 0x2545F4914F6CDD1D + theirs
    mixed = ((mixed ^ mixed >> 32) + terms) * 0x5851F42D4C957F2D
    return table[mixed >> 36 & len(table) - 1]


# A cached recursive function crashes when it is loaded again, unless it has an explicit signature
# and passes no literal to itself.
@compiled(_SIGNATURE)
def alpha_beta(
    me: HandArrays,
    opponent: HandArrays,
    mine: int,
    theirs: int,
    on_table: int,
    pot: int,
    target: int,
    table: Records,
    state: Record,
) -> int:
    """A bound on what the mover can gain over the opponent from here on, `pot` included.

    This is a null-window search. The result is a lower bound if it reaches `target`, and otherwise
    an upper bound. It means nothing if the search has passed its node limit.
    """
    held, opposed = me[0][mine], opponent[0][theirs]
    # Nobody does better than to go out before the other has played again, taking every trick.
    high: int = winnings(opposed, state) + pot + held["points"]
    low: int = -(winnings(held, state) + pot + opposed["points"])
    if not low < target <= high:
        return low if low >= target else high
    state["nodes"] += 1

    # Only leads go into the table: a look-up costs more than it saves in the middle of a trick.
    terms = state["prize"] << 1 | state["leftovers"]
    entry = _table_entry(table, held["key"], opposed["key"], terms)
    key = held["key"], opposed["key"], terms
    if on_table == LEAD and (entry["mine"], entry["theirs"], entry["terms"]) == key:
        low, high = int(entry["low"]), int(entry["high"])
        if not low < target <= high:
            return low if low >= target else high

    if not held["first"]:
        list_plays(me, mine)
    if not opposed["first"]:
        list_plays(opponent, theirs)
    # Moves are ordered apart for four kinds of position: must win or not, and on lead or not.
    kind = 2 * (target >= -state["prize"]) + (on_table == LEAD)
    first = state["stacked"]
    _push_moves(me, opponent, mine, theirs, on_table, kind, state)

    best = -INFINITY
    for index in range(first, state["stacked"]):
        play = _pick_move(state, index)
        code, rest = play >> CARD_BITS, mine & ~(play & CARD_MASK)
        value, new_pot = 0, pot + me[0][play & CARD_MASK]["points"]
        if play == PASS:
            value, new_pot = (pot if on_table >= BOMB else -pot), 0
        if rest:
            value -= alpha_beta(
                opponent, me, theirs, rest, code, new_pot, value + 1 - target, table, state
            )
        else:
            value = winnings(opposed, state) + (-new_pot if code >= BOMB else new_pot)
        if state["nodes"] > state["node_limit"]:
            return 0
        best = max(best, value)
        if best >= target:
            _update_history(me[0], state, first, index, kind)
            break
    state["stacked"] = first

    if on_table == LEAD:
        entry["mine"], entry["theirs"], entry["terms"] = key
        entry["low"], entry["high"] = (best, high) if best >= target else (low, best)
    return best
