"""Tells whether a file is such a page, and in which way it was kept."""

import re
from collections.abc import Iterable

from haggis_replay.logs.formats.bga_page import lines, phrases
from haggis_replay.logs.formats.bga_page.lines import Line
from haggis_replay.logs.origin import Malformed
from haggis_replay.logs.sources.files import LogFile

_MIME = re.compile(
    rb"\s*+(?:[\w-]++:.*+\n(?:[ \t].*+\n)*+){0,40}?content-type:\s*(?:multipart/|text/html)", re.I
)
_MARKUP = re.compile(rb"\s*+(?:<[!?a-z]|Version:[0-9.]+\s+StartHTML:)", re.I)
_SITE_MARKUP = re.compile(r"reviewtitle|gamelogreview")


def lines_of(file: LogFile) -> Iterable[Line] | None:
    is_mime = _MIME.match(file.head)
    if not (is_mime or _MARKUP.match(file.head)):
        return _of_text(file)
    from haggis_replay.logs.formats.bga_page import markup

    html = markup.of_mime(file) if is_mime else markup.of_file(file)
    if _SITE_MARKUP.search(html):
        found = markup.lines_of(html)
        if found and (not file.optional or "Haggis" in html or _is_page(found, file)):
            return found
    elif text := _of_text(file):
        return text
    elif "new round" in html and _is_page(found := markup.lines_of(html, everything=True), file):
        return found
    if file.optional:
        return None
    raise Malformed(phrases.NO_LOG)


def _of_text(file: LogFile) -> Iterable[Line] | None:
    head = file.head.decode(errors="replace").replace("\r", "\n")
    if _is_page(lines.of_text(head), file):
        return lines.of_text(file.text())
    return None


def _is_page(found: Iterable[Line], file: LogFile) -> bool:
    """It has the title, or the headings and a round's start, or is in translation.

    Less will do for a file that was named, whose user should be told what it lacks.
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
