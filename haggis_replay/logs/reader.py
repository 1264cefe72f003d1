"""Reads games. The content decides the format."""

import warnings
from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from haggis_replay.errors import HaggisError, LogError, UnreadableLogWarning
from haggis_replay.logs import formats
from haggis_replay.logs.options import ReadOptions
from haggis_replay.logs.origin import Malformed, Remark, place, round_and_move
from haggis_replay.logs.pieces import Piece, pieces
from haggis_replay.logs.records import Game
from haggis_replay.logs.sources.paths import Paths
from haggis_replay.logs.strict import departures


class Unreadable(NamedTuple):
    source: str
    number: int
    reason: str
    round: int | None = None
    move: int | None = None
    line: int | None = None
    spot: str | None = None
    missing: bool = False
    """The path leads to no log at all, so this is not even a bad game."""

    def __str__(self) -> str:
        number = self.number if self.number > 1 else None
        where = place(self.source, number, self.round, self.move, self.line, self.spot)
        return f"{where}: {self.reason}"


def read(
    path: Paths,
    *,
    game: int | None = None,
    encoding: str | None = None,
    running_totals: bool = False,
) -> Game:
    """Read one game. Where the path holds several, `game` says which, counting from 1.

    `encoding` is that of text which is not Unicode. With `running_totals`, a score sheet's
    figures are the totals so far.
    """
    if game is not None and game < 1:
        raise HaggisError(f"games count from 1, so there is no game {game}")
    found = pieces(path, ReadOptions(encoding, running_totals))
    last = deque(enumerate(islice(found, game or 1), 1), maxlen=1)
    if not last:
        raise HaggisError("no path was given")
    number, piece = last[0]
    if number < (game or 1) and not piece.problem:
        raise HaggisError(f"{path}: there is no game {game}; the last is game {number}")
    if game is None and next(found, None):
        raise HaggisError(f"{path} holds several games: choose one with game=N, or use read_all")
    result = read_piece(piece)
    if isinstance(result, Unreadable):
        raise LogError(str(result))
    return result


def read_all(
    paths: Paths, *, encoding: str | None = None, running_totals: bool = False
) -> Iterator[Game]:
    """Read every game of some files, folders or archives, one at a time.

    Each game that cannot be read gives a warning. If none can be, that is a `LogError`.
    """
    first_failure, any_read = None, False
    for result in map(read_piece, pieces(paths, ReadOptions(encoding, running_totals))):
        if isinstance(result, Unreadable):
            first_failure = first_failure or result
            warnings.warn(f"unreadable: {result}", UnreadableLogWarning, stacklevel=2)
        else:
            any_read = True
            yield result
    if first_failure and not any_read:
        raise LogError(str(first_failure))


def read_piece(piece: Piece, *, strict: bool = False) -> Game | Unreadable:
    """With `strict`, any form but the clean one gets a remark."""
    source, number, part = piece[:3]
    if part.problem:
        return Unreadable(source, number, part.problem, line=part.line, missing=piece.missing)
    try:
        game = formats.named(piece.format).read(part, piece.options)
    except Malformed as error:
        where = (*round_and_move(error.path), error.line, error.spot)
        return Unreadable(source, number, error.reason, *where)
    origin = game.origin
    origin.source, origin.index, origin.lost = source, number, part.lost
    if strict:
        origin.remarks += [Remark("not_clean", *found) for found in departures(piece, game)]
    return game
