import polars as pl
import pytest

import haggis_replay as hr
from haggis_replay.advice.luck import hand_value
from haggis_replay.analysis.tables.chances import CHANCE_BANDS
from haggis_replay.rules.rulesets import rule_set
from tests.helpers import EXAMPLE, RED_AND_BLUE, SAMPLES, THREE, game, round_

pytestmark = pytest.mark.slow


MONTH = SAMPLES / "league/2026-02.jsonl"


@pytest.fixture(scope="module")
def weighed():
    return hr.load(MONTH, chances=True)


def test_the_columns_are_made_only_when_asked_for(weighed, monkeypatch):
    plain = hr.load(MONTH)
    assert hr.bet_success(plain, by="chance_band").equals(hr.bet_success(weighed, by="chance_band"))
    assert weighed.hands.drop("out_first_chance", "chance_band").equals(plain.hands)
    monkeypatch.setattr("haggis_replay.advice.luck.hand_value", None)
    assert hr.bet_calibration(hr.load(MONTH), by="strength_band").height


def test_hands_with_a_better_chance_go_out_first_more_often():
    weighed = hr.load(list(hr.simulate(12, bots=["steady-late"], jobs=1)), chances=True)
    bands = hr.hand_strength(weighed, by="chance_band")["chance_band"].to_list()
    assert bands == [band for band in CHANCE_BANDS if band in bands]
    worse, better = hr.hand_strength(weighed, by=pl.col("out_first_chance") > 0.45)["rate"]
    assert better > worse + 0.1


def test_a_hand_is_weighed_from_its_seat_and_an_unknown_one_is_null():
    east = "2g 2y 3g 3y 4g 4y 5g 5y 6g 6y 7g 7y 9o 10o"
    logs = [game(round_(THREE, hands=[RED_AND_BLUE, east]), players=3), game(EXAMPLE)]
    expected = [
        hand_value(hand, 3, after_leader, rule_set("basic")).out_first
        for after_leader, hand in enumerate([RED_AND_BLUE, east])
    ]
    chances = hr.load(logs, chances=True).hands["out_first_chance"].to_list()
    assert chances == [*expected, None, None, None]
