"""Every way that a command prints a result or writes a file. A test holds the lists complete."""

from pathlib import Path
from typing import NamedTuple

from typer.main import get_command

from haggis_replay.cli.main import build_app

LOG = Path(__file__).with_name("one_round.json")

_SCORE = "score --players A,B --out A --left B=4 --cards A=12,B=9"
_MATCH = "match bold-early cautious-late --deals 2"
_REVIEW = "review LOG --cards 8 --deals 0"
_TABLES = [
    "stats players LOG",
    "compare North East LOG",
    "find LOG --bomb any",
    _MATCH,
]

PRINTERS = [
    "--help",
    "--version",
    "schema",
    "report LOG",
    "report LOG --output -",
    "audit LOG",
    "audit LOG --json",
    "replay LOG",
    "replay LOG --html -",
    _REVIEW,
    f"{_REVIEW} --json",
    "hint LOG --move 3",
    "hint LOG --move 3 --json",
    "coach LOG",
    "coach LOG --json",
    "coach LOG --output -",
    _SCORE,
    f"{_SCORE} --json",
    "record new.json --players A,B",
    "simulate --output -",
    f"{_MATCH} --output -",
    "convert LOG --output -",
    *(f"{command} --format {form}" for command in _TABLES for form in ("table", "csv", "json")),
]
TYPED = "help\n"
"""What `record` is given to answer."""


class Writer(NamedTuple):
    command: str
    suffix: str

    @property
    def reads_logs(self):
        return "LOG" in self.command

    def to(self, output, log=LOG):
        return arguments(self.command, log, output)


EXPORTS = [Writer(f"export LOG --format {form} --output OUT", "") for form in ("parquet", "csv")]
LOG_WRITERS = [
    Writer("convert LOG --output OUT", ".json"),
    Writer("simulate --output OUT", ".json"),
    Writer(f"{_MATCH} --output OUT", ".json"),
    Writer("record OUT --players A,B", ".json"),
]
FILE_WRITERS = [
    *LOG_WRITERS,
    Writer("report LOG --output OUT", ".html"),
    Writer("coach LOG --output OUT", ".html"),
    Writer("replay LOG --html OUT", ".html"),
    Writer("stats players LOG --plot OUT", ".svg"),
    Writer("compare North East LOG --plot OUT", ".svg"),
]
WRITERS = [*FILE_WRITERS, *EXPORTS]

READERS = {
    line.split()[0]: line
    for line in reversed([*PRINTERS, *(writer.command for writer in WRITERS)])
    if "LOG" in line
}
"""The first line above for each command that reads logs."""

NAMES_AN_INPUT = {"--alias-file"}


def arguments(command, log=LOG, output=None):
    return [{"LOG": log, "OUT": output}.get(word, word) for word in command.split()]


def options():
    """Each command's name with each of its options."""
    commands = get_command(build_app([])).commands
    return [
        (name, option)
        for name, command in commands.items()
        for option in command.params
        if option.opts[0].startswith("--")
    ]
