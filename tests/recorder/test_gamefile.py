"""Which files `record` resumes, and which it leaves alone."""

import gzip
import subprocess

import pytest

import haggis_replay as hr
from tests.helpers import (
    CASES,
    HAGGIS,
    game,
    moves,
    needs,
)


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
