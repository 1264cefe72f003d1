"""Answers on games that lack suits or moves."""

import re
from bisect import bisect

import polars as pl
import pytest
from matplotlib.text import Text

import haggis_replay as hr
from benchmarks.bands import measured_hands
from haggis_replay.analysis.tables.chances import STRENGTH_CUTS
from haggis_replay.analysis.tables.schema import STRENGTH_BANDS
from tests.analysis.conftest import HANDS, rows
from tests.helpers import EXAMPLE, SAMPLES, WALKOVER, game, round_

BARE = game(
    round_(re.sub(r"(?<=\d)[bygro]", "", WALKOVER), hands=[re.sub("[a-z]", "", h) for h in HANDS])
)


def words(figure):
    return " ".join(text.get_text() for text in figure.findobj(Text)).replace("\n", " ")


@pytest.mark.slow
@pytest.mark.parametrize("question", ["hand_strength", "bet_calibration", "cards_dealt"])
def test_a_hand_without_suits_gets_its_band_from_the_expert(question):
    tables = hr.load(SAMPLES / "bga/pasted.txt")
    with pytest.warns(hr.Note, match="band is estimated from the expert's chance"):
        answer = getattr(hr, question)(tables, by="strength_band")
    assert set(answer["strength_band"]) <= set(STRENGTH_BANDS)
    assert answer["hands"].sum() == tables.hands.height > 0
    assert "expert's chance" in words(getattr(hr.plot, question)(tables, by="strength_band"))
    assert tables.hands["strength_band"].count() == 0


@pytest.mark.slow
@pytest.mark.parametrize("seats", [2, 3])
def test_the_estimated_bands_hold_the_same_shares_of_random_deals(seats):
    strengths, chances = measured_hands(seats, 300)
    for band, top in enumerate(STRENGTH_BANDS.values()):
        estimated = sum(bisect(STRENGTH_CUTS[seats], chance) <= band for chance in chances)
        assert estimated == pytest.approx(sum(s <= top for s in strengths), abs=24)


@pytest.mark.parametrize("measure", [pytest.param("chance_band", marks=pytest.mark.slow), "tens"])
def test_calibration_compares_hands_by_the_measure_that_groups_them(measure):
    tables = hr.load(SAMPLES / "league/2026-02.jsonl", players=2)
    answer = hr.bet_calibration(tables, by=measure)
    assert answer["rate"].n_unique() > 2
    assert answer["usual_rate"].to_list() == pytest.approx(answer["rate"].to_list())
    assert set(answer["verdict"]) == {"unclear"}


@pytest.mark.slow
def test_calibration_compares_hands_with_and_without_suits_by_their_band():
    tables = hr.load(SAMPLES / "bga")
    with pytest.warns(hr.Note, match="10 hands of 20"):
        answer = hr.bet_calibration(tables, by="strength_band,player")
    usual = (pl.sum("made") / pl.sum("hands")).over("strength_band")
    assert answer["usual_rate"].to_list() == pytest.approx(answer.select(usual).to_series())


@pytest.mark.parametrize(
    ("record", "question", "why"),
    [
        (BARE, "natural_bombs", "this needs the suits"),
        (game(EXAMPLE), "hand_strength", "no hand is known"),
        (game(WALKOVER), "bet_value", "no bet was made"),
        (game(WALKOVER), "ratings", "no game has a winner"),
        (game(WALKOVER), "form", "no game has a date"),
        (game(round_(scores=[77, 9])), "bomb_usage", "no round was scored from its moves"),
    ],
)
def test_an_empty_answer_and_its_plot_say_why(record, question, why):
    with pytest.warns(hr.Note, match=f"Nothing to count, as {why}"):
        assert getattr(hr, question)(hr.load(record)).is_empty()
    assert why in words(getattr(hr.plot, question)(hr.load(record)))


def test_plots_show_the_odd_bombs_together_if_the_suits_of_any_are_unknown():
    def plotted(tables):
        return [
            tick.get_text()
            for tick in hr.plot.bomb_usage(tables, by="bomb").axes[0].get_yticklabels()
        ]

    unknown = " / E pass / ".join(
        f"N {p}" for p in ("3 5 7 9", "2 2 2 2", "4 4 4 4", "6 6", "J Q K")
    )
    tables = hr.load([game(EXAMPLE), game(unknown)])
    assert plotted(tables) == ["any 3-5-7-9", "JQK"]
    assert plotted(hr.load(game(EXAMPLE))) == ["suited"]
    with pytest.warns(hr.Note, match="rainbow, suited and 3579 together"):
        assert hr.bomb_usage(tables, by="bomb")["bomb"].to_list() == ["JQK", "suited", "3579"]


def test_a_sheet_gives_the_course_of_a_game_and_claims_no_interval():
    tables = hr.load(game(round_(scores=[77, 9]), round_(scores=[50, 20]), target=100))
    winner = hr.score_course(tables).filter(pl.col("won_game"))
    assert rows(winner, "games mean_total written_mean_total") == [(0, None, 77), (0, None, 127)]
    assert hr.plot.score_course(tables).axes[0].get_ylabel() == "mean score, as written"
