"""The lines of a page, as a person sees them."""

import re
from collections.abc import Iterator

import msgspec

_MAX_LENGTH = 1000
"""Longer lines are cut, to keep patterns quick. No sentence comes near this length."""
_QUOTED_HEADING = re.compile(r"^>[> ]*+Move [0-9]+ ?:", re.M)


class Line(msgspec.Struct, array_like=True, gc=False):
    number: int
    """Its line in the file, counting from 1."""
    text: str
    colours: tuple[str | None, ...] = ()
    """On a saved page, the colour of each run of digits."""


def tidy(text: str) -> str:
    """A line with single spaces between its words, cut to the longest allowed."""
    words = " ".join(text[: 100 * _MAX_LENGTH].replace("\ufeff", "").split())
    return words if len(words) <= _MAX_LENGTH else words[:_MAX_LENGTH] + "…"


def text_lines(text: str) -> Iterator[Line]:
    """The lines of pasted text that are not empty, without the `>` that quotes them."""
    if _QUOTED_HEADING.search(text):  # as in an e-mail or a forum
        text = re.sub(r"(?m)^>[> ]*", "", text)
    number, counted = 1, 0
    for found in re.finditer(r"\S.*", text):
        number += text.count("\n", counted, found.start())
        counted = found.end()
        if words := tidy(found[0]):
            yield Line(number, words)
