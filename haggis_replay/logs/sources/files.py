"""One open file, as a format sees it."""

import codecs
import io
import os
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from itertools import chain
from lzma import LZMAError
from typing import IO

from haggis_replay.logs import limits
from haggis_replay.logs.options import ReadOptions
from haggis_replay.logs.origin import Malformed
from haggis_replay.logs.sources import encodings

READ_ERRORS = (
    OSError,
    EOFError,
    ValueError,
    RuntimeError,
    zlib.error,
    LZMAError,
    zipfile.BadZipFile,
)
_BLOCK = 1 << 20


class LogFile:
    """A file on disk, in an archive or on standard input.

    Any format may look at `head`, `archive` or the whole. Only the one that claims the file may
    stream its `blocks()`.
    """

    def __init__(
        self, name: str, stream: IO[bytes], options: ReadOptions, *, optional: bool, depth: int
    ) -> None:
        self.name, self.options = name, options
        self.suffix = suffix_of(name.lower().removesuffix(".gz"))
        self.optional = optional
        """Whether a folder gave it only in case it holds a game, so that notes are no error."""
        self.depth = depth
        """How many archives it lies in."""
        self.guessed_encoding = False
        self._stream, self._start = stream, stream.read(_BLOCK)
        self._raw: bytes | None = None
        self.is_zip = self._start.startswith((b"PK\x03\x04", b"PK\x05\x06"))
        self.has_bom = self._start.startswith(codecs.BOM_UTF8)
        self.encoding = encodings.of_file(self._start, options.encoding)

    @cached_property
    def head(self) -> bytes:
        """The first megabyte, to recognise it by: ASCII reads as ASCII. Empty for a zip."""
        if self.is_zip:
            return b""
        if self.encoding:
            return self._start.decode(self.encoding, "replace").encode(errors="replace")
        return self._start.removeprefix(codecs.BOM_UTF8)

    @cached_property
    def archive(self) -> zipfile.ZipFile:
        """The members of a file that `is_zip`."""
        if self.depth or not self._stream.seekable():
            return zipfile.ZipFile(io.BytesIO(self.raw()))
        return zipfile.ZipFile(self._stream)

    def raw(self) -> bytes:
        """All of it as it is stored, within the limit of size."""
        if self._raw is None:
            if self.is_zip and not self.depth and self._stream.seekable():
                self._stream.seek(len(self._start))  # `archive` may have moved it
            self._raw = whole(self._raw_blocks(), limits.FILE_TOO_LARGE)
        return self._raw

    def content(self) -> bytes:
        """All of it as `head` is, with lines that end in a plain line feed."""
        self.raw()
        return encodings.unix_lines(b"".join(self.blocks()))

    def text(self) -> str:
        return self.utf8(self.content()).decode()

    def blocks(self) -> Iterator[bytes]:
        """All of it, of any size. Cut it into games, and pass each through `utf8`."""
        blocks = self._raw_blocks()
        if self.encoding:
            return encodings.transcoded(blocks, self.encoding)
        return chain([next(blocks).removeprefix(codecs.BOM_UTF8)], blocks)

    def utf8(self, data: bytes) -> bytes:
        text = encodings.as_utf8(data, self.options.encoding)
        if text is not data and not self.options.encoding:
            self.guessed_encoding = True
        return text

    def _raw_blocks(self) -> Iterator[bytes]:
        if self._raw is not None:
            return iter([self._raw])
        return chain([self._start], iter(partial(self._stream.read, _BLOCK), b""))


def suffix_of(name: str) -> str:
    return os.path.splitext(name)[1].lower()  # noqa: PTH122 (a Path costs more than a small file)


def whole(blocks: Iterable[bytes], too_large: str) -> bytes:
    text = io.BytesIO()
    for block in blocks:
        text.write(block)
        if text.tell() > limits.MAX_BYTES:
            raise Malformed(too_large)
    return text.getvalue()


def describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"cannot be read: {error.strerror.lower()}"
    return f"cannot be unpacked: {error}"
