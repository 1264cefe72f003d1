"""Where the games of some tables came from, so that one can be opened again."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from haggis_replay.errors import HaggisError
from haggis_replay.logs.options import ReadOptions
from haggis_replay.logs.reader import read
from haggis_replay.logs.records import Game
from haggis_replay.logs.sources.paths import STDIN

LOGS_CHANGED = "the logs have changed since they were loaded: load them again"


def is_pipe(path: str) -> bool:
    try:
        return path == STDIN or Path(path).is_fifo()
    except OSError:  # the reader says what is wrong with it
        return False


@dataclass(frozen=True)
class Provenance:
    home: Path
    """The folder from which relative sources were read."""
    overrides: Mapping[str, Any]
    """The `rules`, `target`, `encoding` and `running_totals` that were given."""
    in_memory: Mapping[int, Game] = field(default_factory=dict)
    """By their numbers."""
    notes: tuple[str, ...] = ()
    """What was said in loading, such as a guessed encoding or names that may be one player."""
    lacks: tuple[str, ...] = ()
    """The tables and columns that an old export did not hold, and that cannot be derived."""

    def path(self, source: str) -> str:
        """A path to a source that works from the current folder."""
        if source == STDIN or self.home == Path.cwd():
            return source
        moved = self.home / source
        return (
            os.path.normpath(moved) if any(map(Path.is_file, [moved, *moved.parents])) else source
        )

    def game(self, number: int, source: str, index: int) -> Game:
        if number in self.in_memory:
            return self.in_memory[number]
        if is_pipe(source):
            raise HaggisError("this game came from a pipe, and cannot be opened again")
        reading = {key: self.overrides[key] for key in ReadOptions._fields if key in self.overrides}
        return read(self.path(source), game=index, **reading)
