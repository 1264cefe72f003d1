"""Makes the viewer's data small. A game's positions repeat most of their parts.

`static/game.js` unpacks it.
"""

from collections.abc import Hashable
from typing import Any


def pack(data: dict[str, Any]) -> list[Any]:
    """The data as rows, with one for each distinct dict. The last row is the whole.

    A dict's row is the number of the row that holds its keys, and then its values. Among those,
    a dict is `(its row's number,)` and a list is `(its items,)`.

    >>> pack({"hands": [{"held": 3}, {"held": 3}]})
    [('hands',), ('held',), (1, 3), (0, (((2,), (2,)),))]
    """
    rows: dict[Hashable, int] = {}
    packed_dicts: dict[int, tuple[int]] = {}

    def packed(values: Any) -> list[Hashable]:
        return [container(each) if type(each) in (dict, list) else each for each in values]

    def container(value: dict[str, Any] | list[Any]) -> Hashable:
        if isinstance(value, list):
            return (tuple(packed(value)),)
        if id(value) not in packed_dicts:
            row = (rows.setdefault(tuple(value), len(rows)), *packed(value.values()))
            packed_dicts[id(value)] = (rows.setdefault(row, len(rows)),)
        return packed_dicts[id(value)]

    container(data)
    return list(rows)
