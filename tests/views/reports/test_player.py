import datetime

import pytest

from haggis_replay.logs.names import renamed
from tests.helpers import WALKOVER, game
from tests.views.reports.conftest import said, won_by

pytestmark = pytest.mark.slow


def test_one_player_stands_beside_the_field_and_each_opponent():
    def day(month):
        return datetime.date(2026, month, 1)

    games = [won_by("N", n, date=day(1 + n % 2)) for n in range(12)] + [won_by("E", 0)]
    others = renamed(won_by("N", 99), {"North": "West", "East": "East"}.get)
    text = said([*games, others], player="north")
    assert text.startswith("North: 12 wins in 13 games\nOf the 2 other players, none won more")
    assert "North is clearly above the field in win rate" in text
    assert "win rate 92% (67-99) 13% (4-38)" in text
    assert "Form, two players" in text
    assert "2026-02 6 6 100% (61-100)" in text
    assert "East 13 12 1 92% (67-99)" in text
    assert "1 game of 13 had no date." in text


def test_a_player_gets_the_three_answers_against_the_field():
    games = [won_by("N", n, bet="N bet 15 / E bet 15") for n in range(12)]
    text = said([*games, won_by("E", 0, bet="N bet 15 / E bet 15")], player="North")
    assert "North gains clearly more from betting than the field: 12.7 points a bet" in text
    assert "North bombs clearly more often than the field: in 92% of rounds, against 8%." in text
    assert "North scores clearly more from “going out” than the field" in text


def test_being_level_with_the_field_says_in_what():
    text = said([won_by("N", 1), won_by("E", 2)], player="North")
    assert "North is not clearly apart from the field in win rate or points a round." in text


def test_no_rank_is_given_before_any_game_has_a_winner():
    games = [game(WALKOVER, id=str(number)) for number in (1, 2)]
    assert said(games, player="North").splitlines()[1] == "No game has a winner."
