import pytest

import haggis_replay as hr
from tests.helpers import (
    GREEN_AND_YELLOW,
    RED_AND_BLUE,
    moves,
)
from tests.recorder.rounds import EXAMPLE, WALKOVER, scores


def test_a_game_can_be_kept_by_its_scores_alone(record):
    done = record(
        "scores 177 9", "scores 9 40", "round 1 scores 137 9", "scores 130 9", "scores 5 5"
    )
    assert scores(done) == [[137, 9], [9, 40], [130, 9]]
    assert "Totals: North 146, East 49." in done.out
    assert "North won: North 276, East 58." in done.out
    assert "line 5: the game to 250 ended after round 3" in done.err


def test_scores_that_no_round_could_give_are_kept_and_questioned(record):
    done = record("scores 710 -8")
    assert (scores(done), "cannot be right" in done.out) == ([[710, -8]], True)


def test_scores_after_a_settled_round_are_the_next_rounds(record):
    done = record(*WALKOVER, "scores 91 10", "scores 91 10", "scores 9 40", "2r")
    assert scores(done) == [[91, 10], [9, 40], []]
    assert done.game.rounds[2].moves == moves("E 2r")


def test_the_questions_of_score_give_an_itemised_round(record):
    done = record(*WALKOVER, *EXAMPLE)
    assert done.game.to_dict()["rounds"][1]["scores"] == {
        "North": {"going_out": 20, "cards": 12, "bets": 45, "score": 77, "bet": 15, "out": True},
        "East": {"going_out": 0, "cards": 9, "bets": 0, "score": 9, "bet": 30, "out": False},
    }
    assert (done.code, hr.audit(done.game).totals) == (0, {"North": 168, "East": 19})


@pytest.mark.parametrize("ending", [EXAMPLE[:5], ["scores 77 9"]])
def test_bets_typed_before_a_round_without_moves_stay_with_its_scores(record, ending):
    done = record("bet 15", "East bet 30", *ending)
    assert [(score.score, score.bet) for score in scores(done)[0]] == [(77, 15), (9, 30)]
    assert (done.code, hr.audit(done.game).status) == (0, "ok")


@pytest.mark.parametrize(
    ("answers", "code"), [(["North", "40", "12", "9"], 2), (["North"], 1), (["North", "undo"], 0)]
)
def test_questions_that_are_not_seen_through_change_nothing(record, answers, code):
    done = record("score", *answers)
    assert (done.code, done.game.rounds) == (code, [])


@pytest.mark.parametrize(
    ("line", "corrected"),
    [
        ("fix 2 4g", "N 2r / E 4g / N 5r / E 8r"),
        ("insert 1 East bet 30", "E bet 30 / N 2r / E 3r / N 5r / E 8r"),
        ("insert 3 4b", "N 2r / E 3r / N 4b / E 5r / N 8r"),
        ("insert 5 pass", "N 2r / E 3r / N 5r / E 8r / N pass"),
        ("delete 2", "N 2r / E 5r / N 8r"),
        ("fix 1 East 2r", "E 2r / N 3r / E 5r / N 8r"),
    ],
)
def test_an_earlier_move_is_corrected_and_the_later_ones_stay(record, line, corrected):
    done = record("2r", "3r", "5r", "8r", line)
    assert (done.code, done.game.rounds[0].moves) == (0, moves(corrected))


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("fix 2 6r", "round 1, move 3 would be illegal: North's 5r does not beat"),
        ("delete 2", "move 2 would be illegal: North plays 5r, but it is East's turn"),
        ("fix 4 9r", "has 3 moves"),
        ("fix 0 9r", "no move 0"),
        ("fix 2", "takes a move"),
        ("delete 2 3r", "nothing more"),
        ("delete it", "takes a number"),
        ("round 3 delete 1", "no round 3"),
        ("round 1 pass", "round N can only come before"),
    ],
)
def test_a_correction_that_cannot_stand_changes_nothing(record, line, reason):
    done = record("2r", "3r", "North 5r", line)
    assert reason in done.err
    assert (done.code, done.game.rounds[0].moves) == (1, moves("N 2r / E 3r / N 5r"))


def test_two_corrections_may_pass_through_an_illegal_round(record):
    done = record("2r", "3r", "# low", "5r", "force fix 2 6r", "moves", "fix 3 7r")
    assert "   2  East plays 6r # low\n   3  North plays 5r (illegal)\n" in done.out
    assert done.out.endswith("Round 1 is legal now.\n")


def test_correcting_an_earlier_round_scores_it_again_and_can_be_undone(record):
    done = record(*WALKOVER, "scores 106 10", "2r", "round 1 insert 1 bet 15")
    assert "Round 1 scores North 106, East 10.\nRound 1: the scores agree." in done.out
    assert (hr.audit(done.game).status, done.game.rounds[1].moves) == ("ok", moves("E 2r"))
    assert record("round 1 delete 1", "undo").game == done.game


def test_hands_are_entered_and_plays_are_held_to_them(record):
    done = record(f"hand {RED_AND_BLUE} J Q K", "2g", f"hand east {GREEN_AND_YELLOW}", "2b")
    assert done.game.rounds[0].hands == {"North": RED_AND_BLUE, "East": GREEN_AND_YELLOW}
    assert "line 2: North plays 2g, but 2g was not dealt to North" in done.err
    done = record("North hand none", "East hand 2g 3g", f"East hand {RED_AND_BLUE}")
    assert done.game.rounds[0].hands == {"East": GREEN_AND_YELLOW}
    assert ("has 2 natural cards" in done.err, "2b was dealt to East" in done.err) == (True, True)


def test_the_haggis_goes_to_the_round_just_played(record):
    haggis = "9b 9g 9r 9y 10b 10g 10r 10y"
    assert [round_.haggis for round_ in record(*WALKOVER, f"haggis {haggis}").game.rounds] == [
        haggis
    ]


BEGUN = ("East bet 15", "North 2r", "3r", "pass", "score")


def test_score_takes_a_begun_rounds_bets_as_defaults_and_keeps_its_moves_as_a_comment(record):
    done = record(*BEGUN, "North", "4", "12", "9", "", "", "totals")
    assert [(score.score, score.bet) for score in scores(done)[0]] == [(47, 0), (9, 15)]
    assert "East bets 15; North plays 2r" in done.game.rounds[0].comment
    assert (done.code, hr.audit(done.game).status) == (0, "ok")
    assert done.out.endswith("Totals: North 47, East 9.\n")


@pytest.mark.parametrize(
    ("answers", "reason"),
    [
        (["North", "17"], "East was down to 16 cards"),
        (["North", "4", "12", "0"], "East has already taken 1 point"),
        (["North", "4", "12", "9", "15"], "North has no bet"),
        (["North", "4", "12", "9", "", "0"], "East bet 15"),
    ],
)
def test_an_answer_that_contradicts_the_moves_is_refused_at_once(record, answers, reason):
    done = record(*BEGUN, *answers)
    assert (done.code, reason in done.err, scores(done)) == (2, True, [[]])


def test_who_went_out_is_the_default_once_the_moves_show_it(record):
    done = record(*WALKOVER, "round 1 score", "", "", "6", "10", "", "", "quit")
    assert [score.score for score in scores(done)[0]] == [91, 10]
    assert "it was North" in record("round 1 score", "East").err


def test_written_totals_are_noted_and_checked(record):
    done = record("totals 1 2", *WALKOVER, "2r", "totals 90 10", "totals 91 10", "round 1 totals")
    assert "after a round that is over" in done.err
    assert "After round 1: North: total written 90, computed 91." in done.out
    assert done.out.endswith("the totals agree.\nTotals: North 91, East 10.\n")
    assert done.game.rounds[0].totals == {"North": 91, "East": 10}
    assert record("undo", "undo").game.rounds[0].totals == {}
