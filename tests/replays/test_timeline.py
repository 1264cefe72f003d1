import pytest

import haggis_replay as hr
from haggis_replay.replays.annotations import AnnotatedRound, Annotation, Choice
from haggis_replay.replays.timeline import with_annotations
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


def test_an_error_lowers_the_chance_of_winning_even_after_the_opponents_own():
    played, best = Choice("pass", 0, 0.5, win_chance=0.6), Choice("K", 30, 0.9, win_chance=0.7)
    error = Annotation("East", 1, 2, "play", 1, "blunder", 30, played, best, win_chance=0.6)
    even = {"North": 0.5, "East": 0.5}
    coached = AnnotatedRound(1, [error], win_chances=(even, even))
    steps = with_annotations(hr.replay(game(WALKOVER)), coached).timeline
    assert [dict(step.chances)["East"] for step in steps[:3]] == [0.5, 0.7, 0.6]
