import random

import pytest

import haggis_replay as hr
from haggis_replay.logs.records import Itemised as I
from tests.helpers import errors, game, round_


def sheet(*lines, **fields):
    return game(*(round_(scores=line) for line in lines), players=len(lines[0]), **fields)


@pytest.mark.parametrize(
    ("line", "rules", "words"),
    [
        ([710, -8], "basic", "North: written 710, but a round gives at most 181"),
        ([45, -8], "basic", "East: written -8, but no score is negative"),
        ([3, 2], "basic", "somebody goes out and scores 5 or more"),
        ([90, 2, 3], "rulebook", "two players go out and score 5 or more"),
        ([40, 41], "basic", "scores only card points, at most 36"),
        ([90, 8], "rulebook", "add up to 98, but a round's scores add up to 36 card points and"),
        ([20, 16], "rulebook", "add up to 36, but a round gives at least 41"),
        ([60, 30, 10], "rulebook,first_out_bonus=7", "50 card points, the bonus of 7 and"),
        ([170, 30], "basic", "leave at least 55 card points, and a round holds 36"),
        ([60, 60, 60], "basic", "somebody's card points are not between 0 and 50"),
        ([I(34, 20, 15), 10], "basic", "going out written 34, but it comes in fives"),
        ([I(90), 10], "basic", "5 for each of 1 to 17 cards"),
        ([I(35, 20, 20), 10], "basic", "bets written 20, but they come to 0, 15, 30, 45 or 60"),
        ([50, I(0, 9, -15)], "basic", "never subtracted"),
        ([I(35, 37), 0], "basic", "cards written 37, but they lie between 0 and 36"),
        ([I(35, 27), I(0, 10)], "basic", "card points add up to 37"),
        ([I(35, 20), I(0, 10)], "rulebook", "card points add up to 30"),
        ([I(20), I(30)], "basic", "only one player goes out"),
        ([I(20), I(0), I(0)], "rulebook", "two players go out"),
        ([I(20), I(10), I(0)], "rulebook,first_out_bonus=7", "plus 7 for the first player out"),
        ([I(20, 9, 0), I(0, 9, 15)], "basic", "nobody else scores any"),
        ([I(20, 12, 15, score=57), 9], "basic", "written 57, but its parts add up to 47"),
        ([I(score=50, bet=5), 9], "basic", "bet written 5, but a bet is 0, 15 or 30"),
        ([I(score=50, out=True), I(score=9, out=True)], "basic", "each marked as first out"),
        ([I(score=50, out=False), I(score=9, out=False)], "basic", "nobody is marked"),
        ([I(20), I(0, out=True)], "basic", "does not fit East first out"),
        ([50, I(score=9, out=True)], "basic", "cannot be with East first out"),
        ([I(score=30, bet=30, out=True), 9], "basic", "North first out and North betting 30"),
    ],
)
def test_an_impossible_round_is_explained(line, rules, words):
    (finding,) = errors(sheet(line, rules=rules))
    assert finding.code == "score_mismatch"
    assert words in finding.message


@pytest.mark.parametrize(
    ("line", "rules"),
    [
        ([90, 8], "basic"),
        ([I(35, 20, 15), I(0, None, 0)], "rulebook"),
        ([I(35, 20, 20), I(0, 16, 0)], "bga"),
        ([I(score=77, bet=15, out=True), I(score=9, bet=30)], "basic"),
        ([I(27), I(10), I(0)], "rulebook,first_out_bonus=7"),
        ([I(20, 30, 15), I(5, 10, 15), I(0, 10, 0)], "rulebook"),
    ],
)
def test_a_possible_round_is_ok_but_not_verified(line, rules):
    audit = hr.audit(sheet(line, rules=rules))
    assert (audit.status, audit.verified) == ("ok", False)


def test_any_figures_get_an_answer():
    rng = random.Random(1)
    for _ in range(100):
        line = [
            I(*(rng.choice([None, None, 0, 15, 20]) for _ in range(3)), score=rng.randrange(70))
            for _ in range(rng.choice([2, 3]))
        ]
        for finding in errors(sheet(line, rules=rng.choice(["basic", "bga"]))):
            assert "None" not in finding.message
