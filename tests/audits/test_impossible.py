import random

import pytest

import haggis_replay as hr
from haggis_replay.logs.records import Itemised as I
from tests.helpers import by_name, errors, game, round_


def sheet(*lines, **fields):
    return game(*(round_(scores=line) for line in lines), players=len(lines[0]), **fields)


def causes(record):
    return [cause.message for finding in errors(record) for cause in finding.diagnosis]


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


@pytest.mark.parametrize(
    ("written", "how"),
    [(78, "one digit changed"), (17, "two digits swapped"), (7, "a digit left out"), (62, None)],
)
def test_a_digit_that_the_totals_bear_out_is_suggested(written, how):
    record = sheet([20, 21], [15, written], rules="rulebook", totals=by_name([35, 92]))
    if how:
        assert causes(record)[0].startswith(f"East's {written} was meant to be 71 ({how})")
        assert errors(record)[0].player == "East"
    else:
        assert causes(record) == []


def test_the_nearest_written_totals_are_the_witness():
    lines = [round_(scores=[78, 15], totals=[71, 15]), round_(scores=[20, 21], totals=[99, 36])]
    assert "78 was meant to be 71" in causes(game(*lines, rules="rulebook"))[0]


def test_a_part_is_mended_by_its_score():
    (cause,) = causes(sheet([I(20, 21, 15, score=47), I(0, 24, 0)], rules="rulebook"))
    assert "North's 21 was meant to be 12 (two digits swapped)" in cause


def test_a_digit_also_puts_out_the_total_which_points_back_to_it():
    score, total = errors(sheet([20, 21], [15, 78], rules="rulebook", totals=by_name([35, 92])))
    assert (score.code, total.code) == ("score_mismatch", "total_mismatch")
    assert "the likely slip in round 2 accounts for" in total.message


def test_an_early_end_points_back_to_an_impossible_round():
    _, end = errors(sheet([710, 8], [20, 21]))
    assert (end.code, "correct that first" in end.message) == ("round_after_end", True)


@pytest.mark.parametrize(("first", "words"), [(20, "a miscount"), (22, "the whole game has no")])
def test_rules_that_only_hide_a_slip_are_given_but_not_urged(first, words, haggis, saved):
    record = sheet([first, 21], [71, 15], [9, 42], [90, 8], rules="rulebook")
    (cause,) = errors(record)[0].diagnosis
    assert (cause.slip, cause.rules) == ("other_rules", "basic")
    assert cause.message.startswith(words)
    assert ("may have been played by other" in haggis("audit", saved(record)).out) == (first == 22)


def test_running_totals_are_recognised():
    first = errors(sheet([71, 15], [91, 36], [100, 78], [190, 84]))[0]
    assert (first.round, first.diagnosis[0].slip) == (2, "running_totals")
    assert "probably running totals" in first.message
    assert "running" not in errors(sheet([10, 5], [710, 8]))[0].message
