import pytest

from haggis_replay.audits import audit
from tests.helpers import (
    CASES,
    EAST_WALKOVER,
    EXAMPLE,
    GREEN_AND_YELLOW,
    RED_AND_BLUE,
    SAMPLES,
    THREE,
    WALKOVER,
    game,
    needs,
    round_,
)
from tests.views.reports.conftest import COMEBACK, said


def test_one_game_says_who_won_and_how_with_no_interval():
    text = said(COMEBACK)
    assert text.startswith("East won, beating North by 13 points\n")
    for line in [
        "The score after 2 rounds: East 100, North 87.",
        "North was 68 ahead of East after round 1. East went ahead to stay in round 2.",
        "The biggest swing was in round 2, where East scored 91 to 10.",
        "East outscored North most on going out (by 65). "
        "North outscored East most on lost bets (by 30) and bet won (by 15).",
        "going out 20 85",
        "bets won 1 of 1 0 of 1",
        "cards caught with 17 4",
        "1 North 77 77 won a bet of 15, out first 1 20 12 0 0 15 30",
        " East 9 9 led, lost a bet of 30, 4 cards left 0 0 5 4 0 0 0",
        "Not shown, as no hand is known: tens.",
    ]:
        assert line in text.split("\n")
    assert "%" not in text


def test_tens_are_counted_only_in_the_hands_that_are_known():
    hands = [RED_AND_BLUE, GREEN_AND_YELLOW.replace("8g 8y", "10g 10y")]
    text = said(game(round_(WALKOVER, hands=hands), EAST_WALKOVER))
    assert "tens dealt 0 (in 1 round) 2 (in 1 round)" in text
    assert "17 cards left 0 - " in text


@pytest.mark.parametrize(
    ("record", "headline"),
    [
        (game(EXAMPLE), "The game was not finished: North leads East by 68 points"),
        (game(WALKOVER, EAST_WALKOVER), "The game was not finished: North and East are level"),
        (game(EXAMPLE, conceded="North"), "North conceded, so East won"),
        (game(THREE, players=3, target=50), "North won, beating West by 68 points and East by 86"),
        (game(totals={"North": 251, "East": 250}), "North won, beating East by 1 point"),
        (game("N 2r 3b"), "North and East: no result is known, in a record that breaks the rules"),
    ],
)
def test_the_headline_of_one_game(record, headline):
    assert said(record).split("\n")[0] == headline


def test_a_round_that_was_cut_short_has_no_figures():
    text = said(game(EXAMPLE, "E 2r"))
    assert "The score when the record stops, in round 2: North 77, East 9." in text
    assert "2 North - 77 not scored - - - - - - -\n" in text


def test_a_score_sheet_shows_what_was_written_and_no_zero_for_the_rest():
    text = said(game(round_(scores=[77, 9]), round_(scores=[10, 91]), target=100))
    assert "round player score total\n" in text
    assert "2 North 10 87\n" in text
    assert " 0" not in text.split("What this covers")[0]
    assert text.count("no round was scored from its moves") == 1


@needs(CASES.exists(), "the shared cases")
def test_the_game_that_two_people_played(haggis):
    done = haggis("report", CASES / "pages/people/logs")
    assert done.code == 0
    assert done.out.startswith("East won, beating North by 25 points\n")
    assert "East 362, North 337" in done.out


def test_one_game_gives_the_commands_that_open_it(saved):
    path = saved([COMEBACK], "replay.json")
    text = said(path, rules="rulebook")
    assert f"haggis replay {path} --game 1 --rules rulebook --round 1\n" in text
    assert f"haggis coach {path} --game 1 --rules rulebook\n" in text


@pytest.mark.slow
def test_a_game_from_standard_input_can_be_replayed(haggis):
    done = haggis("report", "-", "-o", "-", stdin=(SAMPLES / "two_players.json").read_text())
    assert 'aria-label="Replay round 1"' in done.out
    assert "standard input" in done.out


def test_a_games_story_says_when_its_counts_miss_rounds():
    assert "only 1 of 2 rounds" in said(game(EXAMPLE, round_(scores=[41, 30])))
    assert "fall short" not in said(COMEBACK)


@pytest.mark.parametrize("output", [(), ("-o", "-")])
def test_a_report_audits_its_game_once(haggis, monkeypatch, output):
    checks, check = [], audit.GameCheck
    monkeypatch.setattr(audit, "GameCheck", lambda *given: checks.append(given) or check(*given))
    done = haggis("report", SAMPLES / "two_players.json", *output)
    assert (done.code, len(checks)) == (0, 1)


def test_a_result_that_rests_on_a_typo_is_marked_as_doubtful():
    day = {"since": "2026-03-03", "until": "2026-03-03"}
    text = said(SAMPLES / "season.xlsx", player="ducker", **day)
    assert text.startswith("bomber won, beating ducker by 157 points, on doubtful scores\n")
    assert "they count round 1 as written, which cannot be right" in text
    assert "1 (doubtful) bomber 20 20" in text
