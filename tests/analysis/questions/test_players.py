import datetime

import pytest

import haggis_replay as hr
from tests.analysis.conftest import rows
from tests.helpers import (
    by_name,
    game,
)


def test_players(small):
    assert rows(hr.standings(small), "player games games_won rounds rounds_won points") == [
        ("North", 3, 2, 3, 2, 193),
        ("East", 3, 1, 3, 1, 110),
    ]
    assert rows(hr.head_to_head(small), "player ahead behind") == [("East", 1, 2), ("North", 2, 1)]
    assert rows(hr.form(small).filter(player="North"), "month win_rate") == [
        ("2026-03", 1),
        ("2026-04", 0.5),
    ]
    assert rows(hr.score_course(small), "won_game round mean_total") == [
        (False, 1, pytest.approx(29 / 3)),
        (True, 1, pytest.approx(274 / 3)),
    ]
    led = hr.leads(small).filter(player="East")
    assert rows(led, "combination led") == [
        ("single", 1),
        ("sequence", 2),
        ("wide_sequence", 1),
        ("bomb", 1),
    ]


@pytest.mark.slow
def test_a_player_filter_changes_neither_their_rating_nor_the_field(league):
    player = league.filter(players=2).results["player"][0]
    own = league.filter(player=player).filter(players=2)
    for question in (hr.ratings, hr.bet_calibration):
        everyone = question(league.filter(players=2))
        assert question(own).rows() == everyone.filter(player=player).rows()


def result(winner, day, time=None):
    totals = by_name([260, day] if winner == "North" else [day, 260])
    return game(totals=totals, date=datetime.date(2026, 1, 1) + datetime.timedelta(day), time=time)


def test_a_days_games_are_rated_in_order_of_time():
    games = [result("North", 0, "21:00"), result("East", 0, "19:30")]
    first, second = (hr.ratings(hr.load(order)) for order in (games, games[::-1]))
    assert first.equals(second)
    assert first["player"][0] == "North"  # the later win, over a stronger player, counts for more


def test_the_rating_history_carries_on_from_month_to_month():
    games = [result("North", 0), result("North", 1), result("East", 70)]
    tables = hr.load([*games[::-1], game(totals=by_name([250, 3]))], player="North")
    january, march = (hr.ratings(hr.load(games[:n], player="North"))["rating"][0] for n in (2, 3))
    assert rows(hr.rating_history(tables), "player month games rating") == [
        ("North", "2026-01", 2, january),
        ("North", "2026-03", 3, march),
    ]
    assert hr.rating_history(tables, by="date").height == 3
