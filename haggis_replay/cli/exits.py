"""Every exit code, and how findings, errors, signals and closed pipes map to them."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING, NoReturn

from typer import Abort, Exit

from haggis_replay.cli.output import note
from haggis_replay.errors import HaggisError, cause_of

if TYPE_CHECKING:
    from haggis_replay.audits.batches import Summary

OK = 0
MISTAKES = 1
"""A game has an illegal move or a wrong score, or `record` refused a piped line."""
FAILED = 2
"""Something could not be read, or the command could not do what was asked."""
_SIGNALLED = 128
"""Shells report a signal as this plus the signal's number."""
_CLOSED_PIPE = _SIGNALLED + 13  # SIGPIPE, which Windows does not define


def finish(*, unreadable: bool = False, mistakes: bool = False) -> NoReturn:
    """End a command that did its work, with the code for the worst thing that it found."""
    raise Exit(FAILED if unreadable else MISTAKES if mistakes else OK)


def finish_audit(summary: "Summary", *, strict: bool = False) -> NoReturn:
    """End a command that audited games. With `strict`, a warning counts as a mistake."""
    statuses = summary.statuses
    finish(
        unreadable=bool(summary.missing or statuses["unreadable"]),
        mistakes=bool(statuses["illegal"] or statuses["mismatch"] or (strict and summary.codes)),
    )


@contextmanager
def exit_codes() -> Iterator[None]:
    """Turn whatever interrupts a command into a message and an exit code."""
    streams = sys.stdout, sys.stderr
    try:
        try:
            with _signals_as_exits():
                yield
        finally:
            sys.stdout.flush()
    except HaggisError as error:
        _exit_with(FAILED, *error.lines)
    except KeyboardInterrupt:
        _exit_with(_SIGNALLED + signal.SIGINT)
    except BrokenPipeError:
        _exit_with(_CLOSED_PIPE)
    except SystemExit as stop:
        # Typer exits with 1 in both cases, which would be taken for a mistake in a game.
        if isinstance(stop.__context__, BrokenPipeError):
            sys.stdout, sys.stderr = streams  # Typer has wrapped them to hide a failed flush
            _exit_with(_CLOSED_PIPE)
        if isinstance(stop.__context__, Abort):
            _exit_with(FAILED)
        raise
    except BaseException as error:
        if cause := cause_of(error):
            problem = getattr(error, "filename", None) or "the output is incomplete"
            _exit_with(FAILED, f"{problem}: {cause}")
        sys.__excepthook__(type(error), error, error.__traceback__)
        _exit_with(FAILED)


@contextmanager
def _signals_as_exits() -> Iterator[None]:
    """Raise SystemExit on SIGTERM and SIGHUP, so that workers stop and temporary files go."""
    with ExitStack() as restore:
        for name in ("SIGTERM", "SIGHUP"):
            number = getattr(signal, name, None)  # Windows has no SIGHUP
            if number and signal.getsignal(number) != signal.SIG_IGN:  # nohup ignores SIGHUP
                restore.callback(signal.signal, number, signal.signal(number, _on_signal))
        yield


def _on_signal(number: int, _frame: object) -> NoReturn:
    # A closing terminal sends SIGHUP twice, and the second must not interrupt the clean-up.
    signal.signal(number, lambda *_: None)
    sys.exit(_SIGNALLED + number)


def _exit_with(code: int, *lines: str) -> NoReturn:
    with suppress(OSError):
        for line in lines:
            note(f"haggis: {line}")
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:  # otherwise Python flushes again at exit, complains, and returns 120
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
            stream.flush()
    sys.exit(code)
