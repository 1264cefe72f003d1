import pytest

import haggis_replay as hr
from haggis_replay.cli.main import COMMANDS
from tests.helpers import WALKOVER, game


@pytest.mark.parametrize("command", COMMANDS)
def test_help_shows_an_example(haggis, command):
    assert f"    haggis {command} " in haggis(command, "--help").out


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
