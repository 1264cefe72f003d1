import sys

import pytest

SOURCE = """
from __future__ import annotations
from dataclasses import dataclass
from bot_neighbour import first

@dataclass
class Mine:
    name: str = "mine"
    def bet(self, board, player): return 0
    def move(self, board): return first(board.legal_moves())

class Broken(Mine):
    def move(self, board): return first([])

class Chatty(Mine):
    def __init__(self): print("made")
    def bet(self, board, player): return print("betting") or 0
    def move(self, board): return print("moving") or super().move(board)

class Quitter(Mine):
    def move(self, board): raise SystemExit(0)

ready = Mine("ready")
def make(): return Mine("made")
def needy(depth): return Mine()
"""


@pytest.fixture
def match(haggis, saved, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    saved(SOURCE, "random.py")
    saved("def first(moves): return moves[0]", "bot_neighbour.py")
    saved("class (:", "typo.py")
    return lambda *bots: haggis("match", *bots, "--deals", 1, "--format", "csv")


def test_a_file_may_name_a_class_a_bot_or_a_function(match):
    rows = match("random.py:Mine", "random.py:ready", "random.py:make").out.splitlines()[1:]
    assert [row.split(",")[0] for row in rows] == ["mine", "ready", "made"]


@pytest.mark.parametrize(
    ("bot", "words"),
    [
        ("random.py", "as in random.py:MyBot"),
        ("absent.py:Mine", "absent.py: there is no such Python file"),
        ("random.py:Mien", "random.py: unknown bot 'Mien': did you mean Mine?"),
        ("random.py:needy", "random.py: needy() raised TypeError"),
        ("random.py:__name__", "random.py: a bot has a name"),
        (
            "typo.py:Mine",
            "typo.py: cannot be loaded: SyntaxError: invalid syntax (typo.py, line 1)",
        ),
        (
            "random.py:Broken",
            "mine raised IndexError: list index out of range (random.py, line 13)",
        ),
    ],
)
def test_a_fault_in_a_file_is_one_clear_error(match, bot, words):
    done = match(bot, "bold-early")
    assert (done.code, done.out) == (2, "")
    assert words in done.err


def test_what_a_bot_prints_stays_out_of_the_results(match):
    done = match("random.py:Chatty", "bold-early")
    assert len(done.out.splitlines()) == 3
    assert {"made", "betting", "moving"} <= set(done.err.splitlines())


def test_a_bot_that_exits_is_named(match):
    done = match("random.py:Quitter", "bold-early")
    assert done.code == 2
    assert "the bot mine raised SystemExit" in done.err
