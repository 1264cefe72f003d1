"""Opens an input file for the formats: unpacks gzip, lists a zip's members, and decodes text."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property, partial
from itertools import chain
from lzma import LZMAError
from pathlib import PurePosixPath
from typing import IO, Any

from haggis_replay.logs import limits
from haggis_replay.logs.decoding import Decoder, require_decoded
from haggis_replay.logs.options import ReadOptions
from haggis_replay.logs.origin import Malformed
from haggis_replay.logs.paths import InputFile, Suffixes, belongs_to_a_page, is_clutter, suffix_of

READ_ERRORS = (
    OSError,
    EOFError,
    ValueError,
    RuntimeError,
    zlib.error,
    LZMAError,
    zipfile.BadZipFile,
)
"""What reading or unpacking a damaged file may raise."""
BLOCK_SIZE = 1 << 20
_LOCKED, _NAME_IS_UTF8 = 0x1, 0x800


class LogFile:
    """An open file, as a format sees it: text, or the archive of a workbook.

    Any format may look at `start`, `archive`, `raw()` and `text()`. Only the one that recognises
    the file may use up its `blocks()`.
    """

    def __init__(
        self,
        found: InputFile,
        stream: IO[bytes],
        options: ReadOptions,
        note: Callable[[str], None],
    ) -> None:
        self.name, self.optional, self.depth = found.name, found.optional, found.depth
        self.suffix = suffix_of(found.name.lower().removesuffix(".gz"))
        self.options = options
        self.note = note
        """Tells the user something about the file that is not an error."""
        self.decoder = Decoder(options.encoding)
        self._stream = stream
        self._raw: bytes | None = None
        self._text: str | None = None
        self._first_block = self._read_block()
        self.signature = self._first_block[:8]
        self.is_zip = self.signature.startswith((b"PK\x03\x04", b"PK\x05\x06"))
        self.start = "" if self.is_zip else self._decode(self._first_block)
        """The first megabyte of text, to recognise the format by. Empty for a zip."""

    @cached_property
    def archive(self) -> zipfile.ZipFile:
        """The members of a file that `is_zip`."""
        if self._stream.seekable() and not self.depth:
            return zipfile.ZipFile(self._stream)
        return zipfile.ZipFile(io.BytesIO(self.raw()))

    def raw(self) -> bytes:
        """The whole file undecoded, for one that packs other files: a zip or an `.mhtml` page."""
        if self._raw is None:
            blocks = chain([self._first_block], self._later_blocks())
            self._raw = whole(blocks, limits.FILE_TOO_LARGE)
        return self._raw

    def text(self) -> str:
        """The whole text. Raises `Malformed` if it is too large or cannot be decoded."""
        if self._text is None:
            rest = self.raw()[len(self._first_block) :]
            self._text = self.start + self.decoder.decode(rest, final=True)
        return require_decoded(self._text, self.options.encoding)

    def blocks(self) -> Iterator[str]:
        """The text in blocks, for a file of any size. Check each game with `require_decoded`."""
        if self._raw is not None:
            return iter([self.text()])
        return chain([self.start], map(self._decode, self._later_blocks()))

    def _later_blocks(self) -> Iterator[bytes]:
        block = self._first_block
        while len(block) >= BLOCK_SIZE:
            yield (block := self._read_block())

    def _decode(self, block: bytes) -> str:
        return self.decoder.decode(block, final=len(block) < BLOCK_SIZE)

    def _read_block(self) -> bytes:
        """The next block, extended to end in ASCII, so that it does not split a character."""
        parts = [self._stream.read(BLOCK_SIZE)]
        while not parts[-1][-4:].isascii() and len(parts) < BLOCK_SIZE // 4:
            parts.append(self._stream.read(4))
        return b"".join(parts)


def whole(blocks: Iterable[bytes], too_large: str) -> bytes:
    """The blocks joined. Raises `Malformed(too_large)` as soon as they pass the size limit."""
    joined = io.BytesIO()
    for block in blocks:
        joined.write(block)
        if joined.tell() > limits.MAX_BYTES:
            raise Malformed(too_large)
    return joined.getvalue()


@contextmanager
def opened(
    found: InputFile, options: ReadOptions, note: Callable[[str], None]
) -> Iterator[LogFile]:
    """Open a file, unpacking it if it is gzipped."""
    with ExitStack() as stack:
        stream: Any = stack.enter_context(found.open())
        depth = found.depth
        while depth <= limits.MAX_ARCHIVE_DEPTH and stream.peek(2).startswith(b"\x1f\x8b"):
            stream, depth = stack.enter_context(gzip.open(stream)), depth + 1
        if depth > limits.MAX_ARCHIVE_DEPTH:
            raise Malformed(f"is packed more than {limits.MAX_ARCHIVE_DEPTH} archives deep")
        yield LogFile(found._replace(depth=depth), stream, options, note)


def zip_members(file: LogFile, suffixes: Suffixes, wanted: str = "") -> Iterator[InputFile]:
    """The logs in a zip, chosen as in a folder. `wanted` keeps to one path inside it."""
    listed = [(_path_of(m), m) for m in file.archive.infolist() if not m.is_dir()]
    paths, goal = {path for path, _ in listed}, PurePosixPath(wanted)
    for path, member in sorted(listed, key=lambda pair: pair[0]):
        opener = partial(_open_member, file.archive, member)
        found = InputFile(f"{file.name}/{path}", opener, depth=file.depth + 1)
        if wanted and goal.is_relative_to(path):
            yield found._replace(inside="/".join(goal.relative_to(path).parts))
        elif (
            (not wanted or path.is_relative_to(goal))
            and suffixes.includes(path.name)
            and not any(is_clutter(part) for part in path.parts if part != "..")
            and not any(belongs_to_a_page(folder, paths.__contains__) for folder in path.parents)
        ):
            yield found._replace(optional=suffixes.is_optional(path.name))


def _path_of(member: zipfile.ZipInfo) -> PurePosixPath:
    name = member.filename
    if not member.flag_bits & _NAME_IS_UTF8:  # macOS and others write UTF-8 without saying so
        stored = name.encode("cp437", "replace")
        name = Decoder("cp437").decode(stored, final=True)
    return PurePosixPath(name.replace("\\", "/").lstrip("/"))


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    if member.flag_bits & _LOCKED:
        raise Malformed("is locked with a password: unpack it first")
    return archive.open(member)
