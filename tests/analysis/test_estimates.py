"""Intervals, on made-up games whose true means are known. The benchmark tries real answers."""

from random import Random

import polars as pl
import pytest

import haggis_replay as hr
from haggis_replay.analysis.estimates import ratio
from tests.analysis.conftest import rows
from tests.helpers import (
    EAST_WALKOVER,
    WALKOVER,
    game,
)

TRIALS = 1500


def bets(chance):
    def play(random):
        made = random.randint(1, 4)
        return sum(15 if random.random() < chance else -15 for _ in range(made)), made

    return play, 15 * (2 * chance - 1), -30


def long_tail(random):
    rounds = random.randint(5, 10)
    return sum(random.expovariate(1 / 10) for _ in range(rounds) if random.random() < 0.2), rounds


@pytest.mark.parametrize("games", [3, 10, 30])
@pytest.mark.parametrize(
    ("play", "truth", "lowest"), [bets(0.5), bets(0.75), bets(0.9), (long_tail, 2, 0)]
)
def test_an_interval_has_width_and_holds_the_truth_93_times_in_100(play, truth, lowest, games):
    random = Random(0)
    drawn = [(trial, *play(random)) for trial in range(TRIALS) for _ in range(games)]
    schema = dict.fromkeys(["trial", "top", "bottom"], pl.Float64)
    means = (
        pl.DataFrame(drawn, schema, orient="row")
        .group_by("trial")
        .agg(ratio("mean", "top", "bottom", lowest))
    )
    given = means.drop_nulls("mean_low")
    assert given.height > TRIALS / 3
    assert (given["mean_low"] < given["mean_high"]).all()
    assert ((given["mean_low"] <= truth) & (truth <= given["mean_high"])).mean() >= 0.93


def test_games_that_all_agree_give_no_interval():
    games = pl.DataFrame({"top": [15.0, 45.0, 30.0], "bottom": [1.0, 3.0, 2.0]})
    assert games.select(ratio("mean", "top", "bottom")).row(0) == (15, None, None)


def test_two_games_that_nearly_agree_give_no_interval():
    games = pl.DataFrame({"top": [351.0, 307.0], "bottom": [8.0, 7.0]})
    assert games.select(ratio("mean", "top", "bottom")).row(0)[1:] == (None, None)


def test_a_means_interval_is_students_over_games(small):
    # North's scores are 77, 106 and 10. Their squares about the mean sum to 4,848.7, and the
    # largest, 2,952.1, counts twice: an error of 36.058, and t is 4.3027.
    north = hr.standings(small).row(0, named=True)
    mean, reach = 193 / 3, 4.3027 * 36.058
    assert north["per_round_high"] == pytest.approx(
        (mean**0.5 + reach / 2 / mean**0.5) ** 2, abs=0.05
    )
    # The margins are 68, 96 and -81, and have no floor.
    assert hr.compare(small, "North", "East")["margin_low"][0] == pytest.approx(-276.1, abs=0.1)


def test_many_rounds_of_one_game_give_no_interval():
    tables = hr.load(game(WALKOVER, EAST_WALKOVER, WALKOVER))
    assert rows(hr.standings(tables), "rounds per_round_low") == [(3, None), (3, None)]


def test_the_players_of_one_game_are_one_observation(league):
    standings, points = (q(league, by="player_count") for q in (hr.standings, hr.point_sources))
    assert rows(standings.sort("player_count"), "per_round_low") == rows(points, "per_round_low")
