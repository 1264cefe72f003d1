"""The `haggis` command. Each command loads what it needs only when it runs."""

import atexit
import gc
import sys
from importlib import import_module
from typing import Annotated

import typer

from haggis_replay import __version__
from haggis_replay.cli.commands import COMMANDS
from haggis_replay.cli.exits import exit_codes
from haggis_replay.cli.output import warnings_as_notes
from haggis_replay.cli.streams import prepare_streams


def _app(arguments: list[str]) -> typer.Typer:
    app = typer.Typer(
        callback=_haggis,
        rich_markup_mode=None,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    # Typer takes a while over each command's options, so it gets only the one that will run.
    for name in set(COMMANDS).intersection(arguments[:1]) or COMMANDS:
        app.command(name)(getattr(import_module(f"{__name__}.commands.{name}"), name))
    return app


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
    Example:
      haggis report sample_logs/league
    """


def main() -> None:
    atexit.register(gc.freeze)  # the last collection would be a tenth of a short command
    prepare_streams()
    arguments = sys.argv[1:]
    with exit_codes(), warnings_as_notes():
        # Left to fetch the arguments itself, Typer expands $, % and * in names on Windows.
        _app(arguments)(arguments, prog_name="haggis")
