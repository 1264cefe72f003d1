import datetime
import shlex
from dataclasses import replace

import pytest

import haggis_replay as hr
from haggis_replay.analysis.topics import TOPICS
from haggis_replay.views.reports import report_of
from haggis_replay.views.reports.blocks import Section
from haggis_replay.views.reports.topics import table_of
from tests.helpers import (
    SAMPLES,
    THREE,
    game,
)
from tests.views.reports.conftest import won_by

pytestmark = pytest.mark.slow


def test_what_score_sheets_cannot_tell_is_said_once():
    page = hr.report_html(hr.load(SAMPLES / "season.xlsx"))
    assert page.count("warning no_moves") == 1
    assert "The same elsewhere (17)" in page
    assert "Every question on bombs" in page
    assert "Bomb usage" not in page
    assert "Bombs;" not in page
    assert "The figures marked as written count the scores of 72 rounds." in page
    assert '<a href="#audit">The audit, below, found 2 errors' in page
    assert page.count('id="audit"') == 1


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
    (form,) = report_of(hr.load(games), for_page=True).blocks[-4].blocks
    plot, figures, _ = form.blocks[1].blocks
    assert (plot.about, figures.title) == ("Form over time", "The figures, in 14 rows")
    assert figures.is_folded


def test_the_command_under_a_table_gives_its_figures(haggis, saved, monkeypatch):
    monkeypatch.setattr("haggis_replay.views.reports.topics.TOPICS", {"points": TOPICS["points"]})
    three = game(THREE, players=3, tags={"club": "a b"})
    path = saved([won_by("N", 1, tags={"club": "a b"}), won_by("E", 2), three])
    options = {
        "rules": "tournament,bomb_trick=chosen,round_ends=first_out",
        "tags": {"club": "a b"},
    }
    tables = hr.load(path, player="Ann", aliases={"North": "Ann"}, **options)
    (topic,) = report_of(tables, for_page=True).blocks[-4].blocks
    assert len(topic.blocks[1:]) == 2
    for *_, table, command in (section.blocks for section in topic.blocks[1:]):
        words = [path if word == "PATH" else word for word in shlex.split(command.line)[1:]]
        lines = haggis(*words).out.splitlines()[2:]
        assert [line.split() for line in lines] == [" ".join(r).split() for r in table.cells.rows]


@pytest.mark.parametrize("name", TOPICS)
def test_no_table_has_two_columns_with_one_heading(name, league):
    headings = table_of(TOPICS[name], TOPICS[name].answer(league)).cells.headings
    assert len(set(headings)) == len(headings)
