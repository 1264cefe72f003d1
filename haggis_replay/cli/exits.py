"""How a command ends. It gives 0, 1 or 2 itself for what it found; all else is decided here."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import NoReturn

from typer import Abort

from haggis_replay.cli.output import note
from haggis_replay.errors import HaggisError, cause_of

_FAILED = 2
_SIGNALLED = 128
"""A shell's code for a signal is this plus the signal's number."""
_CLOSED_PIPE = _SIGNALLED + 13


@contextmanager
def exit_codes() -> Iterator[None]:
    try:
        try:
            with _signals_as_exits():
                yield
        finally:
            sys.stdout.flush()
    except HaggisError as error:
        _exit(_FAILED, *(line.replace("force=True", "--force") for line in error.lines))
    except KeyboardInterrupt:
        _exit(_SIGNALLED + signal.SIGINT)
    except BrokenPipeError:
        _exit(_CLOSED_PIPE)
    except SystemExit as stop:
        # Typer ends both with 1, which here says that a game is at fault.
        if isinstance(stop.__context__, BrokenPipeError):
            _exit(_CLOSED_PIPE)
        if isinstance(stop.__context__, Abort):
            _exit(_FAILED)
        raise
    except BaseException as error:
        if cause := cause_of(error):
            problem = getattr(error, "filename", None) or "the output is incomplete"
            _exit(_FAILED, f"{problem}: {cause}")
        sys.__excepthook__(type(error), error, error.__traceback__)
        _exit(_FAILED)


@contextmanager
def _signals_as_exits() -> Iterator[None]:
    """An orderly exit stops the workers, and removes the drafts of any files being written."""
    with ExitStack() as restore:
        for name in ("SIGTERM", "SIGHUP"):
            number = getattr(signal, name, None)  # Windows has no SIGHUP
            if number and signal.getsignal(number) != signal.SIG_IGN:  # as nohup leaves it
                restore.callback(signal.signal, number, signal.signal(number, _on_signal))
        yield


def _on_signal(number: int, _frame: object) -> NoReturn:
    # A closing terminal sends SIGHUP twice, and the second must not break off the cleaning up.
    signal.signal(number, lambda *_: None)
    sys.exit(_SIGNALLED + number)


def _exit(code: int, *lines: str) -> NoReturn:
    with suppress(OSError):
        for line in lines:
            note(f"haggis: {line}")
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:  # or Python tries again as it ends, complains, and exits with 120
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
            stream.flush()
    sys.exit(code)
