"""Fresh rounds to train on, under a mix of rule sets."""

import numpy as np

from haggis_replay.bots.expert.state import STATE, set_rules
from haggis_replay.bots.solver.layout import Records
from haggis_replay.rules.cards import DEALT_NATURALS, SUITS_IN_PLAY, WILDS
from haggis_replay.rules.rulesets import NAMED, SWITCHES, RuleSet

_SHARES = {"rulebook": 0.3, "bga": 0.35, "basic": 0.22, "tournament": 0.08, "any switches": 0.05}
_ROUNDS_A_RULE_SET = 8


def deal(rounds: int, seats: int, random: np.random.Generator) -> Records:
    states, size = np.zeros(rounds, STATE), 9 * SUITS_IN_PLAY[seats]
    decks = 1 << random.permuted(np.tile(np.arange(size), (rounds, 1)), axis=1)
    hands = decks[:, : seats * DEALT_NATURALS].reshape(rounds, seats, DEALT_NATURALS)
    states["hands"][:, :seats] = hands.sum(2) | WILDS
    states["unplayed"], states["seats"] = (1 << size) - 1, seats
    for start in range(0, rounds, _ROUNDS_A_RULE_SET):
        set_rules(states[start : start + _ROUNDS_A_RULE_SET], _rules(random), seats)
    return states


def _rules(random: np.random.Generator) -> RuleSet:
    name = random.choice(list(_SHARES), p=list(_SHARES.values()))
    rules = NAMED.get(name, RuleSet())
    for switch, values in () if name in NAMED else SWITCHES.items():
        rules = rules.with_switch(switch, values[random.integers(len(values))])
    return rules
