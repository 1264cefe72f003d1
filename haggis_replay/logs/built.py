"""Games that a program built or changed, held to the same standard as those read from files."""

import datetime
import json
from collections.abc import Iterator, Mapping
from copy import copy
from typing import Any

import msgspec
from msgspec.structs import replace

from haggis_replay.errors import HaggisError, LogError, brief
from haggis_replay.logs import limits
from haggis_replay.logs.documents import to_document
from haggis_replay.logs.formats.json_log.clean import read_clean
from haggis_replay.logs.jsontext import parser
from haggis_replay.logs.notation import CARD_RANKS
from haggis_replay.logs.origin import FieldPath, Malformed, Origin, place, round_and_move
from haggis_replay.logs.records import Game, Move, Round
from haggis_replay.logs.typed import read_typed

_encode = msgspec.json.Encoder(enc_hook=lambda unknown: None).encode


def checked(game: Game) -> Game:
    """The game, or a copy in the clean form; a `HaggisError` if any part of it is malformed.

    This is for a `Game` that a caller hands in. One straight from a reader needs no check.
    """
    # Tags are the caller's own, and need to be plain data only in a file.
    has_tags = isinstance(game, Game) and isinstance(game.tags, dict)
    untagged = replace(game, tags={}) if has_tags else game
    tidy = cleaned(untagged)
    if tidy is untagged:
        return game
    for path, cards in _card_fields(game):
        if not isinstance(cards, str) or not CARD_RANKS.keys() >= set(cards.split()):
            reason = f'{brief(cards)} is not in the clean form, which is text like "7r 10b J"'
            raise _error(Malformed(f"{reason}; Game.from_dict reads other forms", path))
    return replace(tidy, tags=game.tags) if has_tags else tidy


def cleaned(game: Game) -> Game:
    """Like `checked`, but cards may be in any of the forms that people type."""
    if not isinstance(game, Game):
        raise HaggisError(f"expected a Game, not {brief(game)}")
    if isinstance(game.origin, Origin) and _reads_back(game):
        return game
    try:
        _check_classes(game)
        tidy = from_document(to_document(game))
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


def _reads_back(game: Game) -> bool:
    try:
        return read_clean(_encode(game).replace(b',"origin":null}', b"}")) == game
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


def _card_fields(game: Game) -> Iterator[tuple[FieldPath, object]]:
    for index, round_ in enumerate(game.rounds):
        for cards in filter(None, [*(round_.hands or {}).values(), round_.haggis]):
            yield ("rounds", index), cards
        for number, move in enumerate(round_.moves or ()):
            if move.play:
                yield ("rounds", index, "moves", number), move.play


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
