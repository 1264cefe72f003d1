import json

import pytest

import haggis_replay as hr
from haggis_replay.recorder.entries import read_move
from tests.helpers import SAMPLES, WALKOVER, game, round_

pytestmark = pytest.mark.slow


STRONG = "6b 7b 8b 6r 7r 8r 9b 9g 9r 9y 10b 10g 10r 10y"
WEAK = "2b 2g 2r 3y 4b 4g 5r 5y 6b 6g 7r 8g 8y 9b"
TWO = SAMPLES / "two_players.json"


def rows(result):
    assert result.code == 0, result.err
    return [json.loads(line) for line in result.out.splitlines()]


def test_the_options_are_just_the_legal_ones_best_first():
    board = hr.Board.from_game(TWO, round=2, move=6)
    hint = hr.hint(board)
    assert hint.columns[:3] == ["option", "value", "out_first"]
    assert hint["value"].is_sorted(descending=True)
    offered = [read_move(option, board.turn, board.players) for option in hint["option"]]
    assert len(offered) == len(board.legal_moves())
    for move in offered:
        board.copy().push(move)


def test_a_play_that_goes_out_has_its_exact_margin():
    board = hr.Board.from_game(game(WALKOVER), move=2)
    assert hr.hint(hr.Board.from_game(hr.Game.from_dict(_with_hand(board)))).row(0)[:3] == (
        "J Q K",
        81,
        1,
    )


def _with_hand(board):
    log = board.to_game().to_dict()
    log["rounds"][0]["hands"] = {"North": log["rounds"][0]["moves"][0]["play"]}
    return log


@pytest.mark.parametrize("options", [[], ["--no-lead"], ["--players", 3], ["--rules", "bga"]])
def test_it_bets_on_a_strong_hand_and_not_on_a_weak_one(haggis, options):
    assert haggis("hint", "--hand", STRONG, *options).out.startswith("Bet 30: this hand goes out")
    assert haggis("hint", "--hand", WEAK, *options).out.startswith("Do not bet: ")


def test_a_typed_hand_answers_a_lead_and_may_lack_suits(haggis):
    found = rows(
        haggis("hint", "--hand", "2 2 3 4 5 5 6 7 8 8 9 9 10 10", "--against", "7 7", "--json")
    )
    assert {"pass", "8 8", "10 10", "10 J", "J Q"} <= {row["option"] for row in found}
    assert {row["possible"] for row in found if row["option"] == "8 8"} == {1}


def test_a_hand_that_later_plays_reveal_is_enough(haggis, saved):
    log = saved(game(WALKOVER))
    assert len(rows(haggis("hint", log, "--move", 0, "--json"))) > 100
    assert "East's hand is not known" in haggis("hint", log, "--move", 1).err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "a log or --hand"),
        (["--hand", "2b 3b"], "the player's hand has 2 natural cards"),
        (["--hand", WEAK, "--players", 4], "two or three players"),
        (["--hand", WEAK, "--against", "2b"], "was dealt to the player"),
        (["--hand", WEAK, "--round", 1], "go with a log"),
        ([TWO], "the round is over"),
        ([TWO, "--round", 99], "no round 99"),
    ],
)
def test_refusals_say_why(haggis, arguments, cause):
    result = haggis("hint", *arguments)
    assert (result.code, cause in result.err) == (2, True), result.err


def test_later_plays_narrow_the_suits_of_a_log(haggis, saved):
    hand = "2 2 3 4 5 6 7 8 8 9 9 10 10 10"
    log = saved(game(round_("N 2 / E pass / N 3 4 5 6 7 8", hands=[hand])))
    possible = {
        r["option"]: r["possible"] for r in rows(haggis("hint", log, "--move", 0, "--json"))
    }
    assert possible["3 4 5 6 7 8"] == 1
    said = haggis("hint", log, "--move", 2).out
    assert said.startswith("Round 1, after move 2 (East passes). North holds 2 3 4 5 6 7 8 8 9 9")


def test_the_move_that_needs_no_suits_is_named_and_listed(haggis):
    said = haggis("hint", "--hand", "2 2 3 4 5 5 6 7 8 9 9 10 10 10", "--against", "3 J 5").out
    best = next(line for line in said.splitlines() if line.startswith("Best"))
    assert f"\n{best.rpartition(': ')[2]}  " in said
