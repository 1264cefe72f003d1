import csv
import io

import pytest

import haggis_replay as hr
from haggis_replay.logs.names import renamed
from tests.cli.invocations import LOG, arguments
from tests.helpers import EXAMPLE, game, round_, run

AWKWARD = renamed(
    game(round_(EXAMPLE, scores=[1, 2]), target=50), {"North": "=1+[/b]北", "East": "\x1b[2J"}.get
)


@pytest.mark.parametrize(
    "command", ["audit", "replay", "report", "stats players", "find --bomb any"]
)
def test_names_stay_text_on_screen(haggis, saved, command):
    out = haggis(*command.split(), saved(AWKWARD)).out
    assert "=1+[/b]北" in out
    assert "\x1b" not in out


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    [
        "hint LOG --move 3",
        "coach LOG",
        "score --players [/b]\x1b[2J,B --out B --left [/b]\x1b[2J=4 --cards [/b]\x1b[2J=9,B=12",
    ],
    ids=lambda command: command.split()[0],
)
def test_names_stay_text_in_advice_and_scores(haggis, saved, command):
    log = saved(renamed(hr.read(LOG), lambda name: f"[/b]\x1b[2J{name}"))
    out = haggis(*arguments(command, log)).out
    assert ("[/b]\\x1b[2J" in out, "\x1b" in out) == (True, False)


def test_names_stay_text_in_a_spreadsheet(haggis, saved, tmp_path):
    rows = csv.DictReader(
        io.StringIO(haggis("stats", "players", saved(AWKWARD), "--format", "csv").out)
    )
    assert [row["player"] for row in rows] == ["'=1+[/b]北", "\\x1b[2J"]
    haggis("export", saved(AWKWARD), "-o", tmp_path / "out", "--format", "csv")
    assert "'=1+" in (tmp_path / "out/rounds.csv").read_text("utf-8")


@pytest.mark.slow
def test_a_console_that_is_not_utf8(saved):
    done = run("report", saved(AWKWARD), env={"PYTHONIOENCODING": "ascii", "NO_COLOR": "1"})
    assert (done.returncode, "=1+[/b]\\u5317" in done.stdout) == (1, True)
