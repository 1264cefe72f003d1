"""One pass over some logs, which makes the tables that were asked for."""

import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple, TypeAlias

import polars as pl

from haggis_replay.analysis.tables.columns import SCHEMAS, tag_columns
from haggis_replay.analysis.tables.rows import ROWS, Row, finding_rows
from haggis_replay.audits.batches import examine_piece
from haggis_replay.audits.duplicates import Duplicates
from haggis_replay.audits.examiner import examine
from haggis_replay.audits.result import Audit
from haggis_replay.batch.selection import tag_text
from haggis_replay.batch.workers import Workers
from haggis_replay.logs.pieces import Piece
from haggis_replay.logs.records import Game
from haggis_replay.play.overrides import Overrides

Keeper: TypeAlias = Callable[[str, pl.DataFrame], pl.LazyFrame]
"""Puts away one part of a table, in memory or on disk."""


class Built(NamedTuple):
    frames: dict[str, pl.LazyFrame]
    tags: dict[str, str]
    """The column of `games` for each tag."""
    checksum: int


class _Chunk(NamedTuple):
    audits: list[Audit]
    frames: dict[str, pl.DataFrame]
    checksum: int


@dataclass(frozen=True)
class Logs:
    """Paths, or games that are already in memory, with the way to read them."""

    given: list[str] | list[Game]
    overrides: Overrides
    workers: Workers

    def build(self, names: Sequence[str], keep: Keeper = lambda _, part: part.lazy()) -> Built:
        parts: dict[str, list[pl.LazyFrame]] = {name: [_frame(name, []).lazy()] for name in names}
        duplicates, findings, checksum, count = Duplicates(), list[Row](), 0, 0
        tags = defaultdict[str, dict[int, str | None]](dict)
        task = partial(_tabulate, self.overrides, tuple(names))
        for chunk in self._each_chunk(task):
            for name, part in chunk.frames.items():
                parts[name].append(keep(name, part.with_columns(pl.col("game") + count)))
            for audit in chunk.audits:
                count = duplicates.note(audit)
                findings += finding_rows(count, audit)
                for tag, value in audit.tags.items():
                    tags[tag][count] = tag_text(value)
            checksum = hash((checksum, chunk.checksum))

        counted = ~pl.col("game").is_in(list(duplicates.superseded))
        frames = {name: pl.concat(parts[name]).filter(counted) for name in names}
        columns = tag_columns(tags)
        if "games" in frames:
            frames["games"] = frames["games"].with_columns(
                pl.col("game")
                .replace_strict(tags[tag], default=None, return_dtype=pl.String)
                .alias(column)
                for tag, column in columns.items()
            )
        in_games = pl.when(counted & (pl.col("code") != "unreadable")).then("game")
        frames["findings"] = _frame("findings", findings).lazy().with_columns(game=in_games)
        return Built(frames, columns, checksum)

    def _each_chunk(self, task: Callable[[Sequence[Piece | Game]], _Chunk]) -> Iterator[_Chunk]:
        if games := [game for game in self.given if isinstance(game, Game)]:
            return self.workers.over_games(task, games)
        return self.workers.over_logs(task, map(str, self.given))


def _tabulate(overrides: Overrides, names: Sequence[str], chunk: Sequence[Piece | Game]) -> _Chunk:
    rows: dict[str, list[Row]] = {name: [] for name in names}
    audits, checksum = [], 0
    for number, item in enumerate(chunk, 1):
        if isinstance(item, Piece):
            examined, checksum = examine_piece(item, overrides), zlib.crc32(item.data, checksum)
        else:
            examined = examine(item, overrides)
        if not isinstance(examined, Audit):
            for name in names:
                rows[name] += ROWS[name](number, examined)
        audit = examined if isinstance(examined, Audit) else examined.audit
        audits.append(replace(audit, _points=[], _written=[]))
    return _Chunk(audits, {name: _frame(name, rows[name]) for name in names}, checksum)


def _frame(name: str, rows: list[Row]) -> pl.DataFrame:
    return pl.DataFrame(list(zip(*rows, strict=True)), schema=SCHEMAS[name], orient="col")
