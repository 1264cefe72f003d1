import datetime
import re

import polars as pl
import pytest

import haggis_replay as hr
from haggis_replay.views.reports import report_of
from tests.helpers import game, round_
from tests.views.reports.conftest import printed, won_by


def coached_report(tables, coached):
    return re.sub(" +", " ", printed(report_of(tables, for_page=False, coached=coached), 1000))


@pytest.mark.slow
def test_a_coached_report_says_who_improved_and_what_leaks():
    """The games are read latest first. North's loss falls from about 20 to about 2."""
    tables = hr.load([won_by("N", n, date=datetime.date(2026, 13 - n, 1)) for n in range(1, 13)])
    is_poor = (pl.col("player") == "North") & (pl.col("game") > 6)
    coached = tables.rounds.join(tables.games, "game").select(
        *("game", "source", "index", "round", "player"),
        move=1,
        loss=pl.when(is_poor).then(20.0).otherwise(2.0) + pl.col("game") % 2,
        grade=pl.when(is_poor).then(pl.lit("mistake")).otherwise(pl.lit("good")),
        theme=pl.when(is_poor).then(pl.lit("bad_bet")),
        played_move=pl.lit("bet 30"),
        best_move=pl.lit("no bet"),
    )
    text = coached_report(tables, coached)
    assert "East lost an estimated 2.5" in text
    assert "to the later, North lost clearly less." in text
    assert "The largest leak is North's “bad bet”: about 123 points in 6 errors." in text
    assert "North 2026-01 1 20.0" in text
    assert "The coach found no error." in coached_report(tables.filter(player="East"), coached)
    assert "By month" in text
    assert "\nBy " not in coached_report(tables, coached.filter(game=1))
    figure = hr.plot.losses(coached, by="player,month", tables=tables.filter(player="North"))
    assert [*range(12)] in [list(line.get_xdata()) for line in figure.axes[0].lines]
    assert [bar.get_width() for bar in hr.plot.leaks(coached).axes[0].patches] == [123]


def test_score_sheets_cannot_be_coached_and_say_so():
    tables = hr.load(game(round_(scores=[77, 9])))
    assert "Nothing was coached, as no round" in coached_report(tables, hr.coach(tables))
