"""The lines of a page, as a person sees them."""

import re
from collections.abc import Iterable, Iterator

import msgspec

from haggis_replay.logs.formats.bga_page.phrases import HEADING, HEADING_WITHOUT_TIME, ROUND_START
from haggis_replay.logs.formats.bga_page.timestamps import is_timestamp

_MAX_LENGTH = 1000
"""Longer lines are cut, to keep patterns quick. No sentence comes near this length."""
_QUOTED_HEADING = re.compile(r"^>[> ]*+(?:Move [0-9]+ ?:|.+ starts a new round)", re.M)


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


def text_lines(text: str, number: int = 1) -> Iterator[Line]:
    """The lines of pasted text that are not empty, without the `>` that quotes them.

    `number` is the line of the file on which the text starts.
    """
    if _QUOTED_HEADING.search(text):  # as in an e-mail or a forum
        text = re.sub(r"(?m)^>[> ]*", "", text)

    def each_line(number: int) -> Iterator[Line]:
        counted = 0
        for found in re.finditer(r"\S.*", text):
            number += text.count("\n", counted, found.start())
            counted = found.end()
            if words := tidy(found[0]):
                yield Line(number, words)

    return rejoined(each_line(number))


def rejoined(lines: Iterable[Line]) -> Iterator[Line]:
    """The lines with each heading and each round's start whole, since games are found by those.

    Some browsers copy a heading's time onto the next line, and an e-mail may wrap any line.
    Other sentences are joined later, once the players' names are known.
    """
    above: Line | None = None
    for line in lines:
        if above and _continues(above.text, line.text):
            above = Line(above.number, f"{above.text} {line.text}")
            continue
        if above:
            yield above
        above = line
    if above:
        yield above


def _continues(above: str, text: str) -> bool:
    if "starts a new round".endswith(text):
        return bool(ROUND_START.fullmatch(f"{above} {text}"))
    if text in ("AM", "PM"):
        return bool(HEADING.fullmatch(above))
    return bool(HEADING_WITHOUT_TIME.fullmatch(above)) and is_timestamp(text)
