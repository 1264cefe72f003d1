"""The coach in a replay, and on its page."""

import subprocess
import sys
from dataclasses import replace

import pytest

import haggis_replay as hr
from haggis_replay.views.annotations import chances
from tests.helpers import GREEN_AND_YELLOW, RED_AND_BLUE, REPO, WALKOVER, game, round_
from tests.views.conftest import COACHED, HANDS

pytestmark = pytest.mark.slow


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
    assert "J Q K\\u201d costs" not in (tmp_path / "a.html").read_text("utf-8")
    assert "J Q K\\u201d costs" in hr.replay_html(coached)
    assert haggis("replay", path, "--coach", "--review").code == 2


def test_a_game_that_cannot_be_coached_says_why():
    page = hr.replay_html(hr.replay(game("N 2r / E 3g"), coach=True))
    assert "Not coached: 1 round of 1 game, with no hand known." in page
