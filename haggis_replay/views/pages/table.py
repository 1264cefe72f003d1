"""A position as the plain data that the card table's script draws."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile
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
    """The names shortened for labels. Names that would be cut alike keep the part that differs.

    >>> short_names(("Ann", "Bartholomew of the Glens"))
    ('Ann', 'Bartholo…e Glens')
    >>> short_names(("Bartholomew I of the Glens", "Bartholomew V of the Glens"))
    ('…I of the Glens', '…V of the Glens')
    """
    labels = tuple(shorten(name, _LABEL_LENGTH) for name in names)
    alike = [name for name, label in zip(names, labels, strict=True) if labels.count(label) > 1]
    shared = len(list(takewhile(lambda letters: len(set(letters)) == 1, zip(*alike, strict=False))))
    labels = tuple(
        shorten(f"…{name[shared:]}", _LABEL_LENGTH) if name in alike else label
        for name, label in zip(names, labels, strict=True)
    )
    return labels if len(set(labels)) == len(names) else tuple(map(clean, names))
