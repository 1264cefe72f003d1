"""Finds the logs that some paths stand for, in folders and archives too."""

import glob
import gzip
import io
import os
import sys
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from lzma import LZMAError
from pathlib import Path, PurePath, PurePosixPath
from typing import Any, NamedTuple, TypeAlias

from haggis_replay.logs import limits

Paths: TypeAlias = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]

STDIN = "-"
LOG_SUFFIXES = (".json", ".jsonl", ".html", ".gz", ".zip")
EXPORT_MANIFEST = "manifest.json"
READ_ERRORS = (
    OSError,
    EOFError,
    ValueError,
    RuntimeError,
    zlib.error,
    LZMAError,
    zipfile.BadZipFile,
)
_NO_LOGS = f"holds no logs ({', '.join(LOG_SUFFIXES)})"


class Opened(NamedTuple):
    """A log's unpacked bytes. The stream closes when the next log is asked for."""

    source: str
    stream: io.BufferedIOBase


class Failure(NamedTuple):
    source: str
    reason: str


def path_list(paths: Paths) -> list[str]:
    return [os.fspath(p) for p in ([paths] if isinstance(paths, str | os.PathLike) else paths)]


def open_logs(paths: Paths) -> Iterator[Opened | Failure]:
    for found in find_files(paths):
        if isinstance(found, Failure):
            yield found
        elif found == STDIN:
            yield from _unpack(STDIN, lambda: nullcontext(_standard_input()), 0)
        elif archive := _archive_holding(found):
            yield from _member(archive, str(Path(found)))
        else:
            yield from _unpack(_printable(found), partial(Path(found).open, "rb"), 0)


def find_files(paths: Paths) -> Iterator[str | Failure]:
    for given in path_list(paths):
        path = os.path.expanduser(given)  # noqa: PTH111 (keeps the rest as it was typed)
        if path == STDIN or os.path.lexists(path) or _archive_holding(path):
            yield from _files_of(path)
        elif matches := _expand(path):
            for match in matches:
                yield from _files_of(match)
        else:
            reason = "no log matches" if glob.has_magic(path) else "no such file or folder"
            yield Failure(_printable(given), reason)


def is_export(folder: Path) -> bool:
    try:
        with (folder / EXPORT_MANIFEST).open("rb") as manifest:
            return b'"haggis-export/' in manifest.read(200)
    except OSError:
        return False


def describe(error: Exception) -> str:
    if isinstance(error, OSError) and error.strerror:
        return f"cannot be read: {error.strerror.lower()}"
    if isinstance(error, UnicodeError):
        return "is damaged: it starts as UTF-16 text and does not go on so"
    return f"cannot be unpacked: {error}"


def _archive_holding(path: str) -> Path | None:
    """For a source like `archive.zip/member`, the archive."""
    return next((p for p in Path(path).parents if p.suffix.lower() == ".zip" and p.is_file()), None)


def _member(archive: Path, source: str) -> Iterator[Opened | Failure]:
    for log in _unpack(str(archive), partial(archive.open, "rb"), 0):
        if log.source == source:
            yield log
            return
    yield Failure(_printable(source), "no such log in the archive")


def _expand(pattern: str) -> list[str]:
    """What a wildcard matches, less what a folder would skip."""
    matches = sorted(map(Path, glob.glob(pattern, recursive=True)))  # noqa: PTH207
    if "**" in pattern:
        matches = [path for path in matches if not path.is_dir()]
    any_suffix = pattern.endswith("*")
    return [str(p) for p in matches if not any_suffix or p.is_dir() or _is_log(PurePath(p.name))]


def _files_of(path: str) -> Iterator[str | Failure]:
    if path == STDIN or not os.path.isdir(path):  # noqa: PTH112 (never raises)
        yield path
    elif is_export(Path(path)):
        yield Failure(_printable(path), "is an export of tables, and this needs the logs")
    else:
        yield from list(_walk(Path(path), set())) or [Failure(_printable(path), _NO_LOGS)]


def _walk(folder: Path, visited: set[Path]) -> Iterator[str | Failure]:
    if folder.resolve() in visited or is_export(folder):
        return
    visited.add(folder.resolve())
    try:
        entries = [(path, path.is_dir()) for path in sorted(folder.iterdir())]
    except OSError as error:
        yield Failure(_printable(str(folder)), describe(error))
        return
    for path, is_folder in entries:
        if is_folder and not _is_clutter(path.name) and not _belongs_to_a_page(path):
            yield from _walk(path, visited)
        elif _is_log(PurePath(path.name)):
            yield str(path)


def _belongs_to_a_page(folder: Path) -> bool:
    """A browser saves a page's scripts and frames in `NAME_files`, beside `NAME.html`."""
    page = folder.parent / f"{folder.name.removesuffix('_files')}.html"
    return folder.name.endswith("_files") and page.is_file()


def _is_clutter(name: str) -> bool:
    return name.startswith((".", "~$")) or name == "__MACOSX"


def _is_log(path: PurePath) -> bool:
    wanted = path.suffix.lower() in LOG_SUFFIXES and path.name.split(".")[0].lower() != "readme"
    return wanted and not any(_is_clutter(part) for part in path.parts if part != "..")


def _printable(name: str) -> str:
    return name.encode(errors="backslashreplace").decode()


def _standard_input() -> io.BufferedIOBase:
    stream: Any = sys.stdin.buffer if sys.stdin else io.BytesIO()
    return stream if hasattr(stream, "peek") else io.BufferedReader(stream)


def _unpack(
    source: str, open_stream: Callable[[], AbstractContextManager[Any]], depth: int
) -> Iterator[Opened | Failure]:
    if depth > limits.MAX_ARCHIVE_DEPTH:
        yield Failure(source, f"is packed more than {limits.MAX_ARCHIVE_DEPTH} archives deep")
        return
    try:
        with open_stream() as stream:
            magic = stream.peek(4)[:4]
            if magic.startswith(b"\x1f\x8b"):
                yield from _unpack(source, partial(gzip.open, stream), depth + 1)
            elif magic in (b"PK\x03\x04", b"PK\x05\x06"):
                yield from _unzip(source, stream, depth)
            else:
                yield Opened(source, stream)
    except READ_ERRORS as error:
        yield Failure(source, describe(error))


def _unzip(source: str, stream: Any, depth: int) -> Iterator[Opened | Failure]:
    if depth or not stream.seekable():
        stream = io.BytesIO(stream.read(limits.MAX_BYTES + 1))
        if stream.seek(0, io.SEEK_END) > limits.MAX_BYTES:
            raise ValueError(f"a piped or nested zip is limited to {limits.MAX_BYTES >> 20} MB")
    with zipfile.ZipFile(stream) as archive:
        members = [m for m in archive.infolist() if not m.is_dir()]
        members = [m for m in members if _is_log(PurePosixPath(m.filename))]
        if not members:
            yield Failure(source, _NO_LOGS)
        for member in sorted(members, key=lambda m: PurePosixPath(m.filename)):
            name = f"{source}/{member.filename}"
            if member.flag_bits & 1:
                yield Failure(name, "is locked with a password: unpack it first")
            else:
                yield from _unpack(name, partial(archive.open, member), depth + 1)


def total_size(paths: Paths) -> int | None:
    """How many bytes the logs hold; None where that cannot be told without reading them."""
    found = [Path(path) for path in find_files(paths) if isinstance(path, str)]
    if all(path.is_file() and path.suffix.lower() not in (".gz", ".zip") for path in found):
        return sum(path.stat().st_size for path in found)
    return None
