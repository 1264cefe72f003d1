import re

import pytest

from tests.helpers import (
    EXAMPLE,
    GREEN_AND_YELLOW,
    RED_AND_BLUE,
    THREE,
    WALKOVER,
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
