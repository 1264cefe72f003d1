import gzip
import re
import subprocess

import pytest

import haggis_replay as hr
from tests.helpers import (
    CASES,
    HAGGIS,
    RED_AND_BLUE,
    SAMPLES,
    game,
    moves,
    needs,
    run,
)
from tests.recorder.rounds import EXAMPLE, WALKOVER, scores


def typed(move, named):
    play = move.play and f"{move.play} as {move.declared}"
    words = (
        play or (move.give and f"give {move.give}") or (move.bet and f"bet {move.bet}") or "pass"
    )
    return f"{move.player} {words}" if named or move.bet else words


@pytest.mark.slow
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
    assert ("N won: " in done.out, "ended after round 1" in done.err) == (True, True)


def test_undo_after_a_resume_takes_a_comment_before_its_move_and_says_so(record):
    record("2r", "3r", "# hmm")
    assert record("undo", "East undo").out == "Undone: # hmm\nUndone: East plays 3r\n"


@pytest.mark.parametrize("name", ["game.json", "game.jsonl"])
def test_the_file_is_in_the_form_that_write_gives(haggis, tmp_path, name):
    lines = [f"hand {RED_AND_BLUE}", *WALKOVER, "# a,", "scores 91 10", *EXAMPLE, "2 2"]
    assert (
        haggis("record", tmp_path / name, "--players", "North,É", stdin="\n".join(lines)).code == 0
    )
    hr.write(recorded := hr.read(tmp_path / name), copy := tmp_path / f"copy-{name}")
    assert (tmp_path / name).read_bytes() == copy.read_bytes()
    assert re.fullmatch(r"\d\d:\d\d", recorded.time)


def test_play_goes_on_after_forcing_what_other_rules_allow(record):
    done = record("North 2r", "East bet 15", "force", "East 3r", "scores 10 20")
    assert (done.code, scores(done)) == (0, [[10, 20]])
    assert done.game.rounds[0].moves == moves("N 2r / E bet 15 / E 3r")


def test_cards_need_no_suits_and_none_is_shown_or_stored(record):
    done = record("7 7", "6 6", "t t", "10 10 J", "7 7 7")
    assert done.game.rounds[0].moves == moves("N 7 7 / E 10 10")
    assert "line 2: East's 6 6 does not beat North's 7 7" in done.err
    assert not re.search(r"\d[bgory]\b", done.out + done.err)


@pytest.mark.slow
def test_a_whole_game_without_suits_scores_as_it_does_with_them(record):
    original = hr.read(SAMPLES / "rulebook.json")
    lines = [typed(move, named=True) for round_ in original.rounds for move in round_.moves]
    bare = [re.sub(r"(?<=\d)[bgory]\b", "", line) for line in lines]
    done = record(*bare, options=("--players", "North,East,West", "--rules", "rulebook"))
    assert (done.code, hr.audit(done.game).totals) == (0, hr.audit(original).totals)
    assert not re.search(r"\d[bgory]\b", done.out)


@pytest.mark.parametrize(("rules", "code"), [("bga", 0), ("rulebook", 1)])
def test_a_bet_of_5_is_taken_where_the_rules_allow_it(record, rules, code):
    done = record("bet 5", options=("--players", "North,East", "--rules", rules))
    assert (done.code, len(done.game.rounds)) == (code, 1 - code)


def test_piped_lines_are_utf_8_whatever_the_locale(tmp_path):
    lines, locale = "\ufeffŁucja,Zoë\n\n\nZoë 2r\n", {"PYTHONIOENCODING": "ascii"}
    assert run("record", tmp_path / "game.json", stdin=lines, env=locale).returncode == 0
    assert hr.read(tmp_path / "game.json").players == ["Łucja", "Zoë"]


def test_it_will_not_take_over_another_game(record):
    record("2r")
    done = record("3r", options=("--players", "A,B"))
    assert (done.code, done.game.rounds[0].moves) == (2, moves("N 2r"))


def test_a_path_with_a_tilde_is_resumed_and_not_replaced(haggis, saved, tmp_path, monkeypatch):
    before = saved(game("N 2r"), "real.json").read_bytes()
    monkeypatch.setenv("HOME", str(tmp_path))
    assert haggis("record", "~/real.json", "--players", "A,B").code == 2
    assert (tmp_path / "real.json").read_bytes() == before
    assert haggis("record", "~/real.json", stdin="3r").code == 0
    assert hr.read(tmp_path / "real.json").rounds[0].moves == moves("N 2r / E 3r")


def test_of_two_on_one_file_the_stale_one_refuses(record, tmp_path):
    command = [*HAGGIS, "record", tmp_path / "game.json", "--players", "North,East"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as earlier:
        assert "Recording" in earlier.stderr.readline()
        later = record("2r", "3r").game
        _, said = earlier.communicate("# a comment\n4r\n")
    assert (earlier.returncode, "something else" in said) == (2, True)
    assert hr.read(tmp_path / "game.json") == later


def is_left_alone(haggis, path):
    before = path.read_bytes()
    return haggis("record", path, stdin="# a comment").code == 2 and path.read_bytes() == before


@pytest.mark.parametrize("name", ["game.json", "game.csv", "game.txt"])
@pytest.mark.parametrize(
    "content",
    [
        "round,North,East\n1,77,9\n",
        '{"players": ["North", "East"], // from the club\n"rounds": []}',
        gzip.compress(b'{"players": ["North", "East"], "rounds": []}', mtime=0),
        "Notes from Friday",
    ],
    ids=["sheet", "comments", "archive", "notes"],
)
def test_only_a_plain_log_is_resumed(haggis, saved, content, name):
    assert is_left_alone(haggis, saved(content, name))


@needs(CASES.exists(), "the shared cases")
def test_no_page_or_spreadsheet_is_resumed_even_under_a_logs_name(haggis, saved):
    found = [path for group in ("pages", "sheets") for path in (CASES / group).rglob("logs/*")]
    kinds = {path.suffix: path for path in found if path.is_file()}
    kinds[".json"] = min((CASES / "bga" / "logs").iterdir())
    assert len(kinds) > 5
    for path in kinds.values():
        assert is_left_alone(haggis, saved(path.read_bytes(), "game.json")), path
