"""The compiled alpha-beta search.

Numba keeps a cached function when a callee in another file changes, so all that `search` calls
is in this file. After a change to a constant in `layout`, touch this file too.
"""

from numba import from_dtype, int32, int64, types

from haggis_replay.bots.compiler import compiled
from haggis_replay.bots.solver.layout import (
    BOMB,
    CARD_BITS,
    CARD_MASK,
    ENTRY,
    JOB,
    LEAD,
    PART,
    TOP_BITS,
    Laid,
    Record,
    Records,
)
from haggis_replay.rules.scoring import POINTS_PER_CARD_LEFT

BEYOND_ANY_VALUE = 256

_PASS = 0
_PLAY_BITS = 32
_PLAY_MASK = (1 << _PLAY_BITS) - 1
_AT_ONCE = 10_000
_HISTORY_LIMIT = 1600

_LAID = types.Tuple((from_dtype(PART)[::1], int32[::1]))
_SEARCH = int64(_LAID, _LAID, *[int64] * 5, from_dtype(ENTRY)[::1], from_dtype(JOB))


@compiled()
def _beats(code: int, on_table: int) -> bool:
    same_shape = code >> TOP_BITS == on_table >> TOP_BITS
    return code > on_table and (same_shape or code >= BOMB or on_table == LEAD)


@compiled()
def _list_plays(hand: Laid, part: int) -> None:
    """Note the plays of a part, lowest code first, and only one of those that come to the same."""
    parts, lists = hand
    first = last = lists[0]
    for place in range(1, parts[-1]["last"]):
        play = lists[place]
        if play & CARD_MASK & ~part:
            continue
        rest = parts[part & ~play]["key"]
        earlier = last - 1
        while earlier >= first and lists[earlier] >> CARD_BITS == play >> CARD_BITS:
            if parts[part & ~lists[earlier]]["key"] == rest:
                break
            earlier -= 1
        else:
            lists[last] = play
            last += 1
    parts[part]["first"], parts[part]["last"], lists[0] = first, last, last


@compiled()
def _winnings(loser: Record, job: Record) -> int:
    """What going out scores against a player who still holds this part."""
    held: int = POINTS_PER_CARD_LEFT * loser["size"] + job["leftovers"] * loser["points"]
    prize: int = job["prize"]
    return prize + held


@compiled()
def _stack_moves(
    me: Laid, foe: Laid, mine: int, theirs: int, on_table: int, kind: int, job: Record
) -> None:
    """Stack the legal moves, each under a guess at its promise. The weights were found by trial."""
    (parts, lists), (their_parts, their_lists) = me, foe
    held, stack, top = parts[mine], job["stack"], job["stacked"]
    must_win = kind >> 1
    answer, no_answer = their_parts[theirs]["first"], their_parts[theirs]["last"]
    for place in range(held["first"], held["last"]):
        play = lists[place]
        code = play >> CARD_BITS
        if not _beats(code, on_table):
            continue
        played, rest = parts[play & CARD_MASK], parts[mine & ~play]
        promise = (played["history"][kind] >> 4) - 4 * rest["effort"]
        promise += played["size"] * (10 if must_win else 30)
        if must_win and on_table == LEAD:
            promise -= 4 * (code & (1 << TOP_BITS) - 1)
        # Both lists are sorted, so one walk finds the lowest code above each of ours.
        while answer < no_answer and their_lists[answer] >> CARD_BITS <= code:
            answer += 1
        if code >= BOMB:
            promise += 80 if must_win else 30
        elif answer == no_answer or their_lists[answer] >> CARD_BITS + TOP_BITS != code >> TOP_BITS:
            promise += 80
        if not rest["size"]:
            promise = _AT_ONCE
        stack[top] = promise << _PLAY_BITS | play
        top += 1
    if on_table != LEAD:
        stack[top] = (50 * must_win - 4 * held["effort"]) << _PLAY_BITS | _PASS
        top += 1
    job["stacked"] = top


@compiled()
def _pick(job: Record, place: int) -> int:
    """Bring the most promising untried move to this place of the stack."""
    stack, best = job["stack"], place
    for other in range(place + 1, job["stacked"]):
        if stack[other] > stack[best]:
            best = other
    stack[place], stack[best] = stack[best], stack[place]
    play: int = stack[place] & _PLAY_MASK
    return play


@compiled()
def _learn(parts: Records, job: Record, first: int, success: int, kind: int) -> None:
    """Favour the move that reached the target over those that were tried before it."""
    for place in range(first, success + 1):
        history = parts[job["stack"][place] & CARD_MASK]["history"]
        aim = _HISTORY_LIMIT if place == success else -_HISTORY_LIMIT
        history[kind] += (aim - history[kind]) >> 5


@compiled()
def _slot(table: Records, mine: int, theirs: int, terms: int) -> Record:
    mixed = mine * 0x2545F4914F6CDD1D + theirs
    mixed = ((mixed ^ mixed >> 32) + terms) * 0x5851F42D4C957F2D
    return table[mixed >> 36 & len(table) - 1]


# A cached recursive function crashes when it is loaded again, unless it has an explicit signature
# and passes no literal to itself.
@compiled(_SEARCH)
def search(
    me: Laid,
    foe: Laid,
    mine: int,
    theirs: int,
    on_table: int,
    pot: int,
    target: int,
    table: Records,
    job: Record,
) -> int:
    """Can the mover gain `target` more than the opponent from here on, the trick's `pot` included?

    The result is a lower bound on the value if it reaches the target, and else an upper bound.
    It means nothing if the job has passed its node limit.
    """
    held, opposed = me[0][mine], foe[0][theirs]
    # Nobody does better than to go out before the other has played again, taking every trick.
    high: int = _winnings(opposed, job) + pot + held["points"]
    low: int = -(_winnings(held, job) + pot + opposed["points"])
    if not low < target <= high:
        return low if low >= target else high
    job["nodes"] += 1

    # Only leads go into the table: a look-up costs more than it saves in the middle of a trick.
    terms = job["prize"] << 1 | job["leftovers"]
    entry = _slot(table, held["key"], opposed["key"], terms)
    key = held["key"], opposed["key"], terms
    if on_table == LEAD and (entry["mine"], entry["theirs"], entry["terms"]) == key:
        low, high = int(entry["low"]), int(entry["high"])
        if not low < target <= high:
            return low if low >= target else high

    if not held["first"]:
        _list_plays(me, mine)
    if not opposed["first"]:
        _list_plays(foe, theirs)
    kind = 2 * (target >= -job["prize"]) + (on_table == LEAD)
    first = job["stacked"]
    _stack_moves(me, foe, mine, theirs, on_table, kind, job)

    best = -BEYOND_ANY_VALUE
    for place in range(first, job["stacked"]):
        play = _pick(job, place)
        code, rest = play >> CARD_BITS, mine & ~(play & CARD_MASK)
        value, new_pot = 0, pot + me[0][play & CARD_MASK]["points"]
        if play == _PASS:
            value, new_pot = (pot if on_table >= BOMB else -pot), 0
        if rest:
            value -= search(foe, me, theirs, rest, code, new_pot, value + 1 - target, table, job)
        else:
            value = _winnings(opposed, job) + (-new_pot if code >= BOMB else new_pot)
        if job["nodes"] > job["node_limit"]:
            return 0
        best = max(best, value)
        if best >= target:
            _learn(me[0], job, first, place, kind)
            break
    job["stacked"] = first

    if on_table == LEAD:
        entry["mine"], entry["theirs"], entry["terms"] = key
        entry["low"], entry["high"] = (best, high) if best >= target else (low, best)
    return best
