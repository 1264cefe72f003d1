from datetime import date

from tests.helpers import (
    EXAMPLE,
    WALKOVER,
    game,
)


def test_convert_notes_the_comments_that_it_drops(haggis, saved):
    path = saved('// by Ann\n{"players": ["A", "B"], "totals": {"A": 260, "B": 9}}')
    assert "the output does not keep its comments" in haggis("convert", path, "-o", "-").err


def test_convert_counts_the_undated_games_that_a_filter_leaves_out(haggis, saved):
    path = saved([game(WALKOVER), game(EXAMPLE, date=date(2026, 3, 14))])
    assert "1 game with no date" in haggis("convert", path, "--since", "2020-01-01", "-o", "-").err
