"""Cuts JSON files into one part for each game, without parsing the games."""

import codecs
import re
from collections.abc import Iterable, Iterator

import msgspec

from haggis_replay.logs import limits
from haggis_replay.logs.formats import Part
from haggis_replay.logs.formats.bga_archive import is_packet
from haggis_replay.logs.jsontext import parser, scanner
from haggis_replay.logs.origin import Malformed
from haggis_replay.logs.sources.encodings import unix_lines
from haggis_replay.logs.sources.files import LogFile, whole

_WHOLE_GAME_LINE = re.compile(rb'^\{(?=.*"players")(?=.*"(?:rounds|totals)").*\}\s*$', re.I | re.M)
_COMMENTS = "its comments"
_FIRST_ITEM_BYTES = 1 << 20


def parts(file: LogFile) -> Iterator[Part]:
    as_lines = _holds_lines(unix_lines(file.head), file.suffix == ".jsonl")
    oddity = _oddity(file, as_lines)
    lost = _COMMENTS if scanner.has_comments(file.head) else None
    if as_lines:
        found = _line_games(file.blocks())
    else:
        found = _document_games(unix_lines(whole(file.blocks(), limits.TOO_LARGE)))
    for data, line, _, own_oddity, own_lost in found:
        if len(data) > limits.MAX_BYTES:
            yield Part(b"", line, limits.TOO_LARGE)
            continue
        try:
            text = file.utf8(data)
        except Malformed as error:
            yield Part(b"", (line or 1) + (error.line or 1) - 1, error.reason)
            continue
        odd = oddity or own_oddity if text is data else "it is not UTF-8"
        yield Part(text, line, None, odd, lost or own_lost)


def has_game_lines(file: LogFile) -> bool:
    """Whether it is JSON Lines, though it may start with something else."""
    if file.head.lstrip().startswith(b"<") and file.suffix != ".jsonl":
        return False
    return bool(_WHOLE_GAME_LINE.search(unix_lines(file.head)))


def _oddity(file: LogFile, as_lines: bool) -> str | None:
    if file.has_bom:
        return "it starts with a byte order mark"
    if file.encoding:
        return "it is not UTF-8"
    if b"\r" in file.head:
        return "its lines do not end in a plain line feed"
    if as_lines and file.suffix == ".json":
        return "it holds one game a line, which belongs in a .jsonl file"
    if not as_lines and file.suffix == ".jsonl":
        return "it is a .jsonl file that does not hold one game a line"
    return None


def _line_games(blocks: Iterable[bytes]) -> Iterator[Part]:
    previous, lost = 0, None
    for line, typed in _lines(blocks):
        data = typed
        if not (typed[:1] == b"{" and typed[-1:] == b"}") and len(typed) <= limits.MAX_BYTES:
            data = scanner.without_slack(typed).strip().removesuffix(b",")
            lost = _COMMENTS if scanner.has_comments(typed) else lost
        if data:
            untidy = line != previous + 1 or data != typed
            oddity = "it has blank lines, comments or commas" if untidy else None
            yield Part(data, line, None, oddity, lost)
            previous = line


def _holds_lines(head: bytes, named_as_lines: bool) -> bool:
    """Whether a file that starts so is JSON Lines. Its first line may be the broken one."""
    first, _, rest = head[scanner.content_start(head) :].partition(b"\n")
    if scanner.content_start(rest) == len(rest):
        return named_as_lines and first.startswith(b"{")
    if scanner.is_whole_value(first):
        return named_as_lines or rest[scanner.content_start(rest) :].startswith((b"{", b"["))
    return not first.startswith(b"[") and bool(_WHOLE_GAME_LINE.search(rest))


def _lines(blocks: Iterable[bytes]) -> Iterator[tuple[int, bytes]]:
    """Numbered lines. One that passes the size limit is kept only as far as that shows."""
    number, started, size = 1, list[bytes](), 0
    split_ending = False
    for block in blocks:
        lines = unix_lines(block.removeprefix(b"\n") if split_ending else block).split(b"\n")
        split_ending = block.endswith(b"\r")
        if block.isspace() and not any(started):
            number += len(lines) - 1
            continue
        for ending in lines[:-1]:
            line = b"".join([*started, ending]).removeprefix(codecs.BOM_UTF8)
            yield number, line if size > limits.MAX_BYTES else line.strip()
            number, started, size = number + 1, [], 0
        if size <= limits.MAX_BYTES:
            started.append(lines[-1])
            size += len(lines[-1])
    if last := b"".join(started):
        yield number, last if size > limits.MAX_BYTES else last.strip()


def _lists_packets(head: bytes) -> bool:
    """Whether a list is one Board Game Arena log, and not several games."""
    try:
        if b'"channel"' not in head:
            return False
        return is_packet(parser.parse(next(scanner.list_items(head)).decode("latin-1").encode()))
    except (Malformed, StopIteration):
        return False


def _document_games(text: bytes) -> Iterator[Part]:
    start = scanner.content_start(text)
    is_list = text[start : start + 1] == b"[" and b"{" in text
    if not is_list or _lists_packets(text[:_FIRST_ITEM_BYTES]):
        yield Part(text, 1)
        return
    items: Iterable[bytes]
    oddity = lost = None
    try:
        items = map(bytes, msgspec.json.decode(text, type=list[msgspec.Raw]))
    except (msgspec.DecodeError, RecursionError):
        items, oddity = scanner.list_items(text), "it is not plain JSON"
        lost = _COMMENTS if scanner.has_comments(text) else None
    line, counted, searched = 1, 0, start + 1
    for item in items:
        position = max(counted, text.find(item, searched))
        line += text.count(b"\n", counted, position)
        counted, searched = position, position + len(item)
        yield Part(item, line, None, oddity, lost)
