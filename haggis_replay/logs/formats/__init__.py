"""The file formats. Each module or package here is a `Format`, and is listed in `NAMES`."""

from collections.abc import Iterable
from functools import cache
from importlib import import_module
from typing import NamedTuple, Protocol, cast

from haggis_replay.logs.files import LogFile
from haggis_replay.logs.options import ReadOptions
from haggis_replay.logs.paths import Suffixes
from haggis_replay.logs.records import Game

NAMES = ("json_log", "bga_archive", "bga_page", "sheets")
"""The formats, in the order in which they are tried on a file."""


class Part(NamedTuple):
    """One game of a file, in a form that its format can parse in another process."""

    data: bytes
    line: int | None = None
    """The line of the file on which it starts."""
    problem: str | None = None
    """Why it cannot be read, if that is already known."""
    unclean: str | None = None
    """How the file as a whole differs from the clean form, for `--strict`."""
    lost: str | None = None
    """What the file holds that a `Game` does not keep, such as "its comments"."""


class Format(Protocol):
    """What a format's module provides. Both functions raise `Malformed` for bad input."""

    DESCRIPTION: str
    """The format's name in a message, after "this is"."""
    SUFFIXES: Suffixes

    def recognise(self, file: LogFile) -> Iterable[Part] | None:
        """The file's games, or None if it is of another format. A zip is tried whole first."""

    def read(self, part: Part, options: ReadOptions) -> Game:
        """Parse one game, and record in its `origin` the line or cell of each value."""


@cache
def named(name: str) -> Format:
    """The format of this name, imported on first use."""
    return cast(Format, import_module(f"{__name__}.{name}"))
