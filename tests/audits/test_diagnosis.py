import re

import pytest

from haggis_replay.logs.records import Itemised as I
from tests.helpers import (
    EXAMPLE,
    GREEN_AND_YELLOW,
    RED_AND_BLUE,
    THREE,
    WALKOVER,
    by_name,
    errors,
    game,
    round_,
)

KNOWN = {"hands": [RED_AND_BLUE, GREEN_AND_YELLOW]}
UNEVEN = (
    "W 2o 2g / N pass / E pass / W 3o / N pass / E pass / W 4o / N K / E pass / W pass / "
    f"N {RED_AND_BLUE} / E pass / W pass / N J / E pass / W pass / N Q"
)
"""North scores 85 + 16 against hands of 17 and 13. West has 1."""

SLIPS = [
    ("leftovers_missed", WALKOVER, [91, 10], {"rules": "rulebook"}, {}),
    ("leftovers_missed", WALKOVER, [107, 10], {"rules": "rulebook"}, KNOWN),
    ("leftovers_missed", WALKOVER, [95, 10], {"rules": "rulebook"}, KNOWN),
    ("bomb_trick_kept", EXAMPLE, [81, 5], {}, {}),
    ("bet_missed", EXAMPLE, [62, 9], {}, {}),
    ("bet_missed", EXAMPLE, [32, 9], {}, {}),
    ("bet_subtracted", EXAMPLE, [47, -21], {}, {}),
    ("bet_subtracted", EXAMPLE, [77, -21], {}, {}),
    ("going_out_miscounted", WALKOVER, [76, 10], {}, {}),
    ("going_out_miscounted", UNEVEN, [81, 0, 1], {"players": 3}, {}),
    ("going_out_miscounted", UNEVEN, [166, 0, 1], {"players": 3}, {}),
    ("scores_swapped", THREE, [86, 18, 0], {"players": 3}, {}),
    ("other_rules", WALKOVER, [111, 10], {}, {}),
]


def slips(text, scores, fields, round_fields):
    (finding,) = errors(game(round_(text, scores=scores, **round_fields), **fields))
    return {diagnosis.slip: diagnosis for diagnosis in finding.diagnosis}


@pytest.mark.parametrize(("slip", "text", "scores", "fields", "round_fields"), SLIPS)
def test_a_slip_is_diagnosed(slip, text, scores, fields, round_fields):
    assert slip in slips(text, scores, fields, round_fields)


@pytest.mark.parametrize(("slip", "text", "scores", "fields", "round_fields"), SLIPS)
def test_a_look_alike_with_one_other_figure_off_is_not(slip, text, scores, fields, round_fields):
    assert slips(text, [*scores[:-1], scores[-1] + 1], fields, round_fields) == {}


@pytest.mark.parametrize(("slip", "text", "scores", "fields", "round_fields"), SLIPS)
def test_a_slip_needs_no_suits(slip, text, scores, fields, round_fields):
    bare = re.compile(r"(?<=\d)[bgory]").sub
    hands = [bare("", hand) for hand in round_fields.get("hands", ())]
    assert slip in slips(bare("", text), scores, fields, {"hands": hands})


def test_the_haggis_alone_is_not_guessed_at_when_it_is_unknown():
    assert slips(WALKOVER, [107, 10], {"rules": "rulebook"}, {}) == {}


def test_other_rules_names_a_set_before_a_switch_and_covers_illegal_moves():
    assert slips(WALKOVER, [111, 10], {}, {})["other_rules"].rules == "rulebook"
    assert (
        slips(THREE, [91, 0, 18], {"players": 3}, {})["other_rules"].rules
        == "basic,first_out_bonus=5"
    )
    assert errors(game("N 2r / E bet 15"))[0].diagnosis[0].rules == "rulebook"


def test_other_rules_must_fit_the_whole_game():
    rounds = [round_(WALKOVER, scores=[111, 10]), round_(WALKOVER, scores=[91, 10])]
    assert errors(game(*rounds))[0].diagnosis == ()


def sheet(*lines, **fields):
    return game(*(round_(scores=line) for line in lines), players=len(lines[0]), **fields)


def causes(record):
    return [cause.message for finding in errors(record) for cause in finding.diagnosis]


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
