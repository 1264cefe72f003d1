"""What differs on Windows, as far as a test on another system can hold it."""

import os
from types import SimpleNamespace

import pytest
import typer.core

import haggis_replay as hr
from haggis_replay import words
from haggis_replay.logs.names import renamed
from tests.helpers import EXAMPLE, WALKOVER, game, run


@pytest.fixture
def windows_shell(monkeypatch):
    monkeypatch.setattr(words, "sys", SimpleNamespace(platform="win32"))


@pytest.mark.parametrize(
    ("word", "quoted"),
    [
        (r"C:\logs\Zoë-1.json", r"C:\logs\Zoë-1.json"),
        ("it's here.json", '"it\'s here.json"'),
        ("Ann&Bo.json", '"Ann&Bo.json"'),
        ("basic,leftovers=first_out", '"basic,leftovers=first_out"'),
        ("my logs\\", r'"my logs\\"'),
        ('Ann "Ace"', r'"Ann \"Ace\""'),
        ("", '""'),
    ],
)
def test_words_are_quoted_for_cmd_and_powershell(windows_shell, word, quoted):
    assert words.command_line(["haggis", word]) == f"haggis {quoted}"


def test_commands_that_open_a_log_have_double_quotes(haggis, saved, windows_shell):
    path = saved(game(EXAMPLE, target=50), "club night.json")
    assert f'haggis replay "{path}" --game 1' in haggis("find", path, "--bomb", "any").out
    assert f'haggis coach "{path}" --game 1' in haggis("report", path).out


def test_suggested_options_have_double_quotes(haggis, saved, windows_shell):
    typo = renamed(game(WALKOVER, target=50), {"North": "Ann Marie", "East": "Bo"}.get)
    right = renamed(game(EXAMPLE, target=50), {"North": "Anne Marie", "East": "Bo"}.get)
    assert '--alias "Ann' in haggis("stats", "players", saved([typo, right], "a.jsonl")).err
    sheet = saved("Date,$ no,Ana,Bo\n2026-03-14,1,71,15\n,2,20,21", "scores.csv")
    assert '--column "$ no=round"' in " ".join(haggis("audit", sheet).out.split())


def test_piped_text_is_utf8_whatever_the_code_page(tmp_path):
    typed, path = "\ufeffŁucja,北\n\n\n", tmp_path / "game.json"
    assert run("record", path, stdin=typed, env={"PYTHONIOENCODING": "cp1252"}).returncode == 0
    assert hr.read(path).players == ["Łucja", "北"]


@pytest.mark.parametrize("name", ["$HOME", "~", "*"])
def test_a_name_is_not_expanded(haggis, saved, folder, monkeypatch, name):
    path = saved(renamed(game(EXAMPLE), {"North": name, "East": "East"}.get))
    monkeypatch.setattr(typer.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    done = haggis("replay", path, "--pov", name)
    assert (done.code, done.err) == (0, "")
