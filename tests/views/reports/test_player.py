import datetime

from haggis_replay.logs.names import renamed
from tests.views.reports.conftest import said, won_by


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
