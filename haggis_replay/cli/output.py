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
