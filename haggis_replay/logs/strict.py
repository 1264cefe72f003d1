"""Where a readable game departs from the clean form."""

import json
from collections.abc import Iterator
from itertools import islice
from typing import Any

from haggis_replay.errors import brief
from haggis_replay.logs import formats
from haggis_replay.logs.documents import to_document
from haggis_replay.logs.formats.bga_archive import is_bga
from haggis_replay.logs.notation import CARD_RANKS
from haggis_replay.logs.origin import FieldPath
from haggis_replay.logs.pieces import Piece
from haggis_replay.logs.records import Game

_MOST_SHOWN = 5


def departures(piece: Piece, game: Game) -> list[tuple[str, FieldPath]]:
    if piece.format != "json_log":
        return [(f"this is {formats.named(piece.format).DESCRIPTION}, not haggis-log/1", ())]
    try:
        typed = json.loads(piece.data.decode())
    except ValueError:
        return [("the file is not in the clean form: it is not plain JSON", ())]
    if is_bga(typed):
        return [("this is a Board Game Arena log, not haggis-log/1", ())]
    found = list(islice(_differences(typed, to_document(game), ()), _MOST_SHOWN))
    if piece.part.oddity:
        found.insert(0, (f"the file is not in the clean form: {piece.part.oddity}", ()))
    return found


def _differences(typed: Any, clean: Any, path: FieldPath) -> Iterator[tuple[str, FieldPath]]:
    if isinstance(typed, dict) and isinstance(clean, dict):
        for key, value in typed.items():
            if key in clean:
                yield from _differences(value, clean[key], (*path, key))
            elif value != {}:
                written = f"{json.dumps(key)}: {brief(value) if value else json.dumps(value)}"
                yield f"the clean form has no {written}", (*path, key.strip().lower())
    elif isinstance(typed, list) and isinstance(clean, list):
        for index, pair in enumerate(zip(typed, clean, strict=True)):
            yield from _differences(*pair, (*path, index))
    elif (type(typed), typed) != (type(clean), clean) and not _cards_by_rank(typed, path):
        yield f"the clean form of {brief(typed)} is {brief(clean)}", path


def _cards_by_rank(typed: Any, path: FieldPath) -> bool:
    """Cards of one rank may come in any order, and a hand may list its wilds."""
    if not isinstance(typed, str) or not (path[-1] in ("play", "haggis") or "hands" in path):
        return False
    names = typed.split(" ")
    ranks = [CARD_RANKS[name] for name in names if name in CARD_RANKS]
    return len(ranks) == len(names) and ranks == sorted(ranks)
