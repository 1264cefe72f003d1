"""Games that a program built or changed, checked before they are used or written."""

import datetime
import json
from collections.abc import Mapping
from copy import copy
from typing import Any

import msgspec
from msgspec.structs import replace

from haggis_replay.errors import HaggisError, LogError, brief
from haggis_replay.logs import limits
from haggis_replay.logs.documents import to_document
from haggis_replay.logs.formats.json_log.clean import read_clean
from haggis_replay.logs.jsontext import parser
from haggis_replay.logs.origin import FieldPath, Malformed, Origin, place, round_and_move
from haggis_replay.logs.records import Game, Move, Round
from haggis_replay.logs.typed import read_typed
from haggis_replay.logs.usable import usable

_encode = msgspec.json.Encoder(enc_hook=lambda unknown: None).encode


def checked(game: Game) -> Game:
    """The game, or a copy that the rules can run; a `HaggisError` if there can be none.

    This is for a `Game` that a caller hands in. One straight from a reader needs no check.
    """
    try:
        return game if _is_clean(game) else usable(game)
    except Malformed as error:
        raise _error(error) from None


def cleaned(game: Game) -> Game:
    """The game as a file would hold it. Its cards may be in any of the forms that people type."""
    if _is_clean(game):
        return game
    try:
        _check_classes(game)
        rounds = [r if r.moves or r.scores else replace(r, moves=[]) for r in game.rounds]
        tidy = from_document(to_document(replace(game, rounds=rounds)))
    except Malformed as error:
        raise _error(error) from None
    except RecursionError:
        raise LogError(limits.TOO_DEEP) from None
    if isinstance(game.origin, Origin):
        remarks, tidy.origin = game.origin.remarks or tidy.origin.remarks, copy(game.origin)
        tidy.origin.remarks = remarks
    return tidy


def from_document(document: Mapping[str, Any]) -> Game:
    try:
        text = json.dumps(document, default=_as_json)
    except (TypeError, ValueError, RecursionError) as error:
        raise LogError(f"a log cannot hold this game: {error}") from None
    try:
        game, remarks = read_typed(parser.parse(text.encode()))
    except Malformed as error:
        raise _error(error) from None
    game.origin.remarks = remarks
    return game


def _is_clean(game: Game) -> bool:
    if not isinstance(game, Game):
        raise HaggisError(f"expected a Game, not {brief(game)}")
    try:
        text = _encode(game).replace(b',"origin":null}', b"}")
        return isinstance(game.origin, Origin) and read_clean(text) == game
    except (Malformed, TypeError, ValueError, OverflowError, RecursionError):
        return False


def _check_classes(game: Game) -> None:
    for index, round_ in enumerate(_items(game.rounds, Round, ("rounds",))):
        _items(round_.moves or [], Move, ("rounds", index, "moves"))


def _items(items: Any, kind: type, path: FieldPath) -> Any:
    if not isinstance(items, list | tuple):
        raise Malformed(f'"{path[-1]}" is a list, not {brief(items)}', path)
    for index, item in enumerate(items):
        if not isinstance(item, kind):
            raise Malformed(f"expected a {kind.__name__}, not {brief(item)}", (*path, index))
    return items


def _as_json(value: Any) -> Any:
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, datetime.date | datetime.time):
        return value.isoformat()
    if hasattr(value, "tolist"):  # NumPy's numbers and arrays
        return value.tolist()
    raise TypeError(f"{brief(value)} is not text, a number, a list or a dict")


def _error(error: Malformed) -> LogError:
    where = place("", None, *round_and_move(error.path))
    return LogError(f"{where}: {error.reason}" if where else error.reason)
