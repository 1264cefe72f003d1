"""A new command or option fails here until `invocations.py` lists it for the other tests."""

from haggis_replay.cli.main import COMMANDS
from tests.cli.invocations import NAMES_AN_INPUT, PRINTERS, WRITERS, options

WRITTEN = [writer.command for writer in WRITERS]


def unlisted(wanted, commands):
    listed = {(line.split()[0], word) for line in commands for word in line.split()}
    return {(name, option.opts[0]) for name, option in options() if wanted(option)} - listed


def test_every_command_is_listed():
    assert set(COMMANDS) - {line.split()[0] for line in PRINTERS + WRITTEN} == set()


def test_every_format_is_listed():
    assert unlisted(lambda o: o.opts[0] in ("--json", "--format"), PRINTERS + WRITTEN) == set()


def test_every_option_that_names_an_output_is_listed():
    def names_an_output(option):
        takes_a_path = "-o" in option.opts or option.metavar in ("FILE", "DIR")
        return takes_a_path and option.opts[0] not in NAMES_AN_INPUT

    assert ("report", "--output") in unlisted(names_an_output, [])
    assert unlisted(names_an_output, WRITTEN) == set()
