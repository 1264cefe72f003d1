import polars as pl
import pytest

import haggis_replay as hr
from haggis_replay.rules.scoring import SOURCES
from tests.analysis.conftest import rows


def test_point_sources(small):
    north = hr.point_sources(small).filter(player="North")
    assert dict(rows(north, "source points")) == dict(
        zip(SOURCES, [105, 18, 10, 0, 30, 30], strict=True)
    )
    assert rows(north, "share per_round")[0] == (pytest.approx(105 / 193), 35)
    assert rows(hr.point_sources(small, by="won_game"), "won_game points") == [
        (False, 29),
        (True, 274),
    ]


def test_totals_reconcile(league):
    rounds, tricks, moves = league.rounds, league.tricks, league.moves
    assert rounds.select(pl.sum_horizontal(SOURCES) == pl.col("score")).to_series().all()
    assert hr.point_sources(league)["points"].sum() == league.results["total"].sum()
    assert hr.wild_fates(league)["wilds"].sum() == 3 * rounds.height
    assert hr.bomb_usage(league)["points_given"].sum() == rounds["bomb_gifts"].sum()
    assert (
        tricks["points"].sum()
        == moves["card_points"].sum()
        == (rounds["tricks"] + rounds["bomb_gifts"]).sum()
    )
    assert hr.leads(league)["led"].sum() == tricks.height
    assert hr.standings(league)["games_won"].sum() == league.games.height


def test_the_leader_the_cards_caught_and_the_cards_dealt(small):
    assert rows(hr.leader_success(small), "player led out_first") == [
        ("East", 2, 1),
        ("North", 1, 1),
    ]
    assert rows(hr.cards_caught(small), "player caught per_catch") == [
        ("East", 2, (4 + 17) / 2),
        ("North", 1, 17),
    ]
    assert rows(hr.cards_dealt(small), "hands tens_dealt mean_rank_sum") == [(1, 0, 70)] * 2
