import gzip
import re
import subprocess

import pytest

import haggis_replay as hr
from haggis_replay.audits.check import GameCheck
from haggis_replay.recorder import checked
from tests.helpers import (
    CASES,
    GREEN_AND_YELLOW,
    HAGGIS,
    RED_AND_BLUE,
    SAMPLES,
    game,
    moves,
    needs,
    run,
)

WALKOVER = (RED_AND_BLUE, "pass", "J Q K")
"""91 to 10."""
EXAMPLE = ("score", "North", "4", "12", "9", "15", "30")
"""77 to 9."""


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


def scores(done):
    return [list(round_.scores.values()) for round_ in done.game.rounds]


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


def test_a_whole_game_without_suits_scores_as_it_does_with_them(record):
    original = hr.read(SAMPLES / "rulebook.json")
    lines = [typed(move, named=True) for round_ in original.rounds for move in round_.moves]
    bare = [re.sub(r"(?<=\d)[bgory]\b", "", line) for line in lines]
    done = record(*bare, options=("--players", "North,East,West", "--rules", "rulebook"))
    assert (done.code, hr.audit(done.game).totals) == (0, hr.audit(original).totals)
    assert not re.search(r"\d[bgory]\b", done.out)


def test_a_name_that_is_a_rank_needs_a_colon_only_before_bare_ranks(record):
    done = record("2 3r", "3 pass", "2 2", "3: 4 4", options=("--players", "3,2"))
    played = [(move.player, move.play) for move in done.game.rounds[0].moves]
    assert played == [("2", "3r"), ("3", None), ("2", "2 2"), ("3", "4 4")]


@pytest.mark.parametrize(("rules", "code"), [("bga", 0), ("rulebook", 1)])
def test_a_bet_of_5_is_taken_where_the_rules_allow_it(record, rules, code):
    done = record("bet 5", options=("--players", "North,East", "--rules", rules))
    assert (done.code, len(done.game.rounds)) == (code, 1 - code)


def test_a_game_can_be_kept_by_its_scores_alone(record):
    done = record(
        "scores 177 9", "scores 9 40", "round 1 scores 137 9", "scores 130 9", "scores 5 5"
    )
    assert scores(done) == [[137, 9], [9, 40], [130, 9]]
    assert "Totals: North 146, East 49." in done.out
    assert "North wins the game: North 276, East 58." in done.out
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


def test_a_line_checks_and_formats_only_the_last_rounds(record, monkeypatch):
    record(*["scores 40 9", "scores 9 40"] * 20, options=("--players", "N,E", "--target", "none"))
    touched, check_round, round_text = [], GameCheck.check_round, checked.round_text
    monkeypatch.setattr(GameCheck, "check_round", lambda *a: touched.append(a) or check_round(*a))
    monkeypatch.setattr(checked, "round_text", lambda *a: touched.append(a) or round_text(*a))
    record(options=())
    to_resume = len(touched)
    assert record(*WALKOVER, "scores 91 10", "scores 9 40", options=()).code == 0
    assert len(touched) - 2 * to_resume < 40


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
