"""A position as the plain data that the card table's script draws."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from haggis_replay.play.position import Position
from haggis_replay.views.text import clean, shorten

_LABEL_LENGTH = 16


def position_data(position: Position) -> dict[str, Any]:
    """All that a position holds, with players given by their seats' indexes."""
    names = tuple(seat.player for seat in position.seats)
    index: dict[str | None, int] = {name: number for number, name in enumerate(names)}
    return {
        "round": position.round,
        "move": position.move,
        "turn": index.get(position.turn),
        "pov": index.get(position.pov),
        "seats": [
            {
                "name": clean(seat.player),
                "label": label,
                "cards": list(seat.cards),
                "hidden": seat.hidden,
                "wilds": list(seat.wilds),
                "total": seat.total,
                "captured": seat.captured,
                "bet": seat.bet,
                "place": seat.place,
            }
            for seat, label in zip(position.seats, short_names(names), strict=True)
        ],
        "trick": [
            {"seat": index[action.player], "cards": list(action.cards), "reading": action.reading}
            for action in position.trick or position.last_trick
        ],
        "trickOver": bool(position.last_trick),
        "haggis": list(position.haggis),
        "unseen": list(position.unseen),
    }


@lru_cache(maxsize=64)
def short_names(names: tuple[str, ...]) -> Sequence[str]:
    """The names shortened for labels, but never so far that two are the same.

    >>> short_names(("Ann", "Bartholomew of the Glens"))
    ('Ann', 'Bartholo…e Glens')
    """
    whole = tuple(map(clean, names))
    for length in range(_LABEL_LENGTH, max(map(len, whole))):
        labels = tuple(shorten(name, length) for name in whole)
        if len(set(labels)) == len(names):
            return labels
    return whole
