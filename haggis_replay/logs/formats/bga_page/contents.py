"""Tells whether a file is such a page, and in which way it was kept."""

import re
from collections.abc import Iterable

from haggis_replay.logs.formats.bga_page import lines, phrases
from haggis_replay.logs.formats.bga_page.lines import Line
from haggis_replay.logs.origin import Malformed
from haggis_replay.logs.sources.files import LogFile

_MIME = re.compile(rb"\s*+(?:[\w-]++:.*+\n(?:[ \t].*+\n)*+){0,40}?content-type:\s*multipart/", re.I)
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
        if found and (not file.optional or "Haggis" in html or is_page(found)):
            return found
    elif text := _of_text(file):
        return text
    elif "new round" in html and is_page(found := markup.lines_of(html, everything=True)):
        return found
    if file.optional:
        return None
    raise Malformed(phrases.NO_LOG)


def _of_text(file: LogFile) -> Iterable[Line] | None:
    if is_page(lines.of_text(file.head.decode(errors="replace").replace("\r", "\n"))):
        return lines.of_text(file.text())
    return None


def is_page(found: Iterable[Line]) -> bool:
    """It has the title; or the headings and a round's start; or is the same in translation."""
    headings: set[tuple[str, ...]] = set()
    starts = names_haggis = False
    for line in found:
        if (title := phrases.TITLE.fullmatch(line.text)) and title["game"] == "Haggis":
            return True
        if heading := phrases.ANY_HEADING.fullmatch(line.text):
            headings.add(heading.groups())
        if phrases.HEADING.fullmatch(line.text):
            headings.add(("English",))
        starts = starts or bool(phrases.ROUND_START.fullmatch(line.text))
        names_haggis = names_haggis or "Haggis" in line.text
        if starts and ("English",) in headings:
            return True
    return names_haggis and any((h[0], "2", h[-1]) in headings for h in headings if "1" in h)
