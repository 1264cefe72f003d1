"""Suits from the colours that a saved page gives its cards."""

from collections.abc import Iterable
from functools import lru_cache

from haggis_replay.logs.origin import Malformed

_SITE = {(1, 87, 169): "b", (224, 158, 29): "y", (140, 132, 191): "g", (215, 51, 79): "r"}
_SUITS = (*_SITE.values(), "o")
_ROUNDING = 4
"""How far another spelling, such as whole percentages, may move one of a colour's three parts."""


@lru_cache(maxsize=1 << 10)
def colour_in(style: str) -> str | None:
    """An inline style's `color`: its suit if it is one of the site's, or else a name for it.

    >>> colour_in("background-color: red; COLOR: #0157A9"), colour_in("color: hsl(120 100% 50%)")
    ('b', 'rgb(0, 255, 0)')
    """
    from tinycss2 import parse_blocks_contents, serialize
    from tinycss2.color4 import Color, parse_color

    given = [
        (part.important, place, parse_color(serialize(part.value)))
        for place, part in enumerate(parse_blocks_contents(style[:10_000], True, True))
        if part.type == "declaration" and part.lower_name == "color"
    ]
    colour = max((each for each in given if isinstance(each[2], Color)), default=[None])[-1]
    if not isinstance(colour, Color):
        return None
    try:
        rgb = tuple(round(255 * (part or 0)) for part in colour.to("srgb").coordinates)
    except (NotImplementedError, ArithmeticError, ValueError):
        return f"{colour.space}{colour.coordinates}"
    for known, suit in _SITE.items():
        if all(abs(a - b) <= _ROUNDING for a, b in zip(rgb, known, strict=True)):
            return suit
    return f"rgb{rgb}"


def suits_by_colour(colours: Iterable[str | None]) -> dict[str | None, str]:
    """Other colours than the site's take the suits that are free, in order of appearance."""
    seen = [colour for colour in dict.fromkeys(colours) if colour]
    others = [colour for colour in seen if colour not in _SUITS]
    if len(seen) > len(_SUITS):
        raise Malformed(
            f"the cards have {len(seen)} colours, and Haggis has five suits: "
            "save the page again in the site's own colours, or copy its text"
        )
    if len(seen) == len(others) == 1:  # the colour of all the text
        return {}
    free = [suit for suit in _SUITS if suit not in seen]
    return {**{suit: suit for suit in _SUITS}, **dict(zip(others, free, strict=False))}
