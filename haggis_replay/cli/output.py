"""What commands say beside their results."""

import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from haggis_replay.errors import UnreadableLogWarning
from haggis_replay.views.text import clean


def note(text: object) -> None:
    print(clean(text), file=sys.stderr)


def save_page(page: str, path: str) -> None:
    from haggis_replay.logs.outputs import replacing

    with replacing(path) as file:
        file.write(page.encode())
    if path != "-":
        note(f"Wrote {path}")


@contextmanager
def warnings_as_notes() -> Iterator[None]:
    with warnings.catch_warnings():
        warnings.simplefilter("always", UnreadableLogWarning)
        warnings.showwarning = lambda message, *_, **__: note(message)
        yield
