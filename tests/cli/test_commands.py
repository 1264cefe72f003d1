import csv
import io
import json
import shlex
import signal
import subprocess

import pytest

import haggis_replay as hr
from haggis_replay.cli import COMMANDS
from haggis_replay.logs.names import renamed
from tests.helpers import EXAMPLE, HAGGIS, SAMPLES, THREE, WALKOVER, game, round_, run, text_of

AWKWARD = renamed(
    game(round_(EXAMPLE, scores=[1, 2]), target=50), {"North": "=1+[/b]北", "East": "\x1b[2J"}.get
)


@pytest.mark.parametrize("command", COMMANDS)
def test_help_shows_an_example(haggis, command):
    assert f"    haggis {command} " in haggis(command, "--help").out


@pytest.mark.parametrize(
    ("text", "code", "strict_code"),
    [
        (text_of(game(WALKOVER)), 0, 0),
        (text_of(game("N 2r")), 0, 1),
        (text_of(game("N pass")), 1, 1),
        ("{", 2, 2),
    ],
)
def test_exit_codes(haggis, text, code, strict_code):
    assert haggis("audit", "-", stdin=text).code == code
    assert haggis("audit", "-", "--strict", "--json", stdin=text).code == strict_code


def test_audit_json_and_overrides(haggis, saved):
    line = json.loads(
        haggis(
            "audit",
            saved(game(WALKOVER)),
            "--json",
            "--rules",
            "basic,leftovers=first_out",
            "--target",
            100,
        ).out
    )
    assert (line["status"], line["winner"], line["totals"]) == (
        "ok",
        "North",
        {"North": 111, "East": 10},
    )
    assert line["rounds"][0]["sources"]["North"]["leftovers"] == 20


def test_other_rules_are_named_once_and_first(haggis):
    out = haggis("audit", SAMPLES / "with_mistakes/rulebook_not_named.json").out
    assert "--rules rulebook" in out.splitlines()[0]
    assert "error score_mismatch" not in out


def test_twenty_findings_of_a_code_unless_all(haggis, saved):
    path = saved([game("N pass", id=str(n)) for n in range(23)])
    out = haggis("audit", path).out
    assert (out.count("error pass_on_lead"), "3 more of pass_on_lead" in out) == (20, True)
    assert out.splitlines()[-1].startswith("23 games: 23 illegal")
    assert haggis("audit", path, "--all").out.count("error pass_on_lead") == 23


def test_plain_replay(haggis, saved):
    path = saved([game(WALKOVER), game(WALKOVER, EXAMPLE, WALKOVER)])
    out = haggis("replay", path, "--game", 2, "--round", 2, "--plain").out
    assert "North plays 3g 5g 7g 9g (suited bomb)" in out
    assert ["North", "77", "168", "20", "12", "0", "15", "30"] in [
        line.split() for line in out.splitlines()
    ]
    assert "Round 3" not in out
    assert "--game N" in haggis("replay", path).err


def test_stats_notes_go_to_standard_error(haggis, saved):
    logs = saved([game(WALKOVER, "E 2r"), game(THREE, players=3, rules={"first_out_bonus": 5})])
    done = haggis("stats", "players", logs, saved("{", "bad.json"), "--format", "json")
    assert (done.code, len(json.loads(done.out))) == (0, 3)
    assert all(
        words in done.err
        for words in (
            "bad.json",
            "Left out 1 of 3 rounds",
            "pools two- and three",
            "pools the rule sets",
        )
    )
    done = haggis("stats", "bets", logs, "--since", "2030-01-01", "--format", "json")
    assert (done.out, done.err) == ("[]\n", "No game matches the filters.\n")


def test_stats_reads_standard_input_once(haggis):
    done = haggis("stats", "bombs", "-", "--format", "json", stdin=text_of(game(EXAMPLE)))
    assert json.loads(done.out)[0]["points_given"] == 4


def test_a_found_moment_opens_with_its_command(haggis, saved):
    path = saved([game(WALKOVER), game(EXAMPLE)], "it's here.json")
    command = haggis("find", path, "--bomb", "suited", "--rules", "rulebook").out.splitlines()[1]
    out = haggis(*shlex.split(command)[1:]).out.splitlines()
    assert ("rules rulebook" in out[0], "suited bomb" in out[1]) == (True, True)


def test_compare_gives_a_verdict_and_a_plot(haggis, tmp_path):
    done = haggis(
        "compare", "bold-early", "cautious-late", SAMPLES / "league", "--plot", tmp_path / "a.svg"
    )
    assert "12 times, and behind 4: that is within what chance gives" in done.out
    assert "bold-early led first" in (tmp_path / "a.svg").read_text("utf-8")


@pytest.mark.parametrize(
    "command", ["audit", "replay", "report", "stats players", "find --bomb any"]
)
def test_names_stay_text_on_screen(haggis, saved, command):
    out = haggis(*command.split(), saved(AWKWARD)).out
    assert "=1+[/b]北" in out
    assert "\x1b" not in out


def test_names_stay_text_in_a_spreadsheet(haggis, saved, tmp_path):
    rows = csv.DictReader(
        io.StringIO(haggis("stats", "players", saved(AWKWARD), "--format", "csv").out)
    )
    assert [row["player"] for row in rows] == ["'=1+[/b]北", "\\x1b[2J"]
    haggis("export", saved(AWKWARD), "-o", tmp_path / "out", "--format", "csv")
    assert "'=1+" in (tmp_path / "out/rounds.csv").read_text("utf-8")


def test_a_console_that_is_not_utf8(saved):
    done = run("report", saved(AWKWARD), env={"PYTHONIOENCODING": "ascii", "NO_COLOR": "1"})
    assert (done.returncode, done.stderr, "=1+[/b]\\u5317" in done.stdout) == (1, "", True)


@pytest.mark.parametrize("interrupt", [None, signal.SIGINT, signal.SIGTERM])
def test_a_closed_pipe_and_ctrl_c_leave_no_traceback_and_no_worker(interrupt):
    command = [*HAGGIS, "audit", "--json", "--jobs", "2", *[SAMPLES / "league"] * 40]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        if interrupt:
            process.send_signal(interrupt)
            process.stdout.read()
        process.stdout.close()
        assert process.stderr.read() == b""
        assert process.wait() != 0


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("stats bet LOG", "did you mean bets"),
        ("stats bets LOG --tag season", "KEY=VALUE"),
        ("stats bets LOG --plot a.gif", ".png"),
        ("audit LOG --rules nope", "unknown rule set"),
        ("audit LOG --target soon", "not a whole number"),
        ("replay LOG --round 9", "no round 9"),
        ("replay LOG --html LOG", "ends in .html"),
        ("simulate -o LOG", "--force"),
        ("find LOG --bomb big", "unknown bomb"),
        ("replay absent --game 7", "no such file"),
        ("report absent", "no such file"),
    ],
)
def test_a_bad_request_is_one_clear_line(haggis, saved, arguments, words):
    path = saved(game(WALKOVER))
    done = haggis(*arguments.replace("LOG", str(path)).split())
    assert (done.code, done.err.count("\n"), words in done.err) == (2, 1, True)
    assert hr.read(path) == game(WALKOVER)


def test_simulate_may_replace_its_own_file_with_the_same_bytes(haggis, tmp_path):
    path, written = tmp_path / "a.json", []
    for _ in range(2):
        assert haggis("simulate", "--games", 2, "--seed", 3, "-o", path).code == 0
        written.append(path.read_bytes())
    assert written[0] == written[1]


def test_a_lone_error_is_shown_even_if_other_rules_allow_it(haggis, saved):
    out = haggis("audit", saved(game("N 2r / E bet 30"))).out
    assert "--rules rulebook" in out.splitlines()[0]
    assert "East bets 30 too late" in out


def test_an_empty_answer_says_why(haggis, saved):
    assert "1 game of 1 had no date" in haggis("stats", "form", saved(game(WALKOVER))).err
    assert "2 hands of 2" in haggis("stats", "strength", saved(game(WALKOVER))).err


def test_a_plain_point_of_view_lists_the_unseen_cards(haggis):
    assert "Not yet seen: 2" in haggis("replay", SAMPLES / "two_players.json", "--pov", "North").out
