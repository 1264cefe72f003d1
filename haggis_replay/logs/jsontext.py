"""Parses JSON as people save it, and finds the line of any value in it.

Comments and trailing commas are allowed. Repeated keys, NaN and very deep nesting are refused.
"""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, NoReturn

from haggis_replay.errors import brief
from haggis_replay.logs import limits
from haggis_replay.logs.origin import FieldPath, Malformed, Origin

_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_HINTS = {
    "'": "JSON needs double quotes",
    "“": "JSON needs straight quotes",
    "”": "JSON needs straight quotes",
    "\\": "a backslash is written \\\\",
    "": "the text stops there, so the file may be cut short",
}


def parse(data: bytes) -> Any:
    """The value of some JSON in UTF-8. Raises `Malformed`, with the line, if it is not valid."""
    try:
        value = _loads(data.decode())
    except json.JSONDecodeError:
        value = _loads_leniently(data)
    if _is_too_deep(data):
        raise Malformed(limits.TOO_DEEP)
    return value


def _loads_leniently(data: bytes) -> Any:
    try:
        return _loads(blank_comments_and_commas(data).decode())
    except json.JSONDecodeError as error:
        rest = error.doc[error.pos :].lstrip()
        reason = f"not valid JSON at column {error.colno}: {error.msg.removesuffix(' at').lower()}"
        if rest:
            reason += f", near {brief(rest[:30].splitlines()[0])}"
        if hint := _HINTS.get(rest[:1]):
            reason += f" ({hint})"
        raise Malformed(reason, line=error.lineno) from None


def _loads(text: str) -> Any:
    try:
        value = json.loads(
            text,
            object_pairs_hook=_object,
            parse_int=_integer,
            parse_float=_finite,
            parse_constant=_not_a_number,
        )
        if _SURROGATE_ESCAPE.search(text):
            json.dumps(value, ensure_ascii=False).encode()
    except RecursionError:
        raise Malformed(limits.TOO_DEEP) from None
    except UnicodeEncodeError:
        raise Malformed("a \\u escape stands for half a character") from None
    except _BadNumber as error:
        found = re.search(rf"[:,\[]\s*({re.escape(str(error))})", text)
        line = text.count("\n", 0, found.start(1)) + 1 if found else None
        reason = f"{brief(str(error))} is not a number that a log can hold"
        raise Malformed(reason, line=line) from None
    except _RepeatedKey as error:
        raise Malformed(str(error), line=_line_of_repeat(text)) from None
    return value


class _BadNumber(Exception):
    """Its text is the number as it was written."""


class _RepeatedKey(Exception):
    """Its text is the message, which lacks only the line."""


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        earlier: dict[str, Any] = {}
        for key, value in pairs:
            if key in earlier:
                both = f"{brief(earlier[key])} and {brief(value)}"
                raise _RepeatedKey(f"{brief(key)} is given twice, as {both}")
            earlier[key] = value
    return fields


def _line_of_repeat(text: str) -> int | None:
    seen = set()
    for path, line in _lines_of_values(text.encode()):
        if path in seen:
            return line + 1
        seen.add(path)
    return None


def _integer(digits: str) -> int:
    return int(digits) if len(digits) <= 100 else _not_a_number(digits)


def _finite(digits: str) -> float:
    return float(digits) if abs(float(digits)) < float("inf") else _not_a_number(digits)


def _not_a_number(text: str) -> NoReturn:
    raise _BadNumber(text)


_STRING = rb'"(?:[^"\\\n]++|\\.)*+"?'
_COMMENT = rb"//[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)"
_SPACE = rb"(?:\s++|" + _COMMENT + rb")*+"
_LEADING_SPACE = re.compile(_SPACE)
_STRING_OR_COMMENT = re.compile(_STRING + rb"|" + _COMMENT)
_UP_TO_COMMENT_OR_COMMA = re.compile(
    rb'((?:[^"/,]++|%b|,(?!%b[\]}]))*+)(%b|,)?' % (_STRING, _SPACE, _COMMENT)
)
_UP_TO_BRACKET = re.compile(rb'(?:[^"/\[\]{}]++|%b|%b|/)*+([\[\]{}]|\Z)' % (_STRING, _COMMENT))
_TOKEN = re.compile(rb'%b|(%b)(\s*+:)?|[\[\]{}]|[^\s",:\[\]{}/]++' % (_COMMENT, _STRING))
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_SQUARE = bytes.maketrans(b"{}", b"[]")
_SPACES = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))
_GIVE_UP_DEPTH = 1000 * limits.MAX_DEPTH


def content_start(text: bytes) -> int:
    """Where the text begins, past blanks and comments."""
    blank = _LEADING_SPACE.match(text)
    return blank.end() if blank else 0


def blank_comments_and_commas(text: bytes) -> bytes:
    """Blank out comments and trailing commas. Everything else keeps its line and column."""
    return _UP_TO_COMMENT_OR_COMMA.sub(
        lambda found: found[1] + (found[2] or b"").translate(_SPACES), text
    )


def has_comments(text: bytes) -> bool:
    slash = text.find(b"/")  # much quicker than a search for two characters
    while slash >= 0 and not text.startswith((b"//", b"/*"), slash):
        slash = text.find(b"/", slash + 1)
    return slash >= 0 and any(found[0][:1] == b"/" for found in _STRING_OR_COMMENT.finditer(text))


def _brackets(text: bytes) -> bytes:
    return _STRING_OR_COMMENT.sub(b"", text).translate(_SQUARE, _NOT_BRACKETS)


def is_whole_value(line: bytes) -> bool:
    """Whether a line has brackets and closes them all."""
    brackets = _brackets(line)
    return 0 < brackets.count(b"[") == brackets.count(b"]")


def _is_too_deep(valid_json: bytes) -> bool:
    brackets = _brackets(valid_json)
    for _ in range(limits.MAX_DEPTH):
        brackets = brackets.replace(b"[]", b"")
    return bool(brackets)


def list_items(text: bytes) -> Iterator[bytes]:
    """The items of a list, split by brackets alone, so that a broken item spoils no other."""
    start, depth = content_start(text) + 1, 1
    for found in _UP_TO_BRACKET.finditer(text, start):
        bracket = found[1]
        if not bracket or depth > _GIVE_UP_DEPTH:
            yield text[start:].lstrip(b", \t\n") or b"["
            return
        opens = bracket in b"[{"
        if depth == 1:
            yield from _stray(text[start : found.start(1)])
            start = found.start(1)
        depth += 1 if opens else -1
        if depth == 0:
            yield from _stray(text[found.end() :])
            return
        if depth == 1:
            yield text[start : found.end()]
            start = found.end()


def _stray(gap: bytes) -> Iterator[bytes]:
    """Any text between a list's bracketed items, as an item of its own."""
    if blank_comments_and_commas(gap).strip(b", \t\n"):
        yield gap.strip(b", \t\n")


def _lines_of_values(text: bytes) -> Iterator[tuple[FieldPath, int]]:
    """Each value's path, with keys in lower case, and how many lines come before it."""
    path: list[str | int] = []
    line = counted = 0
    for token in _TOKEN.finditer(text):
        if token[0] in (b"]", b"}"):
            del path[-1:]
        elif token[2]:
            path[-1:] = [token[1][1:-1].decode(errors="replace").strip().lower()]
        elif not token[0].startswith(b"/"):
            if path and isinstance(path[-1], int):
                path[-1] += 1
            line += text.count(b"\n", counted, token.start())
            counted = token.start()
            yield tuple(path), line
            if token[0] in (b"[", b"{"):
                path.append(-1 if token[0] == b"[" else "")


class JsonOrigin(Origin):
    """The origin of a JSON game. It works out line numbers only when a finding needs one."""

    def __init__(self, text: bytes, line: int) -> None:
        super().__init__(line=line)
        self._text, self._first_line = text, line
        self._all_found = b"\n" not in text

    def line_of(self, path: FieldPath) -> int | None:
        if not self._all_found and path not in self.lines:
            self._scan_to(path)
        return super().line_of(path)

    def _scan_to(self, wanted: FieldPath) -> None:
        """Record the lines up to some way past a value. Findings come in order, so few scans do."""
        scan = ((path, self._first_line + line) for path, line in _lines_of_values(self._text))
        for path, line in scan:
            self.lines[path] = line
            if path == wanted:
                self.lines.update(islice(scan, max(len(self.lines), 10_000)))
                return
        self._all_found = True
