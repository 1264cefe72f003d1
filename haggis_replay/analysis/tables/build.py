"""Builds the tables from logs, in one pass that audits each game."""

import glob
import os
import warnings
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeAlias

import polars as pl

from haggis_replay.analysis.tables.metadata import LOGS_CHANGED, Metadata, is_pipe
from haggis_replay.analysis.tables.names import merged_names, similar_name_notes
from haggis_replay.analysis.tables.rows import ROWS, finding_rows
from haggis_replay.analysis.tables.schema import (
    LATER_COLUMNS,
    Row,
    frame_of,
    tag_columns,
    time_column,
)
from haggis_replay.analysis.tables.tables import Tables, with_names
from haggis_replay.audits.audit import Audit, AuditedGame, audit_game, without_scores
from haggis_replay.audits.batches import audit_piece
from haggis_replay.audits.duplicates import Duplicates
from haggis_replay.batch.selection import tag_text
from haggis_replay.batch.workers import Workers
from haggis_replay.errors import HaggisError, LogError, Note, UnreadableLogWarning
from haggis_replay.logs.options import DEFAULTS, ReadOptions
from haggis_replay.logs.origin import place
from haggis_replay.logs.pieces import Piece
from haggis_replay.logs.records import Game
from haggis_replay.play.game import Overrides
from haggis_replay.replays.links import flags

_Store: TypeAlias = Callable[[str, pl.DataFrame], pl.LazyFrame]
"""Stores one part of a table, in memory or on disk."""
_MOST_PIPED_GAMES_KEPT = 20
_MOST_FAILURES_NAMED = 20


class BuiltFrames(NamedTuple):
    """The result of one pass over some logs."""

    frames: dict[str, pl.LazyFrame]
    tags: dict[str, str]
    """The column of `games` that holds each tag."""
    checksum: int
    accounts: dict[str, str]
    """The Board Game Arena account of each name that has one, in order of appearance."""
    piped: dict[int, Game]
    """The first games of each source that cannot be read again, by game number."""
    only_game: AuditedGame | None
    """The game with its audit, if there is exactly one."""
    renamed: frozenset[str]
    """The names that an alias changes, even those found only in a copy that was left out."""


class _Chunk(NamedTuple):
    """One worker's results for a chunk of games, which it numbers from 1."""

    audits: list[Audit]
    frames: dict[str, pl.DataFrame]
    checksum: int
    accounts: dict[str, str]
    piped: dict[int, Game]
    only_game: AuditedGame | None


@dataclass(frozen=True)
class Logs:
    """Paths or games in memory, with the options for reading and auditing them."""

    given: list[str] | list[Game]
    overrides: Overrides
    workers: Workers
    reading: ReadOptions = DEFAULTS
    rename: Callable[[str], str] = str
    """Applies the aliases, which may reveal two records to be duplicates."""

    @property
    def pipes(self) -> list[str]:
        """The paths that can be read only once."""
        return [path for path in self.given if isinstance(path, str) and is_pipe(path)]

    def build(
        self, names: Sequence[str], store: _Store = lambda _, part: part.lazy()
    ) -> BuiltFrames:
        """The named tables and `findings`, without the games that are duplicates."""
        parts: dict[str, list[pl.LazyFrame]] = {name: [frame_of(name, []).lazy()] for name in names}
        duplicates, findings, checksum, count = Duplicates(self.rename), list[Row](), 0, 0
        tags = defaultdict[str, dict[int, str | None]](dict)
        accounts, piped, only_game = dict[str, str](), dict[int, Game](), None
        players = set[str]()
        task = partial(_tabulate, self.overrides, tuple(names), self.pipes)
        for chunk in self._each_chunk(task):
            for name, part in chunk.frames.items():
                parts[name].append(store(name, part.with_columns(pl.col("game") + count)))
            accounts |= chunk.accounts
            piped |= {count + number: game for number, game in chunk.piped.items()}
            for audit in chunk.audits:
                count = duplicates.add(audit)
                players.update(audit.players)
                findings += finding_rows(count, audit)
                for tag, value in audit.tags.items():
                    tags[tag][count] = tag_text(value)
            checksum = hash((checksum, chunk.checksum))
            only_game = chunk.only_game if count == 1 else None

        counted = ~pl.col("game").is_in(list(duplicates.superseded))
        frames = {name: pl.concat(parts[name]).filter(counted) for name in names}
        if "games" in frames:
            frames["games"] = _with_tags(frames["games"], tags)
        in_games = pl.when(counted & (pl.col("code") != "unreadable")).then("game")
        frames["findings"] = frame_of("findings", findings).lazy().with_columns(game=in_games)
        renamed = frozenset(player for player in players if self.rename(player) != player)
        return BuiltFrames(frames, tag_columns(tags), checksum, accounts, piped, only_game, renamed)

    def _each_chunk(self, task: Callable[[Sequence[Piece | Game]], _Chunk]) -> Iterator[_Chunk]:
        if games := [game for game in self.given if isinstance(game, Game)]:
            return self.workers.over_games(task, games)
        return self.workers.over_logs(task, map(str, self.given), self.reading)


def _tabulate(
    overrides: Overrides, names: Sequence[str], pipes: list[str], chunk: Sequence[Piece | Game]
) -> _Chunk:
    rows: dict[str, list[Row]] = {name: [] for name in names}
    audits, checksum, accounts, piped = [], 0, dict[str, str](), {}
    for number, item in enumerate(chunk, 1):
        if isinstance(item, Piece):
            audited, checksum = audit_piece(item, overrides), zlib.crc32(item.data, checksum)
        else:
            audited = audit_game(item, overrides)
        audit = audited if isinstance(audited, Audit) else audited.audit
        audits.append(without_scores(audit))
        if isinstance(audited, Audit):
            continue
        for name in names:
            rows[name] += ROWS[name](number, audited)
        accounts |= audited.game.origin.accounts
        if audit.source in pipes and audit.index <= _MOST_PIPED_GAMES_KEPT:
            piped[number] = audited.game
    frames = {name: frame_of(name, rows[name]) for name in names}
    only_game = audited if len(chunk) == 1 and isinstance(audited, AuditedGame) else None
    return _Chunk(audits, frames, checksum, accounts, piped, only_game)


def _with_tags(games: pl.LazyFrame, tags: dict[str, dict[int, str | None]]) -> pl.LazyFrame:
    """`games` with a column for each tag, placed before the columns added in later releases."""
    columns = tag_columns(tags)
    values = [
        pl.col("game").replace_strict(tags[tag], default=None, return_dtype=pl.String).alias(column)
        for tag, column in columns.items()
    ]
    later = [time_column(columns) if name == "time" else name for name in LATER_COLUMNS["games"]]
    games = games.rename({"time": time_column(columns)})
    return games.select(pl.exclude(later), *values, *later)


def tables_of(logs: Logs, built: BuiltFrames) -> Tables:
    """The `Tables` of the frames that were built from these logs."""
    home = Path.cwd()
    games = {number: game for number, game in enumerate(logs.given, 1) if isinstance(game, Game)}
    # By the next pass, the caller's executor may be shut down and the current folder changed.
    again = replace(
        logs,
        given=list(games.values()) or [_absolute(str(path), home) for path in logs.given],
        workers=Workers(progress=logs.workers.progress) if logs.workers.executor else logs.workers,
    )
    metadata = Metadata(
        built.tags, home, logs.overrides, logs.reading, games or built.piped, built.only_game
    )
    metadata = replace(metadata, flags=tuple(flags(metadata.options)), aliased=built.renamed)
    return merge_spellings(Tables(_LazyTables(again, built), metadata), logs, built.accounts)


@dataclass(frozen=True)
class _LazyTables:
    """Returns each table, and reads the logs again for one that is not yet built."""

    logs: Logs
    built: BuiltFrames

    def __call__(self, table: str) -> pl.LazyFrame:
        frames = self.built.frames
        if table not in frames:
            again = self.logs.build(["hands"] if table == "hands" else ["tricks", "moves"])
            if again.checksum != self.built.checksum:
                raise HaggisError(LOGS_CHANGED)
            frames.update(again.frames | frames)
        return frames[table]


def _absolute(given: str, home: Path) -> str:
    """The path or pattern, made to mean the same from any current folder."""
    if not given:  # as a Path, it would mean the whole folder
        return given
    path = str(expand_user(given))
    is_pattern = not os.path.lexists(path) and glob.glob(path, recursive=True)  # noqa: PTH207
    return str(Path(glob.escape(str(home)) if is_pattern else home, path))


def expand_user(path: str) -> Path:
    """The path with a leading `~` expanded."""
    return Path(os.path.expanduser(path))  # noqa: PTH111 (pathlib raises for an unknown ~user)


def merge_spellings(tables: Tables, logs: Logs, accounts: dict[str, str]) -> Tables:
    """The tables with one spelling of each player's name. Warns of names that are similar."""
    for note in similar_name_notes(tables.results, logs.rename, accounts):
        warnings.warn(note, Note, stacklevel=5)
    return with_names(tables, merged_names(tables.results))


def check_readable(tables: Tables) -> None:
    """Warn of each record that could not be read, or raise `LogError` if none could."""
    failures = tables.findings.filter(code="unreadable")
    named = failures.head(_MOST_FAILURES_NAMED).select(
        "source", "index", "round", "move", "line", "spot", "message"
    )
    lines = [
        f"{place(source, None if index == 1 else index, *where)}{message.removeprefix(source)}"
        for source, index, *where, message in named.iter_rows()
    ]
    if failures.height > len(lines):
        lines.append(f"and {failures.height - len(lines):,} more, which haggis audit lists")
    if lines and tables.games.is_empty():
        raise LogError(*(f"unreadable: {line}" for line in lines))
    for line in lines:
        warnings.warn(f"unreadable: {line}", UnreadableLogWarning, stacklevel=3)
