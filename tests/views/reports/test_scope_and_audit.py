import datetime
import re

import pytest
from rich.cells import cell_len

import haggis_replay as hr
from haggis_replay.logs.names import renamed
from haggis_replay.views.reports import report_of
from tests.helpers import (
    REPO,
    SAMPLES,
    THREE,
    WALKOVER,
    game,
    round_,
    text_of,
)
from tests.views.reports.conftest import COMEBACK, LONG, printed, said, won_by

pytestmark = pytest.mark.slow


def test_a_page_is_made_from_tables_and_says_so():
    with pytest.raises(hr.HaggisError, match="returns, not a Game"):
        hr.report_html(COMEBACK)


def test_an_old_export_gets_a_report():
    tables = hr.load(REPO / "tests/data/export-1")
    assert "North leads East by 68 points" in hr.report_html(tables)
    assert "cannot be replayed" in hr.report_html(tables)


def test_a_report_says_what_it_covers_and_names_no_flag():
    day = datetime.date(2026, 3, 4)
    games = [won_by("N", 1, date=day), won_by("E", 2), game(THREE, players=3, date=day)]
    text = said(games, since="2026-03-01", rules="basic")
    assert "games 1 with two players and 1 with three players\n" in text
    assert "dates 2026-03-04\n" in text
    assert re.search("filters .*2026-03-01.*basic", text)
    assert re.search("1 game.* no date", text)
    assert "Standings, two and three players" in text
    assert "Bombs, three players" in text
    assert "--" not in text


def test_a_report_notes_names_that_may_be_one_player():
    misspelt = renamed(won_by("E", 2), {"North": "Nroth", "East": "East"}.get)
    with pytest.warns(UserWarning, match="never met"):
        assert "may be one player" in said([won_by("N", 1), misspelt])


@pytest.mark.filterwarnings("ignore::haggis_replay.Note")
def test_a_report_has_the_notes_of_reading_even_if_they_were_silenced(saved):
    path = saved(text_of(game(WALKOVER, id="CAFE")).replace("CAFE", "café").encode("cp1252"))
    for text in (said(path), hr.report_html(hr.load(path))):
        assert text.count("its encoding was guessed") == 1
    assert "guessed" not in said(path, encoding="cp1252")


def test_the_audit_is_shown_in_full_in_both_forms(monkeypatch):
    monkeypatch.setattr("haggis_replay.views.reports.topics.TOPICS", {})  # plots take time
    swapped = [game(round_(WALKOVER, scores=[10, 91]), target=50, id=str(n)) for n in range(25)]
    for text in (said(swapped), hr.report_html(hr.load(swapped))):
        assert text.count("likely cause: the scorer swapped") == 25
        assert text.count("The correction changes who won") == 25


def test_errors_that_other_rules_would_allow_are_still_shown():
    path = SAMPLES / "with_mistakes/rulebook_not_named.json"
    errors = [f for f in hr.audit(hr.read(path)).findings if f.severity == "error"]
    text = said(path)
    assert "there is no error under rulebook" in text
    assert len(errors) > 1
    assert all(error.message in text for error in errors)


@pytest.mark.parametrize("name", [LONG, "一二三四五六七八九十" * 2 + "甲乙丙丁"])
@pytest.mark.parametrize("kind", ["game", "player", "league"])
def test_a_long_name_breaks_no_figure_at_80_columns(name, kind):
    games = [COMEBACK] if kind == "game" else [COMEBACK, *(won_by("N", n) for n in range(5))]
    games = [renamed(record, {"North": name, "East": "East"}.get) for record in games]
    options = {"player": name} if kind == "player" else {}
    report = report_of(hr.load(games, **options), for_page=False)
    narrow, wide = printed(report, 80), printed(report, 1000)
    assert max(map(cell_len, narrow.split("\n"))) <= 80
    figures = re.findall(r"  (-?\d[\d.%]*(?: \([^)]+\))?)", wide)
    assert len(figures) > 10
    assert all(figure in narrow for figure in figures)


def test_the_command_prints_a_note_on_names_once(haggis, saved):
    misspelt = renamed(won_by("E", 2), {"North": "Nroth", "East": "East"}.get)
    done = haggis("report", saved([won_by("N", 1), misspelt]))
    assert (done.out + done.err).count("never met") == 1
