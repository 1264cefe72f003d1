import datetime
from dataclasses import replace

import haggis_replay as hr
from haggis_replay.analysis.topics import TOPICS
from haggis_replay.views.reports import report_of
from haggis_replay.views.reports.blocks import Section
from tests.helpers import (
    SAMPLES,
)
from tests.views.reports.conftest import won_by


def test_what_score_sheets_cannot_tell_is_said_once():
    page = hr.report_html(hr.load(SAMPLES / "season.xlsx"))
    assert page.count("warning no_moves") == 1
    assert "The same elsewhere (17)" in page
    assert "Every question on bombs" in page
    assert "Bomb usage" not in page


def test_a_new_question_gets_its_section_and_an_empty_one_is_named_once(monkeypatch):
    monkeypatch.setitem(TOPICS, "new", replace(TOPICS["bombs"], title="A new question"))
    report = report_of(hr.load([won_by("N", 1), won_by("E", 2)]), for_page=True)
    sections = [block for block in report.blocks if isinstance(block, Section)]
    folds = [b.title for s in sections for b in s.blocks if isinstance(b, Section) and b.is_folded]
    assert "A new question" in folds
    assert TOPICS["strength"].title not in folds
    (scope,) = (repr(section) for section in sections if section.title == "What this covers")
    assert scope.count("no hand is known") == scope.count(TOPICS["strength"].title) == 1


def test_a_long_table_is_folded_under_its_plot(monkeypatch):
    monkeypatch.setattr("haggis_replay.views.reports.topics.TOPICS", {"form": TOPICS["form"]})
    games = [won_by("N", n, date=datetime.date(2026, n, 1)) for n in range(1, 8)]
    (form,) = report_of(hr.load(games), for_page=True).blocks[-1].blocks
    plot, figures = form.blocks[1].blocks
    assert (plot.about, figures.title) == ("Form over time", "The figures, in 14 rows")
    assert figures.is_folded
