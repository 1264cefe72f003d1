"""What commands write besides their results: notes on standard error, and saved pages."""

import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from haggis_replay.errors import Note
from haggis_replay.views.text import clean


def note(text: object) -> None:
    """Print a line on standard error, clear of any progress bar."""
    from haggis_replay.batch.workers import clear_progress_bars

    clear_progress_bars()
    print(clean(text), file=sys.stderr)


def save_page(page: str, path: str | os.PathLike[str]) -> None:
    """Write an HTML page, and say where."""
    from haggis_replay.logs.outputs import replacing

    with replacing(path) as file:
        file.write(page.encode())
    if os.fspath(path) != "-":
        note(f"Wrote {path}")


@contextmanager
def warnings_as_notes() -> Iterator[None]:
    """Print the library's warnings as notes, each only once."""
    say_once = cache(note)
    with warnings.catch_warnings(action="always", category=Note):
        warnings.showwarning = lambda message, *_, **__: say_once(str(message))
        yield


@contextmanager
def compiling_noted() -> Iterator[None]:
    """In a terminal, say why the first use of compiled code is slow."""
    from numba.core import event

    say_once = cache(note)

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, _: object) -> None:
            if sys.stderr.isatty():
                say_once("Compiling the expert. This takes about 20 seconds, the first time only.")

        def on_end(self, _: object) -> None:
            pass

    with event.install_listener("numba:compile", Listener()):
        yield
