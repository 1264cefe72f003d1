"""The coach and the review in every viewer."""

import asyncio
import subprocess
import sys
import time
from dataclasses import replace
from functools import partial

import pytest

import haggis_replay as hr
from haggis_replay.batch.workers import Workers
from haggis_replay.views.replay_advice import review_stages
from haggis_replay.views.terminal.viewer import Viewer
from haggis_replay.views.terminal.viewer_feed import Feed
from tests.helpers import GREEN_AND_YELLOW, RED_AND_BLUE, REPO, WALKOVER, game, round_
from tests.views.conftest import CUT_OFF, PHONE, in_browser
from tests.views.test_viewer import screen_of, screens

# North can go out in two plays. Instead it breaks up its hand, and throws all its wilds at a 3.
STOPS_EARLY = "N 2r / E 3g / N J Q K / E pass / N 2b"
HANDS = [RED_AND_BLUE, GREEN_AND_YELLOW]
RECORD = game(round_(WALKOVER, hands=HANDS), round_(STOPS_EARLY, hands=HANDS))


@pytest.fixture(scope="module")
def coached():
    return hr.replay(RECORD, coach=True)


@pytest.fixture(scope="module")
def bombed(coached):
    """The lesson of the wasted bomb."""
    lesson = coached.at(2, 3).error
    assert lesson.played.words == "J Q K"
    return lesson


def test_the_steps_carry_the_coachs_rows(coached):
    lessons = [lesson for step in coached for lesson in step.lessons]
    shown = [(x.round, x.move, x.kind, x.grade, x.loss) for x in lessons]
    rows = hr.coach(RECORD).select("round", "move", "kind", "grade", "loss").rows()
    assert sorted(shown) == sorted(rows)
    assert len(coached.story) == 3
    assert dict(coached.at(1, 0).chances) == {"North": 0.5, "East": 0.5}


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
    path = saved(RECORD)
    out = haggis("replay", path, "--coach").out
    assert all(words in out for words in (*coached.story, "before the choice", "by points lost"))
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


def test_the_terminal_shows_the_story_the_list_and_the_position_before(coached):
    opening, listed, _ = screens(Viewer(coached), "", "c", "enter")
    assert coached.story[0] in opening
    assert "chance of winning: about 50%" in opening
    assert "North, round 2, move 3" in listed
    lesson, hidden = screens(Viewer(replace(coached, start=7)), "", "v v")
    assert all(words in lesson for words in ("before the choice", "8r J Q K", "(best)"))
    assert not any(words in hidden for words in ("before the choice", "(best)", "??"))


def test_the_terminals_graph_can_be_clicked(coached):
    viewer = Viewer(coached)

    async def click():
        async with viewer.run_test() as pilot:
            await pilot.click("#graph", offset=(36, 2))

    asyncio.run(click())
    assert (viewer.step.round, viewer.step.move) == (2, 0)


def held_back(stages, gate):
    """Work that cannot begin until the test lets it."""
    while not gate.exists():
        time.sleep(0.01)
    yield from stages()


def test_the_terminal_opens_at_once_and_fills_in_after_picking_another_game(tmp_path):
    games = {1: game("N 2r"), 2: game(round_(WALKOVER, hands=HANDS))}

    def advise(number, opened):
        stages = partial(review_stages, games[number], opened, Workers(1, progress=False))
        return partial(held_back, stages, tmp_path / "gate")

    labels, first = {1: "first", 2: "second"}, hr.replay(games[1])
    viewer = Viewer(
        first, games=lambda: labels, open_game=lambda n: hr.replay(games[n]), advise=advise
    )

    async def drive():
        async with viewer.run_test() as pilot:
            await pilot.press("g", "down", "enter", "right", "right")
            assert "working…" in screen_of(viewer)
            await pilot.press("question_mark")
            (tmp_path / "gate").touch()
            while viewer.feed.is_running:
                await pilot.pause(0.05)
            await pilot.press("escape")
            return screen_of(viewer)

    screen = asyncio.run(drive())
    assert ("Mistake. " in screen, "move 2" in screen, "working" in screen) == (True, True, False)


def failing():
    raise hr.HaggisError("the cache cannot be written")


def test_advice_that_fails_says_why():
    feed = Feed(failing)
    while feed.is_running:
        assert feed.latest() is None
        time.sleep(0.01)
    assert feed.problem == "the cache cannot be written"
