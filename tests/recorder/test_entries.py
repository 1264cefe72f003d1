import pytest

import haggis_replay as hr


@pytest.mark.parametrize("line", ["concede Bob", "next 2g"])
def test_a_doubtful_line_changes_nothing(record, line):
    done = record("2r", line)
    assert (done.code, done.game.conceded, len(done.game.rounds)) == (1, None, 1)


def test_a_name_that_is_a_card_needs_a_colon(record):
    done = record("J Q", "K: pass", options=("--players", "J,K"))
    assert done.game.rounds[0].moves == [hr.Move("J", "J Q"), hr.Move("K", passed=True)]


def test_a_name_that_is_a_rank_needs_a_colon_only_before_bare_ranks(record):
    done = record("2 3r", "3 pass", "2 2", "3: 4 4", options=("--players", "3,2"))
    played = [(move.player, move.play) for move in done.game.rounds[0].moves]
    assert played == [("2", "3r"), ("3", None), ("2", "2 2"), ("3", "4 4")]


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("pss", "pass"),
        ("udno", "undo"),
        ("socres 1 2", "scores"),
        ("bet15", "bet"),
        ("Esat bet 15", "East"),
        ("East bte 15", "bet"),
        ("Old Tim: 3r", "Old Tom"),
        ("give Esat", "East"),
        ("hand Esat 2r", "East"),
        ("fix 1 pas", "pass"),
        ("20 41", "scores 20 41"),
    ],
)
def test_a_mistyped_word_or_name_gets_a_suggestion(record, line, meant):
    assert f"did you mean {meant}?" in record("2r", line, options=("--players", "Old Tom,East")).err
