"""Looks at JSON text without parsing it: comments, nesting, list items and line numbers."""

import re
from collections.abc import Iterator

from haggis_replay.logs.limits import MAX_DEPTH
from haggis_replay.logs.origin import FieldPath

_STRING = rb'"(?:[^"\\\n]++|\\.)*+"?'
_COMMENT = rb"//[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)"
_SPACE = rb"(?:\s++|" + _COMMENT + rb")*+"
_LEADING_SPACE = re.compile(_SPACE)
_STRING_OR_COMMENT = re.compile(_STRING + rb"|" + _COMMENT)
_UP_TO_SLACK = re.compile(rb'((?:[^"/,]++|%b|,(?!%b[\]}]))*+)(%b|,)?' % (_STRING, _SPACE, _COMMENT))
_UP_TO_BRACKET = re.compile(rb'(?:[^"/\[\]{}]++|%b|%b|/)*+([\[\]{}]|\Z)' % (_STRING, _COMMENT))
_TOKEN = re.compile(rb'%b|(%b)(\s*+:)?|[\[\]{}]|[^\s",:\[\]{}/]++' % (_COMMENT, _STRING))
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_SQUARE = bytes.maketrans(b"{}", b"[]")
_SPACES = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))
_HOPELESS_DEPTH = 1000 * MAX_DEPTH


def content_start(text: bytes) -> int:
    """Where the text begins, past blanks and comments."""
    blank = _LEADING_SPACE.match(text)
    return blank.end() if blank else 0


def without_slack(text: bytes) -> bytes:
    """Blank out comments and trailing commas. Everything else keeps its line and column."""
    return _UP_TO_SLACK.sub(lambda found: found[1] + (found[2] or b"").translate(_SPACES), text)


def has_comments(text: bytes) -> bool:
    slash = text.find(b"/")  # much quicker than a search for two characters
    while slash >= 0 and not text.startswith((b"//", b"/*"), slash):
        slash = text.find(b"/", slash + 1)
    return slash >= 0 and any(found[0][:1] == b"/" for found in _STRING_OR_COMMENT.finditer(text))


def _brackets(text: bytes) -> bytes:
    return _STRING_OR_COMMENT.sub(b"", text).translate(_SQUARE, _NOT_BRACKETS)


def is_whole_value(line: bytes) -> bool:
    brackets = _brackets(line)
    return 0 < brackets.count(b"[") == brackets.count(b"]")


def is_too_deep(valid_json: bytes) -> bool:
    brackets = _brackets(valid_json)
    for _ in range(MAX_DEPTH):
        brackets = brackets.replace(b"[]", b"")
    return bool(brackets)


def list_items(text: bytes) -> Iterator[bytes]:
    """The items of a list, going by its brackets alone, so that a broken one spoils no other."""
    start, depth = content_start(text) + 1, 1
    for found in _UP_TO_BRACKET.finditer(text, start):
        bracket = found[1]
        if not bracket or depth > _HOPELESS_DEPTH:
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
    if without_slack(gap).strip(b", \t\n"):
        yield gap.strip(b", \t\n")


def lines_of_values(text: bytes) -> Iterator[tuple[FieldPath, int]]:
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
