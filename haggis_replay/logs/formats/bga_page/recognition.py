"""Recognises a file as a game log page, and gives its lines: from text, HTML, or both."""

import re
from collections.abc import Iterable, Iterator

from haggis_replay.logs.files import LogFile
from haggis_replay.logs.formats.bga_page import phrases
from haggis_replay.logs.formats.bga_page.lines import Line, text_lines
from haggis_replay.logs.formats.bga_page.split import Signs
from haggis_replay.logs.origin import Malformed

_MIME = re.compile(
    r"\s*+(?:[\w-]++:.*+\n(?:[ \t].*+\n)*+){0,40}?content-type:\s*(?:multipart/|text/html)", re.I
)
_MARKUP = re.compile(r"\s*+(?:<[!?a-z]|Version:[0-9.]+\s+StartHTML:)", re.I)
_SITE_MARKUP = re.compile(r"reviewtitle|gamelogreview")
_TAG = re.compile(r"</?(?:!doctype|html|body|div|span|p|br|h[1-6])\b", re.I)
_LINES_WITHOUT_TAGS = re.compile(
    rf"(?:^|(?<=</html>))(?:(?!.*{_TAG.pattern}).*+(?:\n|\Z)){{6,}}+", re.I | re.M
)


def page_lines(file: LogFile) -> Iterable[Line] | None:
    """A file's lines, whether it is text, HTML or MHTML. None if it is not a game log page."""
    if _MIME.match(file.start):
        from haggis_replay.logs.formats.bga_page.saved_page import read_mhtml

        html = read_mhtml(file)
        found = _html_lines(html, file) or _pasted_lines(file)
    elif _MARKUP.match(file.start):
        found = list(_mixed_lines(file)) or _pasted_lines(file)
    else:
        has_html = _TAG.search(file.start) and _SITE_MARKUP.search(file.start)
        found = _pasted_lines(file)
        if has_html or (found and _TAG.search(file.text())):
            return list(_mixed_lines(file)) or found
        return found
    if found or file.optional:
        return found
    raise Malformed(phrases.NO_LOG)


def _pasted_lines(file: LogFile) -> Iterable[Line] | None:
    return text_lines(file.text()) if _is_page(text_lines(file.start), file) else None


def _mixed_lines(file: LogFile) -> Iterator[Line]:
    """The lines of a file of HTML, which may also hold pages that were pasted as text."""
    from haggis_replay.logs.formats.bga_page.saved_page import with_line_numbers

    text, done, number = file.text(), 0, 1
    for run in _LINES_WITHOUT_TAGS.finditer(text):
        if Signs.of(text_lines(run[0])).is_log():
            yield from _html_lines(with_line_numbers(text[done : run.start()], number), file)
            number += text.count("\n", done, run.start())
            yield from text_lines(run[0], number)
            done, number = run.end(), number + run[0].count("\n")
    yield from _html_lines(with_line_numbers(text[done:], number), file)


def _html_lines(html: str, file: LogFile) -> list[Line]:
    """The lines of the page in some HTML. Empty if it holds none."""
    from haggis_replay.logs.formats.bga_page.saved_page import html_lines

    if _SITE_MARKUP.search(html):
        found = html_lines(html)
        return found if not file.optional or "Haggis" in html or _is_page(found, file) else []
    if "new round" in html and _TAG.search(html):
        found = html_lines(html, all_text=True)
        return found if _is_page(found, file) else []
    return []


def _is_page(lines: Iterable[Line], file: LogFile) -> bool:
    """Whether lines have the title, or enough of a log, in English or in translation.

    A file that the user named needs fewer signs, so that they are told what it lacks.
    """
    signs, names_haggis = Signs(), False
    for line in lines:
        if (title := phrases.TITLE.fullmatch(line.text)) and title["game"] == "Haggis":
            return True
        signs.add(line.text)
        plays = signs.plays >= (phrases.FEWEST_PLAYS if file.optional else 1)
        if bool(signs.moves) + signs.has_round + plays > 1:
            return True
        names_haggis = names_haggis or "Haggis" in line.text
    return signs.has_foreign_headings() and (names_haggis or not file.optional)
