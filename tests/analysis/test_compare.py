import pytest

import haggis_replay as hr
from haggis_replay.analysis.compare import describe_comparison
from tests.analysis.conftest import rows
from tests.helpers import (
    by_name,
    game,
)


def test_compare_splits_by_who_led_first(small):
    frame = hr.compare(small, "north", "East")
    assert rows(frame, "split games ahead better") == [
        ("all", 3, 2, None),
        ("East led first", 2, 1, None),
        ("North led first", 1, 1, None),
    ]
    assert frame["margin"][0] == pytest.approx((193 - 110) / 3)


@pytest.mark.parametrize(
    ("wins", "losses", "p_value", "better"),
    [(5, 0, 1 / 16, None), (6, 0, 1 / 32, "North"), (4, 13, 0.049, "East"), (2, 2, 1, None)],
)
def test_who_is_better_is_decided_by_the_exact_sign_test(wins, losses, p_value, better):
    totals = [[260, 90 + n] for n in range(wins)] + [[90 + n, 260] for n in range(losses)]
    frame = hr.compare(hr.load([game(totals=by_name(each)) for each in totals]), "North", "East")
    assert rows(frame, "p_value better")[0] == (pytest.approx(p_value, abs=1e-3), better)
    assert "a round" not in describe_comparison(frame, "North", "East")
