import subprocess

import pytest

import haggis_replay as hr
from tests.helpers import HAGGIS, RED_AND_BLUE, SAMPLES, moves, run


@pytest.fixture
def record(haggis, tmp_path):
    def type_(*lines, options=("--players", "North,East")):
        done = haggis("record", tmp_path / "game.json", *options, stdin="\n".join(lines))
        done.game = hr.read(tmp_path / "game.json")
        return done

    return type_


def typed(move, named):
    play = move.play and f"{move.play} as {move.declared}"
    words = (
        play or (move.give and f"give {move.give}") or (move.bet and f"bet {move.bet}") or "pass"
    )
    return f"{move.player} {words}" if named or move.bet else words


def test_a_whole_game_survives_a_kill_and_audits_ok(tmp_path):
    original, path, lines = hr.read(SAMPLES / "rulebook.json"), tmp_path / "game.json", []
    for number, round_ in enumerate(original.rounds):
        lines += [typed(move, number == 0 and index < 3) for index, move in enumerate(round_.moves)]
        lines.append("scores {} {} {}".format(*round_.scores.values()))
    half = len(original.rounds[0].moves) + 10
    command = [*HAGGIS, "record", path, "--players", "North,East,West", "--rules", "rulebook"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as first:
        print(*lines[:half], "help", sep="\n", file=first.stdin, flush=True)
        assert any("resumes" in line for line in first.stdout)
        first.kill()
    assert run("record", path, stdin="\n".join(lines[half:])).returncode == 0
    audit = hr.audit(hr.read(path))
    assert (audit.findings, audit.finished, audit.rounds) == ([], True, hr.audit(original).rounds)


def test_it_asks_for_what_is_not_given(record):
    game = record("Old Tom, East", "rulebook", "", "old tom: bet big", options=()).game
    assert (game.players, game.rules, game.target) == (["Old Tom", "East"], "rulebook", 250)
    assert game.rounds[0].moves == [hr.Move("Old Tom", bet=30)]


def test_an_illegal_move_is_refused_with_the_reason(record):
    done = record("9r", "2r", "what", "10r")
    assert "line 2: East's 2r does not beat North's 9r" in done.err
    assert "line 3: unknown card 'what'" in done.err
    assert (done.code, done.game.rounds[0].moves) == (1, moves("N 9r / E 10r"))


def test_force_keeps_it_and_play_goes_on(record):
    done = record("9r", "2r", "force", "pass", "scores 5 40", "3r")
    assert [round_.moves for round_ in done.game.rounds] == [
        moves("N 9r / E 2r / N pass"),
        moves("N 3r"),
    ]
    assert (done.code, hr.audit(done.game).status) == (0, "illegal")


def test_scores_are_printed_and_compared_at_once(record):
    out = record(RED_AND_BLUE, "pass", "J Q K", "give East", "scores 101 0", "scores 91 10").out
    assert ["North", "91", "91", "85", "6", "0"] in [line.split() for line in out.splitlines()]
    assert "North: written 101, computed 91" in out
    assert "let North keep trick 2" in out
    assert out.endswith("the scores agree.\n")


def test_undo_works_across_a_resume(record):
    record("2r", "3r", "# risky", "undo", "4r")
    assert record("undo", "undo", "5r").game.rounds[0].moves == moves("N 2r / E 5r")


def test_no_move_follows_the_games_end(record):
    done = record(RED_AND_BLUE, "pass", "J Q K", "2r", options=("--players", "N,E", "--target", 50))
    assert ("N wins the game" in done.out, "ended after round 1" in done.err) == (True, True)


def test_it_will_not_take_over_another_game(record):
    record("2r")
    done = record("3r", options=("--players", "A,B"))
    assert (done.code, done.game.rounds[0].moves) == (2, moves("N 2r"))


@pytest.mark.parametrize("line", ["concede Bob", "next 2g"])
def test_a_doubtful_line_changes_nothing(record, line):
    done = record("2r", line)
    assert (done.code, done.game.conceded, len(done.game.rounds)) == (1, None, 1)


def test_a_name_that_is_a_card_needs_a_colon(record):
    done = record("J Q", "K: pass", options=("--players", "J,K"))
    assert done.game.rounds[0].moves == [hr.Move("J", "J Q"), hr.Move("K", passed=True)]


def test_undo_after_a_resume_takes_a_comment_before_its_move_and_says_so(record):
    record("2r", "3r", "# hmm")
    assert record("undo", "East undo").out == "Undone: # hmm\nUndone: East plays 3r\n"
