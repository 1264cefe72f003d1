"""What commands say beside their results."""

import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from haggis_replay.batch.progress import bars_hidden
from haggis_replay.errors import Note
from haggis_replay.views.text import clean


def note(text: object) -> None:
    with bars_hidden():
        print(clean(text), file=sys.stderr)


def save_page(page: str, path: str | os.PathLike[str]) -> None:
    from haggis_replay.logs.outputs import replacing

    with replacing(path) as file:
        file.write(page.encode())
    if os.fspath(path) != "-":
        note(f"Wrote {path}")


@contextmanager
def warnings_as_notes() -> Iterator[None]:
    """Print each of the library's notes once, however often a log is read."""
    say_once = cache(note)
    with warnings.catch_warnings(action="always", category=Note):
        warnings.showwarning = lambda message, *_, **__: say_once(str(message))
        yield
