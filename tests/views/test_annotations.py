"""The coach in a replay, and on its page."""

import subprocess
import sys
from dataclasses import replace

import pytest

import haggis_replay as hr
from haggis_replay.views.annotations import chances
from tests.helpers import GREEN_AND_YELLOW, RED_AND_BLUE, REPO, WALKOVER, game, round_
from tests.views.conftest import COACHED, CUT_OFF, HANDS, PHONE, in_browser


@pytest.fixture(scope="module")
def bombed(coached):
    """The lesson of the wasted bomb."""
    lesson = coached.at(2, 3).error
    assert lesson.played.words == "J Q K"
    return lesson


def test_the_steps_carry_the_coachs_rows(coached):
    lessons = [lesson for step in coached for lesson in step.lessons]
    shown = [(x.round, x.move, x.kind, x.grade, x.loss) for x in lessons]
    rows = hr.coach(COACHED).select("round", "move", "kind", "grade", "loss").rows()
    assert sorted(shown) == sorted(rows)
    assert coached.stories["East"][1].startswith("East's errors cost ")
    assert dict(coached.at(1, 0).chances) == {"North": 0.5, "East": 0.5}


def test_a_chance_reads_as_an_estimate_until_the_game_is_over():
    steps = hr.replay(game(round_(WALKOVER, hands=HANDS), target=50), coach=True).timeline
    *during, last = (point.words for point in chances(steps, "North"))
    assert last == "won"
    assert {words.split()[0] for words in during} <= {"about", "over", "under"}


def test_with_a_point_of_view_the_coached_page_is_the_same_wherever_the_hidden_cards_lay():
    first, second = (
        hr.replay(game(round_(WALKOVER, hands=[RED_AND_BLUE, east])), coach=True)
        for east in (GREEN_AND_YELLOW, GREEN_AND_YELLOW.replace("2g 2y", "9b 9r"))
    )
    # The haggis is scored, in public, at the last move.
    cut = [replace(each, timeline=each.timeline[:-1]) for each in (first, second)]
    assert hr.replay_html(cut[0].seen_by("North")) == hr.replay_html(cut[1].seen_by("North"))
    assert first[1].lessons != second[1].lessons


def test_a_replay_without_the_coach_does_not_load_the_expert():
    code = (
        "import sys, haggis_replay as hr;"
        "hr.replay_html(hr.replay('sample_logs/two_players.json'));"
        "sys.exit('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], cwd=REPO).returncode == 0


def test_the_commands(saved, haggis, tmp_path, coached):
    path = saved(COACHED)
    out = haggis("replay", path, "--coach").out
    assert all(words in out for words in (*coached.story, "before the choice", "worst first"))
    haggis("coach", path, "--player", "East", "-o", tmp_path / "a.html")
    assert '"players":["East"]' in (tmp_path / "a.html").read_text("utf-8")
    assert haggis("replay", path, "--coach", "--review").code == 2


def test_a_game_that_cannot_be_coached_says_why():
    page = hr.replay_html(hr.replay(game("N 2r / E 3g"), coach=True))
    assert "Not coached: 1 round of 1 game, with no hand known." in page


@in_browser
def test_a_mistake_opens_before_the_choice_with_every_option(visit, coached, bombed):
    page = visit(hr.replay_html(coached))
    assert page.locator("#story p").all_inner_texts() == list(coached.story)
    page.click("#subjects >> text=North")
    losses = [int(text[1:]) for text in page.locator("#mistakes .loss").all_inner_texts()]
    assert losses == sorted(losses, reverse=True)
    page.click("#mistakes a[href='#r2m3']")
    assert page.is_visible("#before")
    assert page.locator(".turn .card.played").all_inner_texts() == ["J", "Q", "K"]
    assert page.inner_text(".to-beat").split()[:2] == ["East", "3"]
    assert page.inner_text(f"#moves [aria-current] .{bombed.grade}") in ("??", "?", "?!")
    page.click(".more")
    assert page.locator(".lesson tr:visible").count() == 1 + len(bombed.options)
    assert f"{bombed.played.value:+.1f}" in page.inner_text("tr.played")
    page.set_viewport_size(PHONE)
    assert page.evaluate(CUT_OFF) == []


@in_browser
def test_the_graph_can_be_clicked(visit, coached):
    page = visit(hr.replay_html(coached))
    page.click("#graph", position={"x": page.locator("#graph").bounding_box()["width"] / 3, "y": 2})
    assert page.inner_text("#where") == "Round 1, move 3"
    page.click("#subjects >> text=North")
    page.click(".dot[title*='“J Q K” costs'] >> nth=-1")
    assert page.is_visible("#before")


@in_browser
def test_a_point_of_view_shows_only_its_own_lessons_so_far(visit, coached):
    page = visit(hr.replay_html(coached), "#r2m2&pov=North")
    assert not page.is_visible("#story")
    assert page.locator(".lesson, #mistakes a[href^='#r2m3']").count() == 0
    points = page.get_attribute("#graph polyline", "points").split()
    assert float(points[-1].split(",")[0]) <= 100 * 6 / 9
    page.keyboard.press("ArrowRight")
    assert page.locator(".lesson, #mistakes a[href^='#r2m3']").count() == 2
