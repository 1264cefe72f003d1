"""Text in any usual encoding, as UTF-8."""

import codecs
from collections.abc import Iterable, Iterator

from haggis_replay.errors import HaggisError, brief
from haggis_replay.logs.origin import Malformed

GUESS = "cp1252"
ADVICE = "name its encoding, such as cp1250, with --encoding (in Python, encoding=)"


def check(encoding: str) -> None:
    try:
        "a".encode(encoding)
    except (LookupError, ValueError, TypeError):
        raise HaggisError(
            f"unknown encoding {brief(encoding)}: give one such as cp1250, shift_jis or mac_roman"
        ) from None


def of_file(start: bytes, given: str | None) -> str | None:
    """The encoding of a file that starts so. None is UTF-8, or else still to be guessed."""
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    zeros = "".join("x" if byte else "0" for byte in start[:4])
    if wide := {"x0x0": "utf-16-le", "0x0x": "utf-16-be"}.get(zeros):
        return wide
    if not given or codecs.lookup(given).name.startswith("utf-8"):
        return None
    try:
        codecs.getincrementaldecoder("utf-8")().decode(start)
    except UnicodeDecodeError:
        return given
    return given if b"\0" in start else None


def transcoded(blocks: Iterable[bytes], encoding: str) -> Iterator[bytes]:
    try:
        yield from (text.encode() for text in codecs.iterdecode(blocks, encoding))
    except UnicodeError:
        raise Malformed(f"is damaged, or is not {encoding.upper()} text throughout") from None


def as_utf8(data: bytes, given: str | None) -> bytes:
    """The same bytes if they are UTF-8 already; else read as `given`, or by a guess."""
    try:
        if not data.isascii():
            data.decode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
    else:
        return data
    try:
        if given or not _is_mostly_utf8(data):
            return data.decode(given or GUESS).encode()
    except UnicodeError:
        pass
    if given:
        raise Malformed(f"the text is neither UTF-8 nor {given}", line=line)
    raise Malformed(f"the text is not UTF-8, UTF-16 or Windows-1252: {ADVICE}", line=line)


def _is_mostly_utf8(data: bytes) -> bool:
    """Such text is damaged, and a guess would garble its names."""
    text = data.decode(errors="replace")
    return len(text) - len(text.encode("ascii", "ignore")) >= 2 * text.count("\ufffd")


def unix_lines(text: bytes) -> bytes:
    return text.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in text else text
