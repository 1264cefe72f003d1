"""Makes the standard streams behave the same on every system, however they were opened."""

import io
import os
import sys
from typing import Literal, TextIO


def prepare_streams() -> None:
    sys.stdin = sys.stdin or _stand_in(os.O_RDONLY, "r")
    sys.stdout = sys.stdout or _stand_in(os.O_RDONLY, "w")  # a result with nowhere to go fails
    sys.stderr = sys.stderr or _stand_in(os.O_WRONLY, "w")
    if isinstance(getattr(sys.stdout, "buffer", None), io.RawIOBase):
        # Under PYTHONUNBUFFERED a write may take only a part, and says nothing of the rest.
        sys.stdout = os.fdopen(sys.stdout.fileno(), "w", 1, sys.stdout.encoding, closefd=False)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    if isinstance(sys.stdin, io.TextIOWrapper):
        # Windows would read a pipe in the local code page.
        encoding = None if sys.stdin.isatty() else "utf-8-sig"
        sys.stdin.reconfigure(encoding=encoding, errors="replace")


def _stand_in(access: int, mode: Literal["r", "w"]) -> TextIO:
    """For a stream that was closed before the command began."""
    return os.fdopen(os.open(os.devnull, access), mode)
