"""Plays rounds with the player's net, and writes training examples for all three nets.

The critic sees every hand, and learns from how the round went on. The player learns the critic's
values for several options at once, most of which were not taken. The belief net learns to tell a
seat's real hand from others that it might have held.
"""

import numpy as np

from haggis_replay.engine.compiler import compiled
from haggis_replay.engine.encoding import BET_SHIFT, NO_MOVE, Moves, Record, Records
from haggis_replay.engine.expert.beliefs import holding_features, public_features
from haggis_replay.engine.expert.features import outcome_features
from haggis_replay.engine.expert.net import POINTS_PER_UNIT, ROWS, Net
from haggis_replay.engine.expert.one_ply import (
    ALL_MOVES,
    BETS_ONLY,
    EVALUATION,
    LIKELY_MOVES,
    encode_position,
    evaluate_move,
    evaluate_options,
)
from haggis_replay.engine.expert.rules import STATE, make_move, settled_margin
from haggis_replay.engine.expert.view import set_rules
from haggis_replay.engine.intrinsics import popcount
from haggis_replay.rules.cards import DEALT_NATURALS, NATURALS, SUITS_IN_PLAY, WILDS
from haggis_replay.rules.rulesets import NAMED, SWITCHES, RuleSet

_SHARES = {"rulebook": 0.3, "bga": 0.35, "basic": 0.22, "tournament": 0.08, "any switches": 0.05}
"""The mix of rule sets to train on."""
_ROUNDS_PER_RULE_SET = 8
OPTIONS = 6
"""The most options of one decision that the player's net is taught."""
HANDS = 8
"""How many hands the belief net chooses from."""
BELIEF_EVERY = 6
"""The number of decisions for each of the belief net's examples."""
_LAMBDA = 0.7
"""The λ of TD(λ)."""
_ALL_MOVES, _ANY_MOVE, _LOOSE_MOVE, _HUMAN_BET, _EARLY_BETS = 0.08, 0.025, 0.05, 0.25, 0.1
"""How often self-play evaluates every move, and how often it explores in each way."""
_CERTAIN = np.eye(3, dtype=np.float32)
MAX_STEPS = 200

STEP = np.dtype(
    [
        ("after", STATE),
        ("seat", "i8"),
        ("on_policy", "f4"),  # whether the option taken was nearly as good as the best
        ("best", EVALUATION),
        ("taken", EVALUATION),
    ],
    align=True,
)
"""One decision of the round being played, kept until the round's result is known."""


def deal(rounds: int, seats: int, random: np.random.Generator) -> Records:
    """The starting states of fresh rounds."""
    states, size = np.zeros(rounds, STATE), 9 * SUITS_IN_PLAY[seats]
    decks = 1 << random.permuted(np.tile(np.arange(size), (rounds, 1)), axis=1)
    hands = decks[:, : seats * DEALT_NATURALS].reshape(rounds, seats, DEALT_NATURALS)
    states["hands"][:, :seats] = hands.sum(2) | WILDS
    states["unplayed"], states["seats"] = (1 << size) - 1, seats
    for start in range(0, rounds, _ROUNDS_PER_RULE_SET):
        set_rules(states[start : start + _ROUNDS_PER_RULE_SET], _rules(random), seats)
    return states


def _rules(random: np.random.Generator) -> RuleSet:
    name = random.choice(list(_SHARES), p=list(_SHARES.values()))
    rules = NAMED.get(name, RuleSet())
    for switch, values in () if name in NAMED else SWITCHES.items():
        rules = rules.with_switch(switch, values[random.integers(len(values))])
    return rules


def example_dtype(options: int) -> np.dtype[np.void]:
    """A training example: one decision's context, and the outcome and targets of some options.

    For the belief net the outcomes are hands, and the targets are not used.
    """
    fields = [
        ("context", ROWS),
        ("count", "i2"),
        ("outcomes", ROWS.base, (options, *ROWS.shape)),
        ("first_is_open", "i1", (options,)),
        # Seats are counted from the viewer, and margins are in the net's units.
        ("margin", "f4", (options, 3)),
        ("first", "f4", (options, 3)),
        ("settled", "f4", (options, 3, 3)),  # for each seat that may be first, the settled margins
    ]
    return np.dtype(fields, align=True)


@compiled()
def _set_target(example: Record, index: int, after: Record, seat: int, evaluation: Record) -> None:
    example.first_is_open[index] = not after.outs
    for step in range(after.seats):
        other = (seat + step) % after.seats
        example.margin[index, step] = evaluation.margin[other] / POINTS_PER_UNIT
        example.first[index, step] = evaluation.first[other]
        for first in range(after.seats):
            settled = settled_margin(after, other, _CERTAIN[(seat + first) % after.seats])
            example.settled[index, first, step] = settled / POINTS_PER_UNIT


@compiled(allocates=True)
def play_rounds(
    player: Net,
    critic: Net,
    deals: Records,
    seed: int,
    workspaces: Records,
    steps: Records,
    examples: tuple[Records, Records, Records],
    n: int,
) -> int:
    """Play the deals, and write examples into each net's ring buffer.

    `n` counts the decisions so far, and is returned with these added.
    """
    np.random.seed(seed)
    for_player, for_critic, for_belief = examples
    for state in deals:
        turns, made = np.empty((3, MAX_STEPS, 2), np.int64), np.zeros(3, np.int64)
        start, bet_now = n, state.early_bets or np.random.random() < _EARLY_BETS
        first_to_bet = np.random.randint(state.seats)
        while not state.over:
            step, slot = steps[n - start], n % len(for_player)
            step.seat, scope = (first_to_bet + n - start) % state.seats, BETS_ONLY
            if n - start >= state.seats:
                step.seat = state.turn
                scope = ALL_MOVES if np.random.random() < _ALL_MOVES else LIKELY_MOVES
            best = evaluate_options(player, state, step.seat, scope, workspaces[0])
            count = workspaces[0].count
            if scope == BETS_ONLY and not bet_now:
                best, count = 0, 1
            taken = _explore(best, count, workspaces[0])
            step.on_policy = workspaces[0].values[best] - workspaces[0].values[taken] < 3
            _ask_critic(critic, state, step, best, taken, count, workspaces, for_player[slot])
            for_critic[slot].context[:], for_critic[slot].count = workspaces[1].context, 1
            for_critic[slot].outcomes[0, :] = workspaces[1].outcome
            option = workspaces[0].options[taken]
            if n % BELIEF_EVERY == 0:
                other = (step.seat + np.random.randint(1, state.seats)) % state.seats
                example = for_belief[n // BELIEF_EVERY % len(for_belief)]
                _hide_hand(state, other, turns[other, : made[other]], workspaces[0], example)
            turns[step.seat, made[step.seat], 0] = state.table
            turns[step.seat, made[step.seat], 1] = option & (1 << BET_SHIFT) - 1
            made[step.seat] += not option & NO_MOVE
            make_move(state, step.seat, option)
            n += 1
        _set_critic_targets(steps[: n - start], for_critic, start)
    return n


@compiled(allocates=True)
def _explore(best: int, count: int, workspace: Record) -> int:
    """The index of the option to take: usually the best, sometimes a worse one."""
    if workspace.options[count - 1] >> BET_SHIFT & 3 and np.random.random() < _HUMAN_BET:
        # Bet as people do: more on a better hand, judged with some noise.
        guess = workspace.chances[count - 1] + np.random.normal(0.0, 0.15)
        smaller = int(guess < 0.65) + int(guess < 0.5)
        if guess > 0.42 and workspace.options[count - 1 - smaller] >> BET_SHIFT & 3:
            return count - 1 - smaller
        while workspace.options[count - 1] >> BET_SHIFT & 3:
            count -= 1
    draw = np.random.random()
    if draw < _ANY_MOVE:
        return int(np.random.randint(count))
    return _noisy_best(workspace, count, 8.0 if draw < _ANY_MOVE + _LOOSE_MOVE else 0.5)


@compiled(allocates=True)
def _noisy_best(workspace: Record, count: int, noise: float) -> int:
    top, best, best_value = workspace.values[:count].max(), 0, -np.inf
    for index in range(count):
        if workspace.values[index] > top - 6 * noise:
            value = workspace.values[index] + np.random.gumbel(0.0, noise)
            if value > best_value:
                best, best_value = index, value
    return best


@compiled(allocates=True)
def _ask_critic(
    critic: Net,
    state: Record,
    step: Record,
    best: int,
    taken: int,
    count: int,
    workspaces: Records,
    example: Record,
) -> None:
    """Fill an example with the critic's values: some other options, the best, the one taken."""
    workspace, critic_space, seat = workspaces[0], workspaces[1], step.seat
    example.context[:], example.count = workspace.context, 0
    encode_position(critic, state, seat, critic_space)
    others = min(OPTIONS - 2, count - 1 - (best != taken))
    workspace.values[best] = workspace.values[taken] = -1000
    for number in range(others + 1 + (best != taken)):
        if number < others:
            index = _noisy_best(workspace, count, 3.0 if number else 40.0)
            workspace.values[index] = -1000
        else:
            index = best if number == others else taken
        evaluate_move(critic, state, seat, workspace.options[index], critic_space)
        if index == best:
            step.best = critic_space.evaluation
        after = critic_space.after
        if not after.over:
            outcome = example.outcomes[example.count]
            outcome_features(after, seat, workspace.face_up, workspace.analysis, outcome)
            _set_target(example, example.count, after, seat, critic_space.evaluation)
            example.count += 1
    step.taken, step.after = critic_space.evaluation, critic_space.after


@compiled(allocates=True)
def _hide_hand(state: Record, seat: int, turns: Moves, workspace: Record, example: Record) -> None:
    """Fill an example with a seat's real hand, and then with others dealt from it and the haggis.

    The other seats' cards stay put, so that only this seat's moves can tell the hands apart.
    """
    hand = state.hands[seat] & NATURALS
    pool = state.unplayed & ~(state.hands[0] | state.hands[1] | state.hands[2]) | hand
    public_features(state, seat, turns, example.context)
    example.count = HANDS
    for outcome in example.outcomes:
        holding_features(state, seat, turns, hand, workspace.analysis, outcome)
        hand = _random_cards(pool, popcount(hand))


@compiled(allocates=True)
def _random_cards(pool: int, count: int) -> int:
    cards = 0
    while pool:
        if np.random.random() * popcount(pool) < count - popcount(cards):
            cards |= pool & -pool
        pool &= pool - 1
    return cards


@compiled()
def _set_critic_targets(steps: Records, examples: Records, start: int) -> None:
    """Set each step's TD(λ) target, working back from the end of the round."""
    examples[(start + len(steps) - 1) % len(examples)].count = 0  # its value is exact
    target = steps[-1].taken
    for number in range(len(steps) - 2, -1, -1):
        step, later = steps[number], steps[number + 1]
        for seat in range(3):
            surprise = target.margin[seat] - later.taken.margin[seat]
            target.margin[seat] = later.best.margin[seat] + _LAMBDA * later.on_policy * surprise
            surprise = target.first[seat] - later.taken.first[seat]
            target.first[seat] = later.best.first[seat] + _LAMBDA * later.on_policy * surprise
        _set_target(examples[(start + number) % len(examples)], 0, step.after, step.seat, target)
