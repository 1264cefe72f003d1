"""A page as its reader sees it, however it was kept."""

import re
from collections.abc import Iterator

import msgspec

_LONGEST = 1000
"""No sentence comes near this length, and patterns stay quick below it."""
_QUOTED_HEADING = re.compile(r"^>[> ]*+Move [0-9]+ ?:", re.M)


class Line(msgspec.Struct, array_like=True, gc=False):
    number: int
    text: str
    colours: tuple[str | None, ...] = ()
    """On a saved page, the colour of each run of digits."""


def tidied(text: str) -> str:
    words = " ".join(text[: 100 * _LONGEST].replace("\ufeff", "").split())
    return words if len(words) <= _LONGEST else words[:_LONGEST] + "…"


def of_text(text: str) -> Iterator[Line]:
    if _QUOTED_HEADING.search(text):  # as in an e-mail or a forum
        text = re.sub(r"(?m)^>[> ]*", "", text)
    number, counted = 1, 0
    for found in re.finditer(r"\S.*", text):
        number += text.count("\n", counted, found.start())
        counted = found.end()
        if words := tidied(found[0]):
            yield Line(number, words)


def packed(lines: list[Line]) -> bytes:
    return msgspec.msgpack.encode(lines)


def unpacked(data: bytes) -> list[Line]:
    return msgspec.msgpack.decode(data, type=list[Line])
