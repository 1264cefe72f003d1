"""Cuts a file's lines into games, since people paste one page after another."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from haggis_replay.logs.formats import Part
from haggis_replay.logs.formats.bga_page import phrases
from haggis_replay.logs.formats.bga_page.lines import Line, packed

_MOST_LINES = 200_000
_OF_A_PAGE = re.compile(r"Game log|Choose your point of view:|\(.* pts?\)|.*\d:\d\d:\d\d.*")


@dataclass
class _Stretch:
    lines: list[Line] = field(default_factory=list)
    table: str | None = None
    headed: bool = False
    started: bool = False
    ended: bool = False

    def stops_at(self, table: str | None, move: int | None) -> bool:
        if table and not (self.headed or self.started):
            return self.table not in (None, table)
        return self.ended or bool(table) or (move == 1 and self.headed and self.started)

    def is_game(self) -> bool:
        """A title alone may be a link in a menu, and a heading alone may follow the end."""
        texts = (line.text for line in self.lines)
        if self.table:
            return self.started or any(map(_OF_A_PAGE.fullmatch, texts))
        return self.headed and (self.started or any(map(phrases.is_play, texts)))

    def part(self) -> Part:
        start = self.lines[0].number
        if len(self.lines) > _MOST_LINES:
            return Part(b"", start, f"more than the limit of {_MOST_LINES:,} lines for one game")
        return Part(packed(self.lines), start)


def parts(lines: Iterable[Line]) -> Iterator[Part]:
    doubtful: list[Part] = []
    any_game = False
    for stretch in _stretches(lines):
        if stretch.is_game():
            any_game = True
            yield stretch.part()
        elif not any_game and (stretch.started or not doubtful):
            doubtful.append(stretch.part())
    if not any_game:  # these are logs with no headings, or reading will say what they lack
        yield from doubtful


def _stretches(lines: Iterable[Line]) -> Iterator[_Stretch]:
    stretch = _Stretch()
    for line in lines:
        title, heading = phrases.TITLE.fullmatch(line.text), phrases.heading(line.text)
        is_name = stretch.lines and re.fullmatch(phrases.PLACE, stretch.lines[-1].text)
        table = title["table"] if title and not is_name else None
        if stretch.stops_at(table, int(heading[1]) if heading else None):
            yield stretch
            stretch = _Stretch()
        if len(stretch.lines) <= _MOST_LINES:
            stretch.lines.append(line)
        stretch.table = stretch.table or table
        stretch.headed |= bool(heading)
        stretch.started |= bool(phrases.ROUND_START.fullmatch(line.text))
        stretch.ended = (stretch.started or stretch.headed) and phrases.is_end(line.text)
    if stretch.lines:
        yield stretch
