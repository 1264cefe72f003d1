"""A saved page's lines, with the colours of their cards."""

import binascii
import email
import re
from bisect import bisect
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import accumulate

from selectolax.lexbor import LexborHTMLParser, LexborNode

from haggis_replay.logs.formats.bga_page.colours import colour_in
from haggis_replay.logs.formats.bga_page.lines import Line, tidied
from haggis_replay.logs.formats.bga_page.phrases import RANK
from haggis_replay.logs.origin import Malformed
from haggis_replay.logs.sources.files import LogFile

_LINE = "data-haggis-line"
_BLOCK_TAG = re.compile(rb"<(?:div|p|h[1-6]|li|tr)(?=[\s>])", re.I)
_BLOCKS = {"br", "div", "p", "li", "tr", "h1", "h2", "h3", "h4", "h5", "h6"}
_UNSEEN = "script, style, template, .reflexiontimes_block"
_DIGITS = re.compile("[0-9]+")
_TAG = re.compile(
    r"<script\b.*?(?:</script|\Z)|<(?P<end>/?)(?P<name>[a-z][\w-]*+)(?:\s[^<>]*+)?(?<!/)>",
    re.I | re.S,
)
_NEED_NO_END = {"br", "hr", "img", "input", "link", "meta", "source", "wbr"}
_NEED_NO_END |= {"p", "li", "dd", "dt", "td", "th", "tr", "option"}
_DEEPEST = 2000


def of_file(file: LogFile) -> str:
    html = file.content()
    return file.utf8(_stamped(html, 1, list(map(len, html.splitlines(True))))).decode()


def of_mime(file: LogFile) -> str:
    """The page in a "single file", which holds its frames and pictures too."""
    content = file.content()
    try:
        parts = list(email.message_from_bytes(content).walk())
    except RecursionError:
        raise Malformed("the parts of this file are nested too deep: save it again") from None
    pages = [part for part in parts if part.get_content_subtype() == "html"]
    for page in pages:
        html = page.get_payload(decode=True)
        if isinstance(html, bytes) and (re.search(b"reviewtitle|new round", html) or not pages[1:]):
            break
    else:
        return ""
    stored, lengths = str(page.get_payload()).encode(errors="replace"), []
    if "quoted" in str(page["Content-Transfer-Encoding"]).lower():
        lengths = [len(binascii.a2b_qp(line)) for line in stored.splitlines(True)]
    elif html in content:
        stored, lengths = html, list(map(len, html.splitlines(True)))
    html = _stamped(html, content.count(b"\n", 0, max(content.find(stored), 0)) + 1, lengths)
    with suppress(LookupError, ValueError):
        return html.decode(page.get_content_charset() or "utf-8")
    return file.utf8(html).decode()


def _stamped(html: bytes, first_line: int, line_lengths: Sequence[int]) -> bytes:
    """The parser keeps no places, so each block is given its line as an attribute."""
    ends = list(accumulate(line_lengths))

    def stamp(tag: re.Match[bytes]) -> bytes:
        return b'%b %b="%d"' % (tag[0], _LINE.encode(), first_line + bisect(ends, tag.start()))

    return _BLOCK_TAG.sub(stamp, html)


def lines_of(html: str, *, everything: bool = False) -> list[Line]:
    """The title, the players and the log; or else all the text, where those are not marked."""
    _check_depth(html)
    page = LexborHTMLParser(html)
    for node in reversed(page.css(_UNSEEN)):
        node.decompose()
    if everything:
        return list(_shown(page.body)) if page.body else []
    headings = "#gamelogs .smalltext" if page.css_first("#gamelogs") else ".smalltext"
    found: list[Line] = []
    place = 0
    for node in page.css(f":is(#reviewtitle, .score-entry, {headings}, .gamelogreview)"):
        place = place + 1 if "score-entry" in (node.attributes.get("class") or "").split() else 0
        found += _ranking(node, place) if place else _shown(node)
    return found


def _check_depth(html: str) -> None:
    """The parser's time grows with the square of the nesting."""
    depth = 0
    for tag in _TAG.finditer(html):
        if tag["name"] and tag["name"].lower() not in _NEED_NO_END:
            depth = max(depth - 1, 0) if tag["end"] else depth + 1
        if depth > _DEEPEST:
            raise Malformed(f"the page is nested past the limit of {_DEEPEST:,} levels")


def _ranking(entry: LexborNode, place: int) -> list[Line]:
    """A player's entry, in the three lines that copying it gives."""
    name = entry.css_first(".playername")
    if name is None:
        return []
    player, after = tidied(name.text()), entry.text().rpartition(name.text() or " ")[2]
    points = re.search(r"\(\s*(-?[0-9]+)", after) or re.search(r"\((-?[0-9]+)\spt", entry.text())
    texts = f"{place}.", player, f"({points[1] if points else ''} pt)"
    return [Line(_line_of(entry, 1), text) for text in texts]


def _line_of(node: LexborNode, otherwise: int) -> int:
    stamp = node.attributes.get(_LINE) or ""
    return int(stamp) if _DIGITS.fullmatch(stamp) and len(stamp) < 10 else otherwise


def _shown(root: LexborNode) -> Iterator[Line]:
    """The lines in an element. Its own colour is that of plain text, and so no suit."""
    number = _line_of(root, 1)
    texts: list[str] = []
    colours: list[str | None] = []
    # A node with the colour that it inherits; or None, where a line ends.
    pending: list[tuple[LexborNode, str | None] | None] = [None, *_children(root, None)]
    while pending:
        if (item := pending.pop()) is None:
            if text := tidied("".join(texts)):
                yield Line(number, text, tuple(colours))
            texts, colours = [], []
            continue
        node, colour = item
        if node.tag == "-text":
            texts.append(node.text())
            colours += [colour] * len(_DIGITS.findall(texts[-1]))
        elif _breaks_line(node):
            number = number if "".join(texts).strip() else _line_of(node, number)
            pending += [None, *_children(node, _colour_of(node) or colour), None]
        elif not (node.tag or "-").startswith(("-", "_", "!")):
            pending += _children(node, _colour_of(node) or colour)


def _breaks_line(node: LexborNode) -> bool:
    """Without the site's style sheets, a block that is a name or a card is known by its look."""
    if node.tag not in _BLOCKS:
        return False
    look = f"{node.attributes.get('class')} {node.attributes.get('style')}"
    is_card = re.fullmatch(RANK, node.text(deep=False, strip=True))
    return not (is_card or re.search("playername|inline|float", look))


def _children(node: LexborNode, colour: str | None) -> list[tuple[LexborNode, str | None]]:
    return [(child, colour) for child in node.iter(include_text=True)][::-1]


def _colour_of(node: LexborNode) -> str | None:
    style, colour = node.attributes.get("style"), node.attributes.get("color")
    return colour_in(f"color:{colour or ''};{style or ''}") if style or colour else None
