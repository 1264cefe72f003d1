"""Where the games of some tables came from, so that one can be opened again."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from haggis_replay.errors import HaggisError
from haggis_replay.logs.reader import read
from haggis_replay.logs.records import Game
from haggis_replay.logs.sources.paths import STDIN

LOGS_CHANGED = "the logs have changed since they were loaded: load them again"


@dataclass(frozen=True)
class Provenance:
    home: Path
    """The folder from which relative sources were read."""
    overrides: Mapping[str, str | int]
    """The `rules` and `target` that replaced the logs' own."""
    in_memory: Sequence[Game] = ()

    def path(self, source: str) -> str:
        """A path to a source that works from the current folder."""
        if source == STDIN or self.home == Path.cwd():
            return source
        moved = self.home / source
        return (
            os.path.normpath(moved) if any(map(Path.is_file, [moved, *moved.parents])) else source
        )

    def game(self, number: int, source: str, index: int) -> Game:
        if self.in_memory:
            return self.in_memory[number - 1]
        if source == STDIN:
            raise HaggisError("a game that came from standard input cannot be opened again")
        return read(self.path(source), game=index)
