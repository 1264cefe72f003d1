"""Reads the lines of a page that was saved as HTML or MHTML, with the colours of their cards."""

import binascii
import email
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count, repeat

from selectolax.lexbor import LexborHTMLParser, LexborNode

from haggis_replay.logs.decoding import decode, detect
from haggis_replay.logs.files import LogFile
from haggis_replay.logs.formats.bga_page.lines import Line, rejoined, tidy
from haggis_replay.logs.formats.bga_page.phrases import RANK, SUIT_COLOURS
from haggis_replay.logs.origin import Malformed

_LINE_ATTRIBUTE = "data-haggis-line"
_BLOCK_TAG = re.compile(r"<(?:div|p|h[1-6]|li|tr)(?![^\s>=])", re.I)
_WRAPPED_TAG = re.compile(r"(<\w*+)(=\r?\n)(\w+)")
"""A tag whose name is split by one of quoted-printable's line breaks."""
_BLOCKS = {"br", "div", "p", "li", "tr", "h1", "h2", "h3", "h4", "h5", "h6"}
_SKIPPED = "script, style, template, .reflexiontimes_block"
_DIGITS = re.compile("[0-9]+")
_TAG = re.compile(
    r"<script\b.*?(?:</script|\Z)|<(?P<end>/?)(?P<name>[a-z][\w-]*+)(?P<rest>[\s/][^<>]*+)?>",
    re.I | re.S,
)
_NEVER_NESTED = {"br", "hr", "img", "input", "link", "meta", "source", "wbr", "area", "col"}
_NEVER_NESTED |= {"p", "td", "th", "tr", "option"}
_CLOSED_WITH_PARENT = {"a", "b", "i", "span", "font", "em", "strong", "li", "dd", "dt"}
_SHAPES = {"path", "circle", "ellipse", "line", "polygon", "polyline", "rect", "stop", "use"}
"""The elements of a drawing that may close themselves. In HTML, `<div/>` stays open."""
_MAX_DEPTH = 2000
_ROUNDING = 4
"""How far red, green or blue may differ in another CSS notation, such as whole percentages."""


def with_line_numbers(html: str, first: int) -> str:
    """Some HTML that starts on line `first` of its file, ready for `html_lines`."""
    return _with_line_numbers(html, count(first))


def read_mhtml(file: LogFile) -> str:
    """The HTML, with line numbers, of a "single file" that also holds frames and pictures."""
    # Each part has its own encoding, unless an editor has saved the whole file again as Unicode.
    content = file.text().encode() if file.decoder.encoding.has_bom else file.raw()
    try:
        parts = list(email.message_from_bytes(content).walk())
    except RecursionError:
        raise Malformed("the parts of this file are nested too deep: save it again") from None
    pages = [part for part in parts if part.get_content_subtype() == "html"]
    for page in pages:
        data = page.get_payload(decode=True)
        if isinstance(data, bytes) and (re.search(b"reviewtitle|new round", data) or not pages[1:]):
            break
    else:
        return ""
    stored = str(page.get_payload())
    start = max(content.find(stored.encode(errors="replace")), content.find(data), 0)
    first_line = content.count(b"\n", 0, start) + 1
    encoding = page.get_content_charset() or file.options.encoding
    file.decoder.encoding = detect(data, encoding)  # a note on a guess is about the page alone
    transfer_encoding = str(page["Content-Transfer-Encoding"]).lower()
    if "quoted" in transfer_encoding:  # decoding joins the file's lines, so number them first
        numbered = _with_line_numbers(_WRAPPED_TAG.sub(r"\1\3\2", stored), count(first_line))
        return decode(binascii.a2b_qp(numbered.encode(errors="replace")), encoding)
    numbers = repeat(first_line) if "base64" in transfer_encoding else count(first_line)
    return _with_line_numbers(decode(data, encoding), numbers)


def _with_line_numbers(html: str, numbers: Iterable[int]) -> str:
    """The HTML with each block's line number as an attribute, since the parser keeps none."""

    def numbered(line: str, number: int) -> str:
        return _BLOCK_TAG.sub(lambda tag: f'{tag[0]} {_LINE_ATTRIBUTE}="{number}"', line)

    return "\n".join(map(numbered, html.split("\n"), numbers))


def html_lines(html: str, *, all_text: bool = False) -> list[Line]:
    """The lines of the title, the ranking and the log. With `all_text`, those of the whole page."""
    _check_depth(html)
    page = LexborHTMLParser(html)
    for node in reversed(page.css(_SKIPPED)):
        node.decompose()
    if all_text:
        return list(rejoined(_element_lines(page.body))) if page.body else []
    headings = "#gamelogs .smalltext" if page.css_first("#gamelogs") else ".smalltext"
    found: list[Line] = []
    place = 0
    wanted = f":is(#reviewtitle, .score-entry, {headings}, .gamelogreview)"
    if page.css_first(" ".join([wanted] * 4)):  # each would repeat all the lines inside it
        raise Malformed("the log's lines are nested inside each other: save the page again")
    for node in page.css(wanted):
        place = place + 1 if "score-entry" in (node.attributes.get("class") or "").split() else 0
        found += _ranking_lines(node, place) if place else _element_lines(node)
    return list(rejoined(found))


def _check_depth(html: str) -> None:
    """Refuse deep nesting, since the parser's time grows with the square of the depth."""
    open_: list[str] = []
    for tag in _TAG.finditer(html):
        name = (tag["name"] or "br").lower()
        if name in _NEVER_NESTED or (name in _SHAPES and (tag["rest"] or "").endswith("/")):
            continue
        if tag["end"]:
            _close(open_, name)
        elif not (name in ("li", "dd", "dt") and open_[-1:] == [name]):
            open_.append(name)
        if len(open_) > _MAX_DEPTH:
            raise Malformed(f"the page is nested past the limit of {_MAX_DEPTH:,} levels")


def _close(open_: list[str], name: str) -> None:
    """Close an element, if it is among the last few and no block is still open inside it."""
    for depth, inner in enumerate(reversed(open_[-20:]), 1):
        if inner == name:
            del open_[-depth:]
        if inner == name or inner not in _CLOSED_WITH_PARENT:
            return


def _ranking_lines(entry: LexborNode, place: int) -> list[Line]:
    """A player's place, name and total, as the three lines that pasted text has."""
    name = entry.css_first(".playername")
    if name is None:
        return []
    player, after = tidy(name.text()), entry.text().rpartition(name.text() or " ")[2]
    points = re.search(r"\(\s*(-?[0-9]+)", after) or re.search(r"\((-?[0-9]+)\spt", entry.text())
    texts = f"{place}.", player, f"({points[1] if points else ''} pt)"
    return [Line(_line_of(entry, 1), text) for text in texts]


def _line_of(node: LexborNode, otherwise: int) -> int:
    number = node.attributes.get(_LINE_ATTRIBUTE) or ""
    return int(number) if _DIGITS.fullmatch(number) and len(number) < 10 else otherwise


def _element_lines(root: LexborNode) -> Iterator[Line]:
    """The lines in an element. Its own colour is that of plain text, so it is not a suit."""
    number = _line_of(root, 1)
    texts: list[str] = []
    colours: list[str | None] = []
    # A node with the colour that it inherits; or None, where a line ends.
    pending: list[tuple[LexborNode, str | None] | None] = [None, *_children(root, None)]
    while pending:
        if (item := pending.pop()) is None:
            if text := tidy("".join(texts)):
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
    """Whether an element starts a new line. The site shows names and cards inline."""
    if node.tag not in _BLOCKS:
        return False
    styling = f"{node.attributes.get('class')} {node.attributes.get('style')}"
    is_card = re.fullmatch(RANK, node.text(deep=False, strip=True))
    return not (is_card or re.search("playername|inline|float", styling))


def _children(node: LexborNode, colour: str | None) -> list[tuple[LexborNode, str | None]]:
    return [(child, colour) for child in node.iter(include_text=True)][::-1]


def _colour_of(node: LexborNode) -> str | None:
    style, colour = node.attributes.get("style"), node.attributes.get("color")
    return _style_colour(f"color:{colour or ''};{style or ''}") if style or colour else None


@lru_cache(maxsize=1 << 10)
def _style_colour(style: str) -> str | None:
    """An inline style's `color`: a suit if it is one of the site's, or else a name for it.

    >>> _style_colour("background-color: red; COLOR: #0157A9")
    'b'
    >>> _style_colour("color: hsl(120 100% 50%)")
    'rgb(0, 255, 0)'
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
    for known, suit in SUIT_COLOURS.items():
        if all(abs(a - b) <= _ROUNDING for a, b in zip(rgb, known, strict=True)):
            return suit
    return f"rgb{rgb}"
