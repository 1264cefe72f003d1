"""What is known about a set of tables besides their rows: sources, options and filters."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from haggis_replay.audits.audit import AuditedGame
from haggis_replay.errors import HaggisError
from haggis_replay.logs.options import ReadOptions
from haggis_replay.logs.paths import STDIN
from haggis_replay.logs.reader import read_game
from haggis_replay.logs.records import Game
from haggis_replay.play.game import Overrides

LOGS_CHANGED = "the logs have changed since they were loaded: load them again"
_OPTION_WORDS = {
    "rules": "scored by the rules {}",
    "target": "scored to a target of {}",
    "encoding": "read as {}",
    "running_totals": "read as running totals",
    "dates": "dates read as {}",
    "columns": "headings read as {}",
}


@dataclass(frozen=True)
class Metadata:
    """Where some tables came from, and how they have been filtered since."""

    tags: Mapping[str, str]
    """The column of `games` that holds each tag."""
    home: Path
    """The folder that the sources' relative paths start from."""
    overrides: Overrides
    reading: ReadOptions
    in_memory: Mapping[int, Game] = field(default_factory=dict)
    """The games that have no file to read again, by game number."""
    only_game: AuditedGame | None = None
    """If just one game was loaded, that game, so that its replay needs no second audit."""
    notes: tuple[str, ...] = ()
    """The notes given while loading, such as a guessed encoding."""
    missing: tuple[str, ...] = ()
    """The tables and columns that an old export did not hold, and that cannot be derived."""
    focus: list[str] | None = None
    """The players whose rows the questions keep, or None for all players."""
    new_names: Mapping[str, str] = field(default_factory=dict)
    """The name used in the tables for each name in the logs, where they differ."""
    aliased: frozenset[str] = frozenset()
    """The names in the logs that have an alias. One that only a copy had is in no table."""
    filters: tuple[str, ...] = ()
    """A description of each filter that was applied."""
    flags: tuple[str, ...] = ()
    """The words with which a command would read and filter the same paths in the same way."""
    undated: int = 0
    """How many games the filters left out only because they have no date."""
    has_verdicts: bool = False
    """Whether the tables are an export that holds the coach's verdicts."""

    @property
    def options(self) -> dict[str, Any]:
        """The rules, target and reading options that were given, by keyword."""
        rules, target = self.overrides
        given = {"rules": rules and rules.name, "target": target, **self.reading._asdict()}
        return {key: value for key, value in given.items() if value}

    def describe(self) -> list[str]:
        """A phrase for each filter, option and renamed player."""
        return [
            *self.filters,
            *(_OPTION_WORDS[key].format(value) for key, value in self.options.items()),
            *(f"{old} counted as {new}" for old, new in self.new_names.items()),
        ]

    def path(self, source: str) -> str:
        """A path to the source that works from the current folder."""
        if source == STDIN or self.home == Path.cwd():
            return source
        moved = self.home / source
        return (
            os.path.normpath(moved) if any(map(Path.is_file, [moved, *moved.parents])) else source
        )

    def game(self, number: int, source: str, index: int) -> Game:
        """The record of a game, from memory or read again from its source."""
        if number in self.in_memory:
            return self.in_memory[number]
        if not source:
            raise HaggisError("this game was exported from memory, and has no log to open")
        if is_pipe(source):
            raise HaggisError("this game came from a pipe, and cannot be opened again")
        return read_game(self.path(source), self.reading, index)


def is_pipe(path: str) -> bool:
    """Whether the path can be read only once."""
    try:
        return path == STDIN or Path(path).is_fifo()
    except OSError:  # the reader reports what is wrong with the path
        return False
