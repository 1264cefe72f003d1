"""Reads games. The content decides the format."""

import warnings
from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from haggis_replay.errors import HaggisError, LogError, UnreadableLogWarning
from haggis_replay.logs import jsontext, scanning
from haggis_replay.logs.bga import envelope
from haggis_replay.logs.bga.events import to_log
from haggis_replay.logs.clean import read_clean
from haggis_replay.logs.origin import Malformed, Origin, Remark, place, round_and_move
from haggis_replay.logs.pieces import Piece, pieces
from haggis_replay.logs.records import Game
from haggis_replay.logs.sources.paths import Paths
from haggis_replay.logs.strict import departures
from haggis_replay.logs.typed import read_typed


class Unreadable(NamedTuple):
    source: str
    number: int
    reason: str
    round: int | None = None
    move: int | None = None
    line: int | None = None

    def __str__(self) -> str:
        number = self.number if self.number > 1 else None
        return f"{place(self.source, number, self.round, self.move, self.line)}: {self.reason}"


def read(path: Paths, *, game: int | None = None) -> Game:
    """Read one game. Where the path holds several, `game` says which, counting from 1."""
    if game is not None and game < 1:
        raise HaggisError(f"games count from 1, so there is no game {game}")
    found = pieces(path)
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


def read_all(paths: Paths) -> Iterator[Game]:
    """Read every game of some files, folders or archives, one at a time.

    Each game that cannot be read gives a warning. If none can be, that is a `LogError`.
    """
    first_failure, any_read = None, False
    for result in map(read_piece, pieces(paths)):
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
    if piece.problem:
        return Unreadable(piece.source, piece.number, piece.problem, line=piece.line)
    origin = Origin(piece.source, piece.number, piece.line, piece.data)
    try:
        game = read_clean(piece.data)
        if game is None:
            game, origin = _read_carefully(piece, origin)
    except Malformed as error:
        line = origin.line_of(error.path) if error.path else None
        if error.line is not None or (line is None and piece.line != 1):
            line = (piece.line or 1) + (error.line or 0)
        return Unreadable(*piece[:2], error.reason, *round_and_move(error.path), line)
    if strict:
        origin.remarks += [Remark("not_clean", *found) for found in departures(piece, game)]
    game.origin = origin
    return game


def _read_carefully(piece: Piece, origin: Origin) -> tuple[Game, Origin]:
    start = scanning.content_start(piece.data)
    first = piece.data[start : start + 1]
    if not first:
        raise Malformed("the file is empty")
    if b"\0" in piece.data[:1000]:
        raise Malformed("this is not a text file, so it is no log")
    document = envelope.from_page(piece.data) if first == b"<" else jsontext.parse(piece.data)
    if document == []:
        raise Malformed("the list holds no games")
    if first == b"<" or envelope.is_bga(document):
        document, origin = to_log(document), Origin(piece.source, piece.number)
    game, origin.remarks = read_typed(document)
    return game, origin
