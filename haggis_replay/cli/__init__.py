"""The `haggis` command. Each command loads what it needs only when it runs."""

import atexit
import gc
import io
import os
import signal
import sys
from importlib import import_module
from typing import Annotated

import typer

from haggis_replay import __version__
from haggis_replay.cli.commands import COMMANDS
from haggis_replay.cli.output import note, warnings_as_notes
from haggis_replay.errors import HaggisError

_EXIT_ERROR, _EXIT_INTERRUPTED, _EXIT_CLOSED_PIPE, _EXIT_TERMINATED = 2, 130, 141, 143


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
    # An orderly exit removes the drafts of any files being written.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(_EXIT_TERMINATED))
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace" if stream is sys.stdin else "backslashreplace")
    try:
        try:
            with warnings_as_notes():
                _app(sys.argv[1:])(prog_name="haggis")
        finally:
            sys.stdout.flush()
    except HaggisError as error:
        for line in error.lines:
            note(f"haggis: {line.replace('force=True', '--force')}")
        sys.exit(_EXIT_ERROR)
    except KeyboardInterrupt:
        sys.exit(_EXIT_INTERRUPTED)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            sys.exit(_EXIT_CLOSED_PIPE)
        note(f"haggis: {error}")
        sys.exit(_EXIT_ERROR)
