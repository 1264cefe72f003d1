"""Cuts files into pieces of one game each, without parsing the games."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

import msgspec

from haggis_replay.logs import jsontext, limits, scanning
from haggis_replay.logs.bga.envelope import is_packet
from haggis_replay.logs.options import DEFAULTS, ReadOptions
from haggis_replay.logs.origin import Malformed
from haggis_replay.logs.sources import paths as files
from haggis_replay.logs.sources.paths import Failure, Paths

_BLOCK = 1 << 20
_WHOLE_GAME_LINE = re.compile(rb'^\{(?=.*"players")(?=.*"(?:rounds|totals)").*\}\s*$', re.I | re.M)


class Piece(NamedTuple):
    """The text of one game or, with a `problem`, the place of one that could not be had."""

    source: str
    number: int
    line: int | None
    data: bytes
    oddity: str | None = None
    """How the file as a whole departs from the clean form."""
    problem: str | None = None


def pieces(paths: Paths, options: ReadOptions = DEFAULTS) -> Iterator[Piece]:
    for log in files.open_logs(paths):
        if isinstance(log, Failure):
            yield Piece(log.source, 1, None, b"", problem=log.reason)
            continue
        number = 0
        try:
            for number, (line, data, oddity) in enumerate(_games(log.source, log.stream), 1):
                if len(data) > limits.MAX_BYTES:
                    yield Piece(log.source, number, line, b"", problem=limits.TOO_LARGE)
                else:
                    yield Piece(log.source, number, line, data, oddity)
        except _TooLarge:
            yield Piece(log.source, 1, None, b"", problem=limits.TOO_LARGE)
        except files.READ_ERRORS as error:
            yield Piece(log.source, number + 1, None, b"", problem=files.describe(error))


class _TooLarge(Exception):
    pass


def _games(source: str, stream: io.BufferedIOBase) -> Iterator[tuple[int, bytes, str | None]]:
    blocks, oddity = _utf8_blocks(stream)
    head = b"".join(islice(blocks, 1))
    if b"\r" in head:
        oddity = oddity or "its lines do not end in a plain line feed"
    name = source.lower().removesuffix(".gz")
    named_as_lines = name.endswith(".jsonl")
    if _holds_lines(_unix_lines(head), named_as_lines):
        if name.endswith(".json"):
            oddity = oddity or "it holds one game a line, which belongs in a .jsonl file"
        yield from _line_games(chain([head], blocks), oddity)
    else:
        if named_as_lines:
            oddity = oddity or "it is a .jsonl file that does not hold one game a line"
        yield from _document_games(_whole(chain([head], blocks)), oddity)


def _line_games(
    blocks: Iterable[bytes], oddity: str | None
) -> Iterator[tuple[int, bytes, str | None]]:
    previous = 0
    for line, typed in _lines(blocks):
        data = typed
        if not (typed[:1] == b"{" and typed[-1:] == b"}") and len(typed) <= limits.MAX_BYTES:
            data = scanning.without_slack(typed).strip().removesuffix(b",")
        if data:
            untidy = line != previous + 1 or data != typed
            yield (
                line,
                data,
                oddity or ("it has blank lines, comments or commas" if untidy else None),
            )
            previous = line


def _utf8_blocks(stream: io.BufferedIOBase) -> tuple[Iterator[bytes], str | None]:
    first = stream.read(_BLOCK)
    rest = iter(partial(stream.read, _BLOCK), b"")
    if first.startswith(codecs.BOM_UTF8):
        return chain([first[3:]], rest), "it starts with a byte order mark"
    if encoding := _wide_encoding(first):
        decoded = codecs.iterdecode(chain([first], rest), encoding)
        return (text.encode() for text in decoded), "it is not UTF-8"
    return chain([first], rest), None


def _wide_encoding(start: bytes) -> str | None:
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    zeros = "".join("x" if byte else "0" for byte in start[:4])
    return {"x0x0": "utf-16-le", "0x0x": "utf-16-be"}.get(zeros)


def _unix_lines(text: bytes) -> bytes:
    return text.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in text else text


def _holds_lines(head: bytes, named_as_lines: bool) -> bool:
    """Whether a file that starts so is JSON Lines. Its first line may be the broken one."""
    first, _, rest = head[scanning.content_start(head) :].partition(b"\n")
    if scanning.content_start(rest) == len(rest):
        return named_as_lines and first.startswith(b"{")
    if first.startswith(b"<") and not named_as_lines:
        return False
    if scanning.is_whole_value(first):
        return named_as_lines or rest[scanning.content_start(rest) :].startswith((b"{", b"["))
    return not first.startswith(b"[") and bool(_WHOLE_GAME_LINE.search(rest))


def _lines(blocks: Iterable[bytes]) -> Iterator[tuple[int, bytes]]:
    """Numbered lines. One that passes the size limit is kept only as far as that shows."""
    number, started, size = 1, list[bytes](), 0
    split_ending = False
    for block in blocks:
        lines = _unix_lines(block.removeprefix(b"\n") if split_ending else block).split(b"\n")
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


def _whole(blocks: Iterable[bytes]) -> bytes:
    text = io.BytesIO()
    for block in blocks:
        text.write(block)
        if text.tell() > limits.MAX_BYTES:
            raise _TooLarge
    return _unix_lines(text.getvalue())


def _lists_packets(head: bytes) -> bool:
    """Whether a list is one Board Game Arena log, and not several games."""
    try:
        return b'"channel"' in head and is_packet(jsontext.parse(next(scanning.list_items(head))))
    except (Malformed, StopIteration):
        return False


def _document_games(text: bytes, oddity: str | None) -> Iterator[tuple[int, bytes, str | None]]:
    start = scanning.content_start(text)
    if text[start : start + 1] != b"[" or b"{" not in text or _lists_packets(text[:_BLOCK]):
        yield 1, text, oddity
        return
    items: Iterable[bytes]
    try:
        items = map(bytes, msgspec.json.decode(text, type=list[msgspec.Raw]))
    except (msgspec.DecodeError, RecursionError):
        items, oddity = scanning.list_items(text), oddity or "it is not plain JSON"
    line, counted, searched = 1, 0, start + 1
    for item in items:
        position = max(counted, text.find(item, searched))
        line += text.count(b"\n", counted, position)
        counted, searched = position, position + len(item)
        yield line, item, oddity
