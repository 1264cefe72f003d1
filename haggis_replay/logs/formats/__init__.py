"""The formats. Each is a module or package here that is a `Format`, with its name in `NAMES`."""

from collections.abc import Iterable
from functools import cache
from importlib import import_module
from typing import NamedTuple, Protocol, cast

from haggis_replay.logs.options import ReadOptions
from haggis_replay.logs.records import Game
from haggis_replay.logs.sources.files import LogFile
from haggis_replay.logs.sources.paths import Suffixes

NAMES = ("json_log", "bga_archive", "bga_page", "sheets")
"""In the order in which they are offered a file."""


class Part(NamedTuple):
    """One game of a file, not yet read. It may be sent to another process."""

    data: bytes
    line: int | None = None
    """Where in the file it starts."""
    problem: str | None = None
    """Why it cannot be read, if that is plain already."""
    oddity: str | None = None
    """How the file as a whole departs from the clean form."""
    lost: str | None = None
    """What the file holds that no record does."""


class Format(Protocol):
    """Both functions raise `Malformed` for what is theirs and cannot be read."""

    DESCRIPTION: str
    """Completes "this is ..."."""
    SUFFIXES: Suffixes

    def recognise(self, file: LogFile) -> Iterable[Part] | None:
        """The file's games, or None if it is of another format. A zip is offered whole first."""

    def read(self, part: Part, options: ReadOptions) -> Game:
        """The game, with the lines and spots of its `origin`. This is the work of a worker."""


@cache
def named(name: str) -> Format:
    return cast(Format, import_module(f"{__name__}.{name}"))
