import pytest

import haggis_replay as hr
from tests.analysis.conftest import rows
from tests.helpers import (
    THREE,
    WALKOVER,
    game,
)


def test_bet_success_with_wilson_intervals(small):
    frame = hr.bet_success(small)
    assert rows(frame, "player bet made won") == [("East", 30, 1, 0), ("North", 15, 2, 2)]
    assert rows(frame, "rate_low rate_high") == [
        (0, pytest.approx(0.7935, abs=1e-4)),
        (pytest.approx(0.3424, abs=1e-4), 1),
    ]


def test_bet_value_with_two_players(small):
    assert rows(hr.bet_value(small), "player gained per_bet break_even") == [
        ("East", -30, -30, 0.5),
        ("North", 30, 15, 0.5),
    ]


@pytest.mark.parametrize(
    ("lost_bet", "gained", "break_even"),
    [("winner", -15, 1 / 3), ("winner_and_non_bettors", -30, 1 / 2)],
)
def test_bet_value_follows_the_rule_set(lost_bet, gained, break_even):
    tables = hr.load(game(f"E bet 30 / {THREE}", players=3, rules={"lost_bet": lost_bet}))
    assert rows(hr.bet_value(tables), "gained break_even") == [(gained, pytest.approx(break_even))]


def test_unbet_wins(small):
    assert rows(hr.unbet_wins(small), "player rounds_won unbet") == [
        ("East", 1, 1),
        ("North", 2, 0),
    ]


def test_strength_and_calibration_use_only_known_hands(small):
    assert rows(hr.hand_strength(small), "strength_band hands out_first") == [("very strong", 2, 1)]
    assert rows(hr.bet_calibration(small), "player usual_rate excess") == [
        ("East", 0.5, -0.5),
        ("North", 0.5, 0.5),
    ]
    assert small.hands["plays_needed"].to_list() == [None, None, 1, 1, None, None]


def test_a_bet_of_5_is_counted_and_found():
    tables = hr.load(game(f"N bet 5 / {WALKOVER}", rules={"smallest_bet": 5}))
    assert rows(hr.bet_value(tables, by="bet"), "bet won gained") == [(5, 1, 5)]
    assert rows(hr.find(tables, won_bet=5), "player move") == [("North", 1)]
