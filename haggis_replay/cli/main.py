"""The entry point of `haggis`: the list of commands, the top-level help, and `main`."""

import atexit
import gc
import io
import os
import sys
from importlib import import_module
from typing import Annotated, Any, NamedTuple

import typer
from typer.core import TyperGroup

from haggis_replay import __version__
from haggis_replay.cli.exits import exit_codes
from haggis_replay.cli.options import with_option_groups
from haggis_replay.cli.output import warnings_as_notes


class Section(NamedTuple):
    """A heading in `haggis --help`, and the module in `commands/` that defines its commands."""

    heading: str
    module: str
    commands: tuple[str, ...]


SECTIONS = (
    Section("Start here", "app", ("app",)),
    Section("Learn from a game", "coaching", ("coach", "replay", "hint", "review")),
    Section("Analyse games", "analysis", ("report", "stats", "compare", "find", "export")),
    Section("Check and keep records", "records", ("audit", "record", "score", "convert", "schema")),
    Section("Run bots", "bots", ("simulate", "match")),
)
COMMANDS = {name: section.module for section in SECTIONS for name in section.commands}


def main() -> None:
    """Run the command in `sys.argv`, and exit."""
    atexit.register(gc.freeze)  # skips the final collection, a tenth of a short command's time
    gc.set_threshold(20_000)  # a batch's results are then freed before any collection visits them
    _prepare_streams()
    arguments = sys.argv[1:]
    with exit_codes(), warnings_as_notes():
        # If Typer reads sys.argv itself, it expands $, % and * in names on Windows.
        build_app(arguments)(arguments, prog_name="haggis")


def build_app(arguments: list[str]) -> typer.Typer:
    """Return the Typer app with the command that `arguments` name, or else with all of them.

    Typer is slow to build each command's options, so leaving out the others shortens start-up.
    """
    app = typer.Typer(
        cls=_HelpInSections,
        callback=_haggis,
        rich_markup_mode=None,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name in COMMANDS.keys() & arguments[:1] or COMMANDS:
        module = import_module(f"{__package__}.commands.{COMMANDS[name]}")
        app.command(name)(with_option_groups(getattr(module, name)))
    return app


class _HelpInSections(TyperGroup):
    """Lists the commands under headings. Typer's own panels would load Rich and draw boxes."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, COMMANDS))
        for section in SECTIONS:
            with formatter.section(section.heading):
                formatter.write_dl(
                    (name.ljust(width), self.commands[name].get_short_help_str(limit=100))
                    for name in section.commands
                )


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"haggis-replay {__version__}")
        raise typer.Exit


def _haggis(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Replay, audit and analyse records of the card game Haggis.

    \b
    Examples:
      haggis app
      haggis coach sample_logs/two_players.json
      haggis report sample_logs/league
      haggis audit --help
    """


def _prepare_streams() -> None:
    """Make the standard streams behave the same on every system, however they were opened."""
    # A closed stream is None. Its replacement for output is read-only, so that printing fails.
    sys.stdin = sys.stdin or os.fdopen(os.open(os.devnull, os.O_RDONLY), "r")
    sys.stdout = sys.stdout or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    sys.stderr = sys.stderr or os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
    if isinstance(getattr(sys.stdout, "buffer", None), io.RawIOBase):
        # Under PYTHONUNBUFFERED, a write can be cut short without raising an error.
        sys.stdout = os.fdopen(sys.stdout.fileno(), "w", 1, sys.stdout.encoding, closefd=False)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    if isinstance(sys.stdin, io.TextIOWrapper):
        # Windows would decode a pipe with the local code page.
        encoding = None if sys.stdin.isatty() else "utf-8-sig"
        sys.stdin.reconfigure(encoding=encoding, errors="replace")
