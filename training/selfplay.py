"""Plays rounds with the player's net, and writes lessons for it and for the critic.

The critic sees every hand, and learns from how the round went on. The player learns what the
critic says of several options at once, most of which were not taken.
"""

import numpy as np

from haggis_replay.bots.compiler import compiled
from haggis_replay.bots.expert.features import describe_outcome
from haggis_replay.bots.expert.judge import (
    ALL_MOVES,
    BETS_ONLY,
    LIKELY_MOVES,
    PROSPECT,
    foresee,
    sit_down,
    weigh,
)
from haggis_replay.bots.expert.net import Net
from haggis_replay.bots.expert.state import BET_SHIFT, STATE, make
from haggis_replay.bots.solver.layout import Record, Records
from training.lessons import OPTIONS, set_target

MOST_STEPS = 200
STEP = np.dtype(
    [
        ("after", STATE),
        ("seat", "i8"),
        ("trust", "f4"),  # how far what followed speaks for the best option too
        ("best", PROSPECT),
        ("taken", PROSPECT),
    ],
    align=True,
)
TRACE = 0.7
_ALL_MOVES, _ANY_MOVE, _LOOSE_MOVE, _HUMAN_BET, _EARLY_BETS = 0.08, 0.025, 0.05, 0.25, 0.1
"""How often self-play weighs every move, and how often it explores in each way."""


@compiled(allocates=True)
def play_rounds(
    player: Net,
    critic: Net,
    deals: Records,
    seed: int,
    desks: Records,
    steps: Records,
    for_player: Records,
    for_critic: Records,
    n: int,
) -> int:
    """Write lessons round and round both lists from place `n`, and return the next place."""
    np.random.seed(seed)
    for state in deals:
        start, bet_now = n, state.early_bets or np.random.random() < _EARLY_BETS
        first_to_bet = np.random.randint(state.seats)
        while not state.over:
            step, slot = steps[n - start], n % len(for_player)
            step.seat, scope = (first_to_bet + n - start) % state.seats, BETS_ONLY
            if n - start >= state.seats:
                step.seat = state.turn
                scope = ALL_MOVES if np.random.random() < _ALL_MOVES else LIKELY_MOVES
            best, many = weigh(player, state, step.seat, scope, desks[0]), desks[0].many
            if scope == BETS_ONLY and not bet_now:
                best, many = 0, 1
            taken = _explore(best, many, desks[0])
            step.trust = desks[0].values[best] - desks[0].values[taken] < 3
            _consult(player, critic, state, step, best, taken, many, desks, for_player[slot])
            for_critic[slot].setting[:], for_critic[slot].many = desks[1].setting, 1
            for_critic[slot].outcomes[0, :] = desks[1].outcome
            make(state, step.seat, desks[0].options[taken])
            n += 1
        _look_back(steps[: n - start], for_critic, start)
    return n


@compiled(allocates=True)
def _explore(best: int, many: int, desk: Record) -> int:
    if desk.options[many - 1] >> BET_SHIFT & 3 and np.random.random() < _HUMAN_BET:
        # As people bet: more on a better hand, by an uncertain eye.
        hunch = desk.chances[many - 1] + np.random.normal(0.0, 0.15)
        smaller = int(hunch < 0.65) + int(hunch < 0.5)
        if hunch > 0.42 and desk.options[many - 1 - smaller] >> BET_SHIFT & 3:
            return many - 1 - smaller
        while desk.options[many - 1] >> BET_SHIFT & 3:
            many -= 1
    luck = np.random.random()
    if luck < _ANY_MOVE:
        return int(np.random.randint(many))
    return _noisy_best(desk, many, 8.0 if luck < _ANY_MOVE + _LOOSE_MOVE else 0.5)


@compiled(allocates=True)
def _noisy_best(desk: Record, many: int, noise: float) -> int:
    top, best, most = desk.values[:many].max(), 0, -np.inf
    for place in range(many):
        if desk.values[place] > top - 6 * noise:
            value = desk.values[place] + np.random.gumbel(0.0, noise)
            if value > most:
                best, most = place, value
    return best


@compiled(allocates=True)
def _consult(
    player: Net,
    critic: Net,
    state: Record,
    step: Record,
    best: int,
    taken: int,
    many: int,
    desks: Records,
    lesson: Record,
) -> None:
    """Ask the critic about the best option, some others, and last the one taken."""
    desk, critics, seat = desks[0], desks[1], step.seat
    lesson.setting[:], lesson.many = desk.setting, 0
    sit_down(critic, state, seat, critics)
    others = min(OPTIONS - 2, many - 1 - (best != taken))
    desk.values[best] = desk.values[taken] = -1000
    for number in range(others + 1 + (best != taken)):
        if number < others:
            place = _noisy_best(desk, many, 3.0 if number else 40.0)
            desk.values[place] = -1000
        else:
            place = best if number == others else taken
        foresee(critic, state, seat, desk.options[place], critics)
        if place == best:
            step.best = critics.prospect
        if not critics.after.over:
            describe_outcome(
                critics.after, seat, desk.face_up, desk.outlook, lesson.outcomes[lesson.many]
            )
            set_target(lesson, lesson.many, critics.after, seat, critics.prospect)
            lesson.many += 1
    step.taken, step.after = critics.prospect, critics.after


@compiled()
def _look_back(steps: Records, lessons: Records, start: int) -> None:
    """Each step's target is the next one's best prospect, moved towards what came of it."""
    lessons[(start + len(steps) - 1) % len(lessons)].many = 0  # its value is exact
    target = steps[-1].taken
    for number in range(len(steps) - 2, -1, -1):
        step, later = steps[number], steps[number + 1]
        for seat in range(3):
            surprise = target.margin[seat] - later.taken.margin[seat]
            target.margin[seat] = later.best.margin[seat] + TRACE * later.trust * surprise
            surprise = target.first[seat] - later.taken.first[seat]
            target.first[seat] = later.best.first[seat] + TRACE * later.trust * surprise
        set_target(lessons[(start + number) % len(lessons)], 0, step.after, step.seat, target)
