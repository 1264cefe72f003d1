"""One pass over some logs, which makes the tables that were asked for."""

import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple, TypeAlias

import polars as pl

from haggis_replay.analysis.tables.metadata import is_pipe
from haggis_replay.analysis.tables.rows import ROWS, finding_rows
from haggis_replay.analysis.tables.schema import (
    LATER_COLUMNS,
    Row,
    frame_of,
    tag_columns,
    time_column,
)
from haggis_replay.audits.audit import Audit, examine
from haggis_replay.audits.batches import examine_piece
from haggis_replay.audits.duplicates import Duplicates
from haggis_replay.batch.selection import tag_text
from haggis_replay.batch.workers import Workers
from haggis_replay.logs.options import DEFAULTS, ReadOptions
from haggis_replay.logs.pieces import Piece
from haggis_replay.logs.records import Game
from haggis_replay.play.game import Overrides

Keeper: TypeAlias = Callable[[str, pl.DataFrame], pl.LazyFrame]
"""Puts away one part of a table, in memory or on disk."""
MOST_PIPED_GAMES_KEPT = 20


class Built(NamedTuple):
    frames: dict[str, pl.LazyFrame]
    tags: dict[str, str]
    """The column of `games` for each tag."""
    checksum: int
    accounts: dict[str, str]
    """The site's account of each name that has one, in the order met."""
    piped: dict[int, Game]
    """The first games of a source that cannot be read again, by their numbers."""


class _Chunk(NamedTuple):
    audits: list[Audit]
    frames: dict[str, pl.DataFrame]
    checksum: int
    accounts: dict[str, str]
    piped: dict[int, Game]


@dataclass(frozen=True)
class Logs:
    """Paths, or games that are already in memory, with the way to read them."""

    given: list[str] | list[Game]
    overrides: Overrides
    workers: Workers
    reading: ReadOptions = DEFAULTS
    rename: Callable[[str], str] = str
    """The aliases, which can show two records to be of one game."""

    @property
    def pipes(self) -> list[str]:
        """The paths that can be read only once."""
        return [path for path in self.given if isinstance(path, str) and is_pipe(path)]

    def build(self, names: Sequence[str], keep: Keeper = lambda _, part: part.lazy()) -> Built:
        parts: dict[str, list[pl.LazyFrame]] = {name: [frame_of(name, []).lazy()] for name in names}
        duplicates, findings, checksum, count = Duplicates(self.rename), list[Row](), 0, 0
        tags = defaultdict[str, dict[int, str | None]](dict)
        accounts, piped = dict[str, str](), dict[int, Game]()
        task = partial(_tabulate, self.overrides, tuple(names), self.pipes)
        for chunk in self._each_chunk(task):
            for name, part in chunk.frames.items():
                parts[name].append(keep(name, part.with_columns(pl.col("game") + count)))
            accounts |= chunk.accounts
            piped |= {count + number: game for number, game in chunk.piped.items()}
            for audit in chunk.audits:
                count = duplicates.note(audit)
                findings += finding_rows(count, audit)
                for tag, value in audit.tags.items():
                    tags[tag][count] = tag_text(value)
            checksum = hash((checksum, chunk.checksum))

        counted = ~pl.col("game").is_in(list(duplicates.superseded))
        frames = {name: pl.concat(parts[name]).filter(counted) for name in names}
        if "games" in frames:
            frames["games"] = _with_tags(frames["games"], tags)
        in_games = pl.when(counted & (pl.col("code") != "unreadable")).then("game")
        frames["findings"] = frame_of("findings", findings).lazy().with_columns(game=in_games)
        return Built(frames, tag_columns(tags), checksum, accounts, piped)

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
            examined, checksum = examine_piece(item, overrides), zlib.crc32(item.data, checksum)
        else:
            examined = examine(item, overrides)
        audit = examined if isinstance(examined, Audit) else examined.audit
        audits.append(replace(audit, _points=[], _written=[]))
        if isinstance(examined, Audit):
            continue
        for name in names:
            rows[name] += ROWS[name](number, examined)
        accounts |= examined.game.origin.accounts
        if audit.source in pipes and audit.index <= MOST_PIPED_GAMES_KEPT:
            piped[number] = examined.game
    frames = {name: frame_of(name, rows[name]) for name in names}
    return _Chunk(audits, frames, checksum, accounts, piped)


def _with_tags(games: pl.LazyFrame, tags: dict[str, dict[int, str | None]]) -> pl.LazyFrame:
    """Tags keep the places that they have always had, before the later columns."""
    columns = tag_columns(tags)
    values = [
        pl.col("game").replace_strict(tags[tag], default=None, return_dtype=pl.String).alias(column)
        for tag, column in columns.items()
    ]
    later = [time_column(columns) if name == "time" else name for name in LATER_COLUMNS["games"]]
    games = games.rename({"time": time_column(columns)})
    return games.select(pl.exclude(later), *values, *later)
