"""Small games, written as `N bet 15 / N 7r 7g / E pass`, with no hands unless given."""

import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import haggis_replay as hr
from haggis_replay.logs.records import to_document
from haggis_replay.recorder.entries import read_move

REPO = Path(__file__).resolve().parents[1]
SAMPLES = REPO / "sample_logs"
CASES = REPO.parent / "shared" / "cases"
NAMES = {"N": "North", "E": "East", "W": "West"}
HAGGIS = [sys.executable, "-m", "haggis_replay"]

RED_AND_BLUE = "2b 2r 3b 3r 4b 4r 5b 5r 6b 6r 7b 7r 8b 8r"
GREEN_AND_YELLOW = "2g 2y 3g 3y 4g 4y 5g 5y 6g 6y 7g 7y 8g 8y"
WALKOVER = f"N {RED_AND_BLUE} / E pass / N J Q K"
"""North: 85 for going out and 6 in tricks. East: 10 from the bomb."""
EAST_WALKOVER = f"E {GREEN_AND_YELLOW} / N pass / E J Q K"
EXAMPLE = (
    "N bet 15 / E bet 30 / E 2r 3r 4r 5r 6r 7r 8r 9r 10r / N pass / E 2b 3b 4b / N pass / E 6b / "
    "N 3g 5g 7g 9g / E pass / N 2y 3y 4y 5y 6y / E pass / N 8b 8g 8y J / E pass / "
    "N 10g 10y Q K as set"
)
"""North: 20 + 12 + 15 + 30 = 77. East: 5 in tricks and 4 from a bomb. East holds 4 cards."""
THREE = f"N {RED_AND_BLUE} / E pass / W pass / N J / E Q / W K / N Q K / N give W"
"""Under `basic`, North goes out against two hands of 16: 80, and 6 in tricks. West is given 18."""


class Screen(io.StringIO):
    def __init__(self, is_terminal=True):
        super().__init__()
        self.isatty = lambda: is_terminal

    def lines(self):
        """Return what stays visible, once each carriage return has overwritten its line."""
        visible = []
        for line in self.getvalue().split("\n"):
            shown = ""
            for text in line.split("\r"):
                shown = text + shown[len(text) :]
            visible.append(shown.rstrip())
        return visible


def needs(available, what):
    """Skips where something is missing, except in CI, which has everything."""
    return pytest.mark.skipif(not available and not os.environ.get("CI"), reason=f"needs {what}")


def moves(text):
    players = list(NAMES.values())
    entries = [entry.split(" ", 1) for entry in filter(None, text.split(" / "))]
    return [
        read_move(" ".join(NAMES.get(w, w) for w in rest.split()), NAMES[who], players)
        for who, rest in entries
    ]


def by_name(figures):
    return dict(zip(NAMES.values(), figures, strict=False))


def round_(text=None, scores=(), totals=(), hands=(), **fields):
    played = None if text is None else moves(text)
    written = {"scores": by_name(scores), "totals": by_name(totals)}
    return hr.Round(hands=by_name(hands), moves=played, **written, **fields)


def game(*rounds, players=2, **fields):
    recorded = [round_(each) if isinstance(each, str) else each for each in rounds]
    return hr.Game(players=list(NAMES.values())[:players], rounds=recorded, **fields)


def errors(record, **options):
    return [f for f in hr.audit(record, **options).findings if f.severity == "error"]


def codes(record, **options):
    return [finding.code for finding in hr.audit(record, **options).findings]


def text_of(record):
    return json.dumps(to_document(record))


def run(*arguments, stdin=None, env=None):
    """The real command, in a process of its own."""
    return subprocess.run(
        [*HAGGIS, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        cwd=REPO,
        env=os.environ | (env or {}),
        timeout=120,
    )
