"""The help, bad requests, and that `invocations.py` lists every command for the other tests."""

import pytest

import haggis_replay as hr
from haggis_replay.cli.main import COMMANDS
from tests.cli.invocations import NAMES_AN_INPUT, PRINTERS, WRITERS, options
from tests.helpers import WALKOVER, game


def test_help_lists_each_command_in_full_under_its_heading(haggis):
    listed = haggis("--help").out.partition("Start here:\n")[2]
    lines = [line for line in listed.splitlines() if line.startswith(" ")]
    assert [line.split()[0] for line in lines] == list(COMMANDS)
    assert "..." not in listed


def test_an_error_names_a_file_as_it_is(haggis, saved):
    path = saved(game(WALKOVER), "force=True.json")
    assert f"{path} exists" in haggis("simulate", "-o", path).err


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


WRITTEN = [writer.command for writer in WRITERS]


def unlisted(wanted, commands):
    listed = {(line.split()[0], word) for line in commands for word in line.split()}
    return {(name, option.opts[0]) for name, option in options() if wanted(option)} - listed


def test_every_command_is_listed():
    """The app runs until it is stopped, so `tests/app` has its tests."""
    assert set(COMMANDS) - {line.split()[0] for line in PRINTERS + WRITTEN} == {"app"}


def test_every_format_is_listed():
    assert unlisted(lambda o: o.opts[0] in ("--json", "--format"), PRINTERS + WRITTEN) == set()


def test_every_option_that_names_an_output_is_listed():
    def names_an_output(option):
        takes_a_path = "-o" in option.opts or option.metavar in ("FILE", "DIR")
        return takes_a_path and option.opts[0] not in NAMES_AN_INPUT

    assert ("report", "--output") in unlisted(names_an_output, [])
    assert unlisted(names_an_output, WRITTEN) == set()
