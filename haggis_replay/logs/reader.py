"""Reads games from paths, open files and text. The content decides the format."""

import io
import warnings
from collections import deque
from collections.abc import Iterator, Mapping
from itertools import islice
from os import PathLike
from typing import IO, NamedTuple, cast

from haggis_replay.errors import HaggisError, LogError, UnreadableLogWarning, brief
from haggis_replay.logs import formats
from haggis_replay.logs.formats import json_log
from haggis_replay.logs.options import DEFAULTS, ReadOptions
from haggis_replay.logs.origin import Malformed, Remark, place, round_and_move
from haggis_replay.logs.paths import Source, is_open_file
from haggis_replay.logs.pieces import Piece, pieces
from haggis_replay.logs.records import Game, checked


class Unreadable(NamedTuple):
    """A game that cannot be read: its place, and the reason."""

    source: str
    number: int
    reason: str
    round: int | None = None
    move: int | None = None
    line: int | None = None
    spot: str | None = None
    missing: bool = False
    """True if the path has no log at all, as opposed to a game that cannot be read."""

    def __str__(self) -> str:
        number = self.number if self.number > 1 else None
        where = place(self.source, number, self.round, self.move, self.line, self.spot)
        return f"{where}: {self.reason}"


class Contents(NamedTuple):
    """Everything that was found in some pasted text or an uploaded file."""

    games: list[Game]
    unreadable: list[Unreadable]
    notes: list[str]


def read(
    path: Source,
    *,
    game: int | None = None,
    encoding: str | None = None,
    running_totals: bool = False,
    dates: str | None = None,
    columns: Mapping[str, str] | None = None,
) -> Game:
    """Read one game from a JSON log, a Board Game Arena page or log, or a score sheet.

    Args:
        path: A path, or an open file in text or binary mode.
        game: Which game to read if there are several, counting from 1.
        encoding: The encoding of a file that is not Unicode. By default Windows-1252 is guessed.
        running_totals: True if a score sheet's figures are the totals so far.
        dates: "dmy" or "mdy": the order of day and month in dates such as 03/04/2026.
        columns: What a score sheet's headings mean, such as `{"Giro": "round"}`.

    Raises:
        LogError: The game cannot be read.

    Example:
        >>> hr.read("sample_logs/two_players.json").players
        ['North', 'East']
    """
    return read_game(path, ReadOptions(encoding, running_totals, dates, columns), game)


def read_all(
    paths: Source,
    *,
    encoding: str | None = None,
    running_totals: bool = False,
    dates: str | None = None,
    columns: Mapping[str, str] | None = None,
) -> Iterator[Game]:
    """Read every game, one at a time. Each game that cannot be read gives a warning.

    Args:
        paths: Files, folders, wildcards or archives; or one open file in text or binary mode.
        encoding: The encoding of files that are not Unicode. By default Windows-1252 is guessed.
        running_totals: True if a score sheet's figures are the totals so far.
        dates: "dmy" or "mdy": the order of day and month in dates such as 03/04/2026.
        columns: What a score sheet's headings mean, such as `{"Giro": "round"}`.

    Raises:
        LogError: No game can be read.

    Example:
        >>> [game.players for game in hr.read_all(["sample_logs/two_players.json"])]
        [['North', 'East']]
    """
    return read_games(paths, ReadOptions(encoding, running_totals, dates, columns))


def loads(
    text: str | bytes,
    *,
    game: int | None = None,
    encoding: str | None = None,
    running_totals: bool = False,
    dates: str | None = None,
    columns: Mapping[str, str] | None = None,
) -> Game:
    """Read one game from text: a JSON log, a Board Game Arena page or log, or a score sheet.

    Args:
        text: The text, or the bytes of a file.
        game: Which game to read if there are several, counting from 1.
        encoding: The encoding of bytes that are not Unicode. By default Windows-1252 is guessed.
        running_totals: True if a score sheet's figures are the totals so far.
        dates: "dmy" or "mdy": the order of day and month in dates such as 03/04/2026.
        columns: What a score sheet's headings mean, such as `{"Giro": "round"}`.

    Raises:
        LogError: The game cannot be read.
        HaggisError: There are several games, and `game` chooses none.

    Example:
        >>> hr.loads("Round,Ann,Bo\\n1,71,15").rounds[0].scores
        {'Ann': 71, 'Bo': 15}
    """
    return read_game(
        _in_memory(text, "<text>"), ReadOptions(encoding, running_totals, dates, columns), game
    )


def read_game(source: Source, options: ReadOptions, number: int | None = None) -> Game:
    """`read`, with its options in one object."""
    if number is not None and number < 1:
        raise HaggisError(f"games count from 1, so there is no game {number}")
    found = pieces(source, options)
    last = deque(enumerate(islice(found, number or 1), 1), maxlen=1)
    if not last:
        raise HaggisError("no path was given")
    count, piece = last[0]
    name = getattr(source, "name", "<file>") if is_open_file(source) else source
    if count < (number or 1) and not piece.problem:
        raise HaggisError(f"{name}: there is no game {number}; the last is game {count}")
    if number is None and next(found, None):
        raise HaggisError(f"{name} holds several games: choose one with game=N, or use read_all")
    result = read_piece(piece)
    if isinstance(result, Unreadable):
        raise LogError(str(result))
    return result


def read_games(source: Source, options: ReadOptions) -> Iterator[Game]:
    """`read_all`, with its options in one object."""
    first_failure, any_read = None, False
    for result in map(read_piece, pieces(source, options)):
        if isinstance(result, Unreadable):
            first_failure = first_failure or result
            warnings.warn(f"unreadable: {result}", UnreadableLogWarning, stacklevel=2)
        else:
            any_read = True
            yield result
    if first_failure and not any_read:
        raise LogError(str(first_failure))


def read_contents(data: str | bytes, name: str, options: ReadOptions = DEFAULTS) -> Contents:
    """Every game in some text or bytes, with failures and notes as data. It never warns.

    `name` is shown in messages, and its suffix helps to recognise the format. It is never opened.
    """
    contents = Contents([], [], [])
    for result in map(read_piece, pieces(_in_memory(data, name), options, contents.notes.append)):
        if isinstance(result, Unreadable):
            contents.unreadable.append(result)
        else:
            contents.games.append(result)
    return contents


def game_from(given: Game | Source, options: ReadOptions = DEFAULTS) -> Game:
    """The game that a caller gave: a `Game`, which is checked, or a file, which is read."""
    if isinstance(given, str | PathLike) or is_open_file(given):
        return read_game(cast(Source, given), options)
    return checked(cast(Game, given))


def read_piece(piece: Piece, *, strict: bool = False) -> Game | Unreadable:
    """Parse a piece. With `strict`, a game that is not in the clean form gets remarks."""
    source, number, part = piece[:3]
    if part.problem:
        return Unreadable(source, number, part.problem, line=part.line, missing=piece.missing)
    format = formats.named(piece.format)
    try:
        game = format.read(part, piece.options)
    except Malformed as error:
        where = (*round_and_move(error.path), error.line, error.spot)
        return Unreadable(source, number, error.reason, *where)
    origin = game.origin
    origin.source, origin.index, origin.lost = source, number, part.lost
    if strict and piece.format == "json_log":
        origin.remarks += [Remark("not_clean", *found) for found in json_log.departures(part, game)]
    elif strict:
        message = f"this is {format.DESCRIPTION}, not haggis-log/1"
        origin.remarks.append(Remark("not_clean", message))
    return game


def _in_memory(data: str | bytes, name: str) -> IO[str] | IO[bytes]:
    if not isinstance(data, str | bytes | bytearray):
        raise HaggisError(f"expected the text of a log, not {brief(data)}: hr.read takes files")
    file = io.StringIO(data, newline="") if isinstance(data, str) else io.BytesIO(data)
    file.name = name
    return file
