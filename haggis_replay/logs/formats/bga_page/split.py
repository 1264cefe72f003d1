"""Recognises a file as a game log page, and splits it into games: people paste several."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from msgspec import msgpack

from haggis_replay.logs.files import LogFile
from haggis_replay.logs.formats import Part
from haggis_replay.logs.formats.bga_page import phrases
from haggis_replay.logs.formats.bga_page.lines import Line, text_lines
from haggis_replay.logs.origin import Malformed

_MIME = re.compile(
    r"\s*+(?:[\w-]++:.*+\n(?:[ \t].*+\n)*+){0,40}?content-type:\s*(?:multipart/|text/html)", re.I
)
_MARKUP = re.compile(r"\s*+(?:<[!?a-z]|Version:[0-9.]+\s+StartHTML:)", re.I)
_SITE_MARKUP = re.compile(r"reviewtitle|gamelogreview")
_MAX_LINES = 200_000
_PAGE_LINE = re.compile(r"Game log|Choose your point of view:|\(.* pts?\)|.*\d:\d\d:\d\d.*")


def page_lines(file: LogFile) -> Iterable[Line] | None:
    """A file's lines, whether it is text, HTML or MHTML. None if it is not a game log page."""
    is_mime = _MIME.match(file.start)
    if not (is_mime or _MARKUP.match(file.start)):
        return _pasted_lines(file)
    from haggis_replay.logs.formats.bga_page import saved_page

    html = saved_page.read_mhtml(file) if is_mime else saved_page.read_html(file)
    if _SITE_MARKUP.search(html):
        found = saved_page.html_lines(html)
        if found and (not file.optional or "Haggis" in html or _is_page(found, file)):
            return found
    elif text := _pasted_lines(file):
        return text
    elif "new round" in html:
        found = saved_page.html_lines(html, all_text=True)
        if _is_page(found, file):
            return found
    if file.optional:
        return None
    raise Malformed(phrases.NO_LOG)


def _pasted_lines(file: LogFile) -> Iterable[Line] | None:
    return text_lines(file.text()) if _is_page(text_lines(file.start), file) else None


def _is_page(found: Iterable[Line], file: LogFile) -> bool:
    """Whether lines have the title, or a heading and a round's start, or headings in translation.

    A file that the user named needs fewer signs, so that they are told what it lacks.
    """
    signs: set[str] = set()
    foreign: set[tuple[str, ...]] = set()
    names_haggis = False
    for line in found:
        if (title := phrases.TITLE.fullmatch(line.text)) and title["game"] == "Haggis":
            return True
        if phrases.HEADING.fullmatch(line.text):
            signs.add("heading")
        elif heading := phrases.ANY_HEADING.fullmatch(line.text):
            foreign.add(heading.groups())
        elif phrases.ROUND_START.fullmatch(line.text):
            signs.add("start")
        elif not file.optional and phrases.is_play(line.text):
            signs.add("play")
        if len(signs) > 1:
            return True
        names_haggis = names_haggis or "Haggis" in line.text
    numbered = any((before, "2", after) in foreign for before, n, after in foreign if n == "1")
    return numbered and (names_haggis or not file.optional)


@dataclass
class _Section:
    """Neighbouring lines of a file that hold at most one game."""

    lines: list[Line] = field(default_factory=list)
    table: str | None = None
    has_heading: bool = False
    has_round: bool = False
    has_ended: bool = False

    def ends_before(self, table: str | None, move: int | None) -> bool:
        """Whether a new section starts at a line, given its title's table or its move number."""
        if table and not (self.has_heading or self.has_round):
            return self.table not in (None, table)
        return self.has_ended or bool(table) or (move == 1 and self.has_heading and self.has_round)

    def is_game(self) -> bool:
        """Whether this is more than a title in a menu, or a heading after the end of a game."""
        texts = (line.text for line in self.lines)
        if self.table:
            return self.has_round or any(map(_PAGE_LINE.fullmatch, texts))
        return self.has_heading and (self.has_round or any(map(phrases.is_play, texts)))

    def part(self) -> Part:
        start = self.lines[0].number
        if len(self.lines) > _MAX_LINES:
            return Part(b"", start, f"more than the limit of {_MAX_LINES:,} lines for one game")
        return Part(msgpack.encode(self.lines), start)


def split_games(lines: Iterable[Line]) -> Iterator[Part]:
    fallback: list[Part] = []
    any_game = False
    for section in _sections(lines):
        if section.is_game():
            any_game = True
            yield section.part()
        elif not any_game and (section.has_round or not fallback):
            fallback.append(section.part())
    if not any_game:  # these may be logs with no headings; if not, reading says what they lack
        yield from fallback


def _sections(lines: Iterable[Line]) -> Iterator[_Section]:
    section = _Section()
    for line in lines:
        title, heading = phrases.TITLE.fullmatch(line.text), phrases.heading(line.text)
        is_name = section.lines and re.fullmatch(phrases.PLACE, section.lines[-1].text)
        table = title["table"] if title and not is_name else None
        if section.ends_before(table, int(heading[1]) if heading else None):
            yield section
            section = _Section()
        if len(section.lines) <= _MAX_LINES:
            section.lines.append(line)
        section.table = section.table or table
        section.has_heading |= bool(heading)
        section.has_round |= bool(phrases.ROUND_START.fullmatch(line.text))
        section.has_ended = (section.has_round or section.has_heading) and phrases.is_end(line.text)
    if section.lines:
        yield section
