"""The coach's opening sentences, and the split of a margin behind them."""

import pytest

import haggis_replay as hr
from haggis_replay.advice.story import story
from haggis_replay.replays.annotations import AnnotatedRound, Annotation, Choice, LuckSplit
from tests.helpers import EAST_WALKOVER, RED_AND_BLUE, WALKOVER, game, round_
from tests.views.conftest import HANDS

NORTH_GOES_OUT = f"N {RED_AND_BLUE} / E pass / N J Q"
AUDIT = hr.audit(game(EAST_WALKOVER, WALKOVER, WALKOVER, target=150))


def decision(player, loss, round):
    played, best = Choice("bet 0", 0, 0.5), Choice("bet 30", loss, 0.5)
    grade = "mistake" if loss >= 10 else "good"
    return Annotation(player, round, 2, "bet", 1, grade, loss, played, best)


def coached(number, margin, deal, chances, **losses):
    play = losses.get("North", 0) - losses["East"]
    split = LuckSplit("East", 0, margin, deal, play, margin - deal - play, "North" in losses)
    decisions = [decision(player, loss, number) for player, loss in losses.items()]
    return AnnotatedRound(number, decisions, [split], tuple({"East": each} for each in chances))


ROUNDS = [
    coached(1, 81, 60, (0.5, 0.8), East=4, North=1),
    coached(2, -81, -40, (0.8, 0.45), East=3, North=2),
    coached(3, -81, -30, (0.45, 0.0), East=12, North=1),
]


def test_the_story_gives_the_errors_then_the_deals_and_calls_the_rest_unexplained():
    assert story(AUDIT, None, ROUNDS) == [
        "North won: North 192, East 111.",
        "East's errors cost about 19 points and North's about 4.",
        "On balance the errors cost East about 15 points, and the deals cost East about 10 points. "
        "Of East's margin of -81, that leaves -56 unexplained.",
        "The turning point was round 3 (North 91, East 10), the last, which East began with a "
        "winning chance of about 45%; “no bet” at move 2 cost about 12 points.",
    ]
    assert story(AUDIT, None, ROUNDS, "North")[1].startswith("North's errors cost about 4 points")
    assert story(AUDIT, "East", ROUNDS)[0].startswith("East conceded, so North won: ")


def test_errors_that_cannot_be_judged_are_not_given_as_none():
    _, errors, margin, last = story(AUDIT, None, [coached(1, 81, 60, (0.5, 0.8), East=4)])
    assert errors == (
        "East's errors cost about 4 points (in 1 of the 3 rounds). "
        "North's cannot be judged from this log."
    )
    assert margin.endswith("+25 unexplained, which includes the hands that the log hides.")
    assert last == "None of East's choices cost much."


def test_an_error_that_costs_only_in_the_chance_of_winning_is_not_hidden_by_the_points():
    error = decision("East", 0, 3)._replace(grade="mistake", by_chance=True, chance_loss=0.07)
    _, errors, costliest = story(AUDIT, None, [AnnotatedRound(3, [error])])
    assert errors.endswith("1 error of East's cost no points, but lowered the chance of winning.")
    assert costliest.endswith("cost about 7% in the chance of winning.")


def test_a_last_round_that_was_won_by_too_little_is_no_turning_point():
    rounds = [*ROUNDS[:2], coached(3, 10, -30, (0.45, 0.0), East=0, North=0)]
    assert story(AUDIT, None, rounds)[-1].startswith("The turning point was round 2 ")


@pytest.mark.slow
def test_a_planted_blunder_shows_as_that_players_error_and_not_in_the_deal():
    # East holds a hand that goes out in two plays, and either plays it or throws it away.
    sound, timid = (
        hr.luck(game(round_(moves, hands=HANDS)), player="East", progress=False).row(0, named=True)
        for moves in (EAST_WALKOVER, f"E J Q K / N pass / E 2g / N K / E pass / {NORTH_GOES_OUT}")
    )
    assert (sound["margin"], timid["margin"] < -50) == (81, True)
    assert sound["deal"] == timid["deal"]
    assert timid["play"] < sound["play"] - 40
