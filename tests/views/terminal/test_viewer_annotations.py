"""The coach and the review in the terminal viewer."""

import asyncio
import time
from dataclasses import replace
from functools import partial

import pytest

import haggis_replay as hr
from haggis_replay.advice.replay import annotate_game
from haggis_replay.advice.review import Review
from haggis_replay.audits.audit import audit_game
from haggis_replay.batch.workers import Workers
from haggis_replay.play.game import Overrides
from haggis_replay.views.terminal.viewer import Viewer
from tests.helpers import WALKOVER, game, round_
from tests.views.conftest import HANDS
from tests.views.terminal.test_viewer import screen_of, screens

pytestmark = pytest.mark.slow


def test_the_terminal_shows_the_story_the_list_and_the_position_before(coached):
    opening, listed, _ = screens(Viewer(coached), "", "c", "enter")
    assert coached.story[0] in opening
    assert "chance of winning: about 50%" in opening
    assert "North, round 2, move 3" in listed
    lesson, hidden = screens(Viewer(replace(coached, start=7)), "", "v v")
    assert all(words in lesson for words in ("before the choice", "8r J Q K", "(best)"))
    assert not any(
        words in hidden for words in ("before the choice", "(best)", "? 3 North", "! 3 North")
    )


def test_both_lines_of_an_error_can_be_stepped_through(coached):
    error = next(each for each in coached.timeline[7].lessons if each.lines)
    played, end, best, back = screens(
        Viewer(replace(coached, start=7)), "w", "end", "down", "escape"
    )
    assert "Sampled deal  After J Q K (played)" in played
    assert "North plays J Q K" in played
    assert ("going out" in end, "going out" in played) == (True, False)
    assert f"Sampled deal  After {error.best.name} (better)" in best
    assert "North plays J Q K" not in best
    assert "before the choice" in back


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
        audited = audit_game(games[number], Overrides())
        stages = partial(annotate_game, opened, audited, Review(), Workers(1, progress=False))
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
    assert ("Mistake: " in screen, "move 2" in screen, "working" in screen) == (True, True, False)
