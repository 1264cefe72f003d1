import pytest

import haggis_replay as hr
from tests.helpers import GREEN_AND_YELLOW, RED_AND_BLUE, WALKOVER, game, round_

HANDS = [RED_AND_BLUE, GREEN_AND_YELLOW]


@pytest.mark.parametrize(
    ("text", "hands", "secret"),
    [
        ("N 2r / E 9b", HANDS, "not dealt to East"),
        ("N 8r / E 2g", HANDS, "7g 7y"),
        ("N 2r", [RED_AND_BLUE, GREEN_AND_YELLOW.replace("8y", "8r")], "8r"),
    ],
)
def test_a_point_of_view_hides_what_the_audit_tells_of_hands(text, hands, secret):
    whole = hr.replay(game(round_(text, hands=hands)))
    seen = whole.seen_by("North")
    assert secret in str(whole.audit.to_dict())
    assert secret not in str(seen.audit.to_dict())
    assert seen.audit.status == "illegal"


@pytest.mark.parametrize(
    ("first", "ending"),
    [
        (round_(WALKOVER), ["North won: North 91, East 10."]),
        (
            round_("N 9r / E 2r", scores=[91, 10]),
            [
                "As the log has it, North won: North 91, East 10.",
                "This result is unverified, since the log breaks the rules.",
            ],
        ),
        (
            round_(scores=[91, 10]),
            [
                "North won: North 91, East 10.",
                "This result is unverified: it relies on written scores.",
            ],
        ),
    ],
)
def test_the_ending_says_whether_it_is_verified(first, ending):
    assert list(hr.replay(game(first, target=50)).timeline[-1].ending) == ending
