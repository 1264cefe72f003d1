import random
from itertools import product

import pytest

import haggis_replay as hr
from haggis_replay.play.run import run_round
from haggis_replay.rules.rulesets import NAMED, rule_set
from haggis_replay.rules.scoring import Claim, is_possible
from tests.helpers import GREEN_AND_YELLOW, RED_AND_BLUE, game

EVERY_RULE_SET = {
    rules.name: rules
    for named in ("basic", "rulebook")
    for rules in [
        NAMED[named],
        *NAMED[named].alternatives(),
        rule_set(f"{named},first_out_bonus=7"),
    ]
}


def ways_to_write(record, players, rules, rng):
    """A played round as plain scores, in full, and with fields left out at random."""
    run = run_round(record, players, rules)
    state = run.state
    full = [
        Claim(sum(p), p.going_out, p.cards, p.bets, state.declared.get(seat, 0), seat == first)
        for seat, p in enumerate(run.points)
        for first in [state.exits[0].seat]
    ]
    yield tuple(Claim(claim.score) for claim in full)
    yield tuple(full)
    for _ in range(4):
        yield tuple(Claim(*(rng.choice([field, None]) for field in claim)) for claim in full)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "seats"), list(product(EVERY_RULE_SET, (2, 3))))
def test_no_simulated_round_is_impossible(name, seats):
    rules, rng = EVERY_RULE_SET[name], random.Random(name)
    for played in hr.simulate(2, players=seats, rules=name, seed=rng.randrange(10**6)):
        for record in played.rounds:
            for claims in ways_to_write(record, played.players, rules, rng):
                assert is_possible(claims, rules), claims


ALONE = f"N {RED_AND_BLUE} / E pass / N J / E pass / N Q / E pass / N K"
ALONE_OF_THREE = ALONE.replace("E pass", "E pass / W pass")
THEN_EAST = f"E pass / W pass / E {GREEN_AND_YELLOW} / W pass / E J / W pass / E Q / W pass / E K"


@pytest.mark.parametrize(
    ("text", "name", "scores"),
    [
        (f"N bet 30 / E bet 30 / {ALONE}", "rulebook", [181, 0]),
        (f"N bet 5 / E bet 5 / {ALONE}", "bga", [131, 0]),
        (f"N bet 30 / E bet 30 / W bet 30 / {ALONE_OF_THREE}", "basic", [191, 0, 0]),
        (f"W bet 30 / {ALONE_OF_THREE} / {THEN_EAST}", "rulebook,first_out_bonus=7", [156, 131, 0]),
        (f"W bet 30 / {ALONE_OF_THREE} / E bet 30 / {THEN_EAST}", "rulebook", [149, 131, 0]),
    ],
    ids=["highest", "bets of 5", "three big bets", "two go out for 85", "a void bet"],
)
def test_extreme_rounds_that_can_be_played_are_possible(text, name, scores):
    played, rules = game(text, players=len(scores)), rule_set(name)
    ways = list(ways_to_write(played.rounds[0], played.players, rules, random.Random(1)))
    assert [claim.score for claim in ways[0]] == scores
    assert all(is_possible(claims, rules) for claims in ways)


@pytest.mark.parametrize(("name", "pots"), [("basic", range(0, 61, 15)), ("rulebook", (0, 30, 60))])
def test_two_plain_scores_against_a_list_of_every_split(name, pots):
    rules = NAMED[name]
    cards = [
        (own, other)
        for own, other in product(range(37), repeat=2)
        if own + other == 36 or (name == "basic" and own + other < 36)
    ]
    splits = {
        (5 * n + own + pot, other) for n in range(1, 18) for own, other in cards for pot in pots
    }
    for pair in product(range(-1, 184), range(-1, 39)):
        expected = pair in splits or pair[::-1] in splits
        assert is_possible(tuple(map(Claim, pair)), rules) == expected, pair
