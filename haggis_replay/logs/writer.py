"""Writes games in the clean form of `haggis-log/1`."""

import json
import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from msgspec.structs import replace

from haggis_replay.errors import HaggisError
from haggis_replay.logs import limits
from haggis_replay.logs.outputs import replacing
from haggis_replay.logs.records import Game, Round, to_document

_SPREAD_OVER_LINES = ("rounds", "moves", "hands")


def write(games: Game | Iterable[Game], path: str | os.PathLike[str]) -> int:
    """Write games to a log file, atomically, and return how many were written.

    Args:
        games: One game, or any number of them.
        path: A `.json` file, a `.jsonl` file (one game on each line, of any size), or "-" for
            standard output. An existing file is replaced.

    Example:
        >>> hr.write(hr.read("sample_logs/two_players.json"), tmp_path / "copy.json")
        1
    """
    name = os.fspath(path).lower()
    if name != "-" and not name.endswith((".json", ".jsonl")):
        raise HaggisError(f"{path}: a log's name ends in .json or .jsonl")
    documents = map(Game.to_dict, [games] if isinstance(games, Game) else games)
    as_lines = not name.endswith(".json")
    lines = ((_one_line(document) + "\n", True) for document in documents)
    count = size = 0
    with replacing(path) as file:
        for text, is_game in lines if as_lines else _document(documents):
            size += file.write(text.encode())
            count += is_game
            if not as_lines and size > limits.MAX_BYTES:
                raise HaggisError(f"{path} would be {limits.TOO_LARGE}")
        if not count:
            raise HaggisError(f"{path} was not written: there are no games to write")
    return count


class _Formatted(str):
    """Text that is already formatted, and that `_indented` leaves as it is."""


def round_text(round_: Round) -> str:
    """A round as it is written in a `.json` file."""
    return _Formatted(_indented(to_document(round_), "    "))


def game_text(game: Game, round_texts: Sequence[str]) -> str:
    """A game's `.json` file, given its rounds' texts, which a caller can keep between saves."""
    return _indented(to_document(replace(game, rounds=[])) | {"rounds": [*round_texts]}, "") + "\n"


def _document(documents: Iterator[dict[str, Any]]) -> Iterator[tuple[str, bool]]:
    """The text of a `.json` file in parts, each with whether it is a game."""
    first = list(islice(documents, 2))
    if len(first) == 1:
        yield _indented(first[0], "") + "\n", True
        return
    for index, document in enumerate(chain(first, documents)):
        yield ("," if index else "[") + "\n  " + _indented(document, "  "), True
    yield "\n]\n", False


def _one_line(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _indented(value: Any, margin: str, name: str = "") -> str:
    """JSON with a line for each move and each hand, so that a finding's line points at it."""
    if isinstance(value, _Formatted):
        return value
    inner = margin + "  "
    if isinstance(value, dict) and value:
        spread = (key for key in value if key in _SPREAD_OVER_LINES)
        texts = {key: _indented(value[key], inner, key) for key in spread}
        parts = [f"{_one_line(k)}: {texts.get(k) or _one_line(v)}" for k, v in value.items()]
    elif isinstance(value, list) and value:
        parts = [_indented(v, inner) if name == "rounds" else _one_line(v) for v in value]
    else:
        return _one_line(value)
    opening, closing = "{}" if isinstance(value, dict) else "[]"
    return f"{opening}\n{inner}" + f",\n{inner}".join(parts) + f"\n{margin}{closing}"
