"""The terminal viewer, driven by its keys at 80×24."""

import asyncio
from dataclasses import replace

import pytest

import haggis_replay as hr
from haggis_replay.logs.names import renamed
from haggis_replay.views.terminal import board
from haggis_replay.views.terminal.board import cards
from haggis_replay.views.terminal.viewer import Viewer
from tests.helpers import (
    EAST_WALKOVER,
    EXAMPLE,
    GREEN_AND_YELLOW,
    RED_AND_BLUE,
    SAMPLES,
    THREE,
    WALKOVER,
    game,
    round_,
)
from tests.views.conftest import reviewed

KNOWN = game(round_(WALKOVER, hands=[RED_AND_BLUE, GREEN_AND_YELLOW]), comment="club final")


def screen_of(viewer):
    return "\n".join(strip.text for strip in viewer.screen._compositor.render_strips())


def screens(viewer, *presses, size=(80, 24)):
    """What is on screen after each group of keys."""

    async def drive():
        seen = []
        async with viewer.run_test(size=size) as pilot:
            for keys in presses:
                await pilot.press(*keys.split())
                await pilot.pause()
                seen.append(screen_of(viewer))
        return seen

    return asyncio.run(drive())


def test_three_full_hands_fit_each_on_one_line():
    record = hr.read(SAMPLES / "three_players.json")
    (screen,) = screens(Viewer(hr.replay(record)), "")
    assert all(f"{hand} J Q K" in screen for hand in record.rounds[0].hands.values())
    assert "q quit" in screen


@pytest.mark.slow
def test_stepping_and_jumping():
    viewer = Viewer(hr.replay(game(EXAMPLE, EAST_WALKOVER)))
    expected = {
        "left right": "North bets 15",
        "t": "East bets 30",
        "down": "East wins the trick with its highest play, and takes 4 points",
        "b": "3g 5g 7g 9g (suited bomb)",
        "right": "so East takes its 4 points",
        "]": "Round 2 is dealt",
        "up": "North goes out first",
        "end": "The game was not finished: East 100, North 87",
        "B": "Round 1/2  move 8",
        "f": "No later finding",
        "e": "Round 1/2  move 14",
        "home": "Round 1/2  move 0",
    }
    for screen, words in zip(screens(viewer, *expected), expected.values(), strict=True):
        assert words in screen


def test_a_rounds_end_shows_every_score_by_source():
    (screen,) = screens(Viewer(hr.replay(game(THREE, players=3))), "end")
    lines = [line.split() for line in screen.splitlines()]
    assert ["North", "86", "86", "80", "6", "0"] in lines
    assert ["West", "18", "18", "0", "0", "18"] in lines


def test_the_point_of_view_switches():
    everything, north, east = screens(Viewer(hr.replay(KNOWN)), "", "v", "v")
    assert GREEN_AND_YELLOW in everything
    assert "# club final" in everything
    assert f"{GREEN_AND_YELLOW} J Q K" not in north
    assert "Not yet seen: 2g 2y" in north
    assert f"{'## ' * 14}J Q K" in east


def test_a_point_of_view_hides_later_moves():
    everything, north, later = screens(Viewer(hr.replay(game(EXAMPLE))), "", "v", "down down")
    assert ["2b 3b 4b" in screen for screen in (everything, later)] == [True, True]
    assert "bet 30" not in north


def test_the_play_to_beat_is_marked_and_outlasts_the_passes():
    position = hr.replay(game("N 3r / E 4r / W 5r / N pass", players=3))[-1].position
    assert board.trick(position, 1, 60).plain.split() == [
        "West",
        "5r",
        "(single",
        "5)",
        "←",
        "to",
        "beat",
    ]


def test_a_card_with_no_suit_is_plain():
    styles = [cards([name]).spans for name in ("10", "10r", "J")]
    assert list(map(len, styles)) == [0, 1, 1]


def test_an_unknown_hand_has_backs_for_what_is_never_played():
    (screen,) = screens(Viewer(hr.replay(game(EXAMPLE))), "")
    assert "9r 10r ## J Q K" in screen


def test_an_illegal_round_says_why():
    opening, screen = screens(Viewer(hr.replay(game("N 9r / E 2r"))), "", "f")
    assert "This log breaks the rules at round 1, move 2" in opening
    assert "East's 2r does not beat North's 9r" in screen


def test_legal_plays_help_and_quit():
    viewer = Viewer(hr.replay(KNOWN, move=1))
    legal, helping, back, _ = screens(viewer, "l", "escape question_mark", "escape", "q")
    assert "J Q (JQ bomb)" in legal
    assert "switch the point of view" in helping
    assert "move 1" in back
    assert viewer.return_code == 0


def test_the_game_picker():
    games = {1: hr.replay(KNOWN), 2: hr.replay(game(THREE, players=3))}
    viewer = Viewer(games[1], 1, None, lambda: {1: "first", 2: "[b]second"}, games.get, True)
    picker, opened = screens(viewer, "", "down enter")
    assert "2  [b]second" in picker
    assert "West" in opened


def test_a_review_is_marked():
    replay = hr.replay(KNOWN)
    timeline = [reviewed(step) if step.move == 2 else step for step in replay.timeline]
    both, north, east = screens(Viewer(replace(replay, timeline=timeline)), "m", "v", "v")
    assert all(words in both for words in ("Mistake: ", "Line: East J Q", "?  2 East"))
    assert ("Mistake" in north, "?  2 East" in north) == (False, False)
    assert ("Mistake" in east, "Line:" in east) == (True, False)


def test_a_finding_leaves_room_for_all_three_scores():
    (screen,) = screens(Viewer(hr.replay(SAMPLES / "with_mistakes/bomb_trick_kept.json")), "f")
    assert "2 (written 6)" in screen


@pytest.mark.slow
@pytest.mark.parametrize("size", [(80, 24), (160, 50), (30, 8)])
def test_markup_and_escapes_in_a_name_stay_text(size):
    record = renamed(KNOWN, {"North": "[/b]\x1b[2J", "East": "East"}.get)
    for screen in screens(Viewer(hr.replay(record)), "right", "v end", size=size):
        assert "[/b]\\x1b[2J" in screen
        assert "\x1b" not in screen
