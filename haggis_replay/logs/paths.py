"""Finds the input files: those that paths, folders and wildcards name, and open files."""

import glob
import io
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial
from pathlib import Path, PurePath, PurePosixPath
from typing import IO, Any, NamedTuple, TypeAlias, TypeVar

from haggis_replay.errors import HaggisError, brief
from haggis_replay.logs.origin import Malformed

Paths: TypeAlias = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]
Source: TypeAlias = Paths | IO[str] | IO[bytes]
P = TypeVar("P", bound=PurePath)

STDIN = "-"
EXPORT_MANIFEST = "manifest.json"
ARCHIVE_SUFFIXES = (".gz", ".zip")
_AFTER_ZIP = re.compile(r"(?<=\.zip)[/\\]", re.I)
_OWN_PAGE = re.compile(r'<link rel="icon" href="data:,">\s*<title>Haggis')
_OWN_PAGE_WITHIN = 1000
# Browsers name this folder in their user's language.
_PAGE_FOLDER = re.compile(
    r"(.+)(?:_(?:files|fichiers|archivos|bestanden|arquivos|ficheiros|pliki|filer|file)|-Dateien)"
)


class Suffixes(NamedTuple):
    """The suffixes of the files that are read from a folder."""

    always: tuple[str, ...] = ()
    if_game: tuple[str, ...] = ()
    """Files with these suffixes are skipped silently unless they hold a game."""

    def includes(self, name: str) -> bool:
        is_readme = name.split(".")[0].lower() == "readme"
        return suffix_of(name) in self.always + self.if_game and not (is_readme or is_clutter(name))

    def is_optional(self, name: str) -> bool:
        return suffix_of(name) not in self.always


class InputFile(NamedTuple):
    """A file to read, not yet opened."""

    name: str
    open: Callable[[], AbstractContextManager[Any]]
    optional: bool = False
    """True if a folder listed it only in case it holds a game, so other content is no error."""
    depth: int = 0
    """How many archives it is packed in."""
    inside: str = ""
    """For a zip, the one member or folder that was asked for."""
    path: str | None = None
    """Its path, if it is on disk."""


class BadPath(NamedTuple):
    """A path that gave no file to read, and the reason."""

    source: str
    reason: str
    missing: bool = False
    """True if there is no log at all, as opposed to one that cannot be read."""


def path_list(paths: Paths) -> list[str]:
    """One path or several, as a list of strings."""
    if is_open_file(paths):
        raise HaggisError("expected the path of a log, not an open file: read it with read_all")
    given = list(paths) if isinstance(paths, Iterable) and not isinstance(paths, str) else [paths]
    for path in given:
        is_text = isinstance(path, str) and "\n" in path.strip() and not os.path.lexists(path)
        if is_text:
            raise HaggisError(
                f"expected the path of a log, not {brief(path)}: hr.loads reads text, "
                "and hr.read_all(io.StringIO(text)) reads several games"
            )
        if not isinstance(path, str | os.PathLike):
            raise HaggisError(f"expected the path of a log, not {brief(path)}")
    return [os.fspath(path) for path in given]


def is_open_file(given: object) -> bool:
    return hasattr(given, "read") and not isinstance(given, os.PathLike)


def from_open_file(file: Any) -> InputFile:
    """An input for a text or binary file that the caller opened, and that stays open."""
    name = getattr(file, "name", None)
    return InputFile(
        printable(name) if isinstance(name, str) else "<file>", partial(_borrowed, file)
    )


def files_of(given: str, suffixes: Suffixes) -> Iterator[InputFile | BadPath]:
    """The files that a path names: a file, a folder, a wildcard, a zip's member or `-`."""
    path = os.path.expanduser(given)  # noqa: PTH111 (keeps the rest as it was typed)
    if path == STDIN:
        yield InputFile(STDIN, lambda: _borrowed(sys.stdin.buffer if sys.stdin else io.BytesIO()))
    elif os.path.lexists(path):
        yield from _file_or_folder(path, suffixes)
    elif member := _in_archive(path):
        yield member
    elif matches := list(_expand(path, suffixes)):
        yield from matches
    elif path.lower().startswith(("http://", "https://")):
        reason = "nothing is fetched from the web: save the page, or copy its text into a file"
        yield BadPath(printable(given), reason, missing=True)
    else:
        reason = "no log matches" if glob.has_magic(path) else "no such file or folder"
        yield BadPath(printable(given), reason, missing=True)


def is_export(folder: Path) -> bool:
    """Whether a folder holds tables that `export` wrote."""
    try:
        with (folder / EXPORT_MANIFEST).open("rb") as manifest:
            return b'"haggis-export/' in manifest.read(200)
    except OSError:
        return False


def is_own_page(start: str) -> bool:
    """Whether a file that starts with this text is a report or replay that this package wrote."""
    return bool(_OWN_PAGE.search(start, 0, _OWN_PAGE_WITHIN))


def page_start(path: Path, size: int) -> str:
    """The start of an HTML file, to search for markup. Empty if it cannot be read."""
    with suppress(OSError):
        if path.is_file():
            with path.open(encoding="ascii", errors="replace") as page:
                return page.read(size)
    return ""


def _holds_own_page(path: Path) -> bool:
    is_page = suffix_of(path.name) in (".html", ".htm")
    return is_page and is_own_page(page_start(path, _OWN_PAGE_WITHIN))


def belongs_to_a_page(folder: P, exists: Callable[[P], bool]) -> bool:
    """Whether a folder is the `NAME_files` that a browser saves beside `NAME.html`."""
    page = _PAGE_FOLDER.fullmatch(folder.name)
    return any(exists(folder.parent / f"{page[1]}.{end}") for end in ("html", "htm") if page)


def suffix_of(name: str) -> str:
    return os.path.splitext(name)[1].lower()  # noqa: PTH122 (a Path costs more than a small file)


def describe(error: Exception) -> str:
    """The reason to give for a file that raised this error as it was read."""
    if isinstance(error, OSError) and error.strerror:
        return f"cannot be read: {error.strerror.lower()}"
    if isinstance(error, UnicodeError | io.UnsupportedOperation):
        return f"cannot be read: {error}"
    return f"cannot be unpacked: {error}"


def printable(name: str) -> str:
    """A file name with any undecodable bytes escaped."""
    return name.encode(errors="backslashreplace").decode()


def _on_disk(path: str, optional: bool = False, inside: str = "") -> InputFile:
    return InputFile(printable(path), partial(open, path, "rb"), optional, 0, inside, path)


def _in_archive(path: str) -> InputFile | None:
    """The input for a path like `archive.zip/member`, with either kind of slash."""
    for slash in _AFTER_ZIP.finditer(path):
        if os.path.isfile(archive := path[: slash.start()]):  # noqa: PTH113 (never raises)
            inside = PurePosixPath(path[slash.end() :].replace("\\", "/").lstrip("/"))
            return _on_disk(archive, inside="/".join(inside.parts))
    return None


def _expand(pattern: str, suffixes: Suffixes) -> Iterator[InputFile | BadPath]:
    """The files that a wildcard matches, without those that a folder would skip."""
    for path in sorted(map(Path, glob.glob(pattern, recursive=True))):  # noqa: PTH207
        if path.is_dir():
            if "**" not in pattern:
                yield from _file_or_folder(str(path), suffixes)
        elif pattern.endswith("*"):
            yield from _if_included(path, suffixes)
        elif not _holds_own_page(path):
            yield _on_disk(str(path))


def _file_or_folder(path: str, suffixes: Suffixes) -> Iterator[InputFile | BadPath]:
    if not os.path.isdir(path):  # noqa: PTH112 (never raises)
        yield _on_disk(path)
    elif is_export(Path(path)):
        yield BadPath(printable(path), "is an export of tables, and this needs the logs")
    else:
        yield from list(_walk(Path(path), suffixes, set()))


def _walk(folder: Path, suffixes: Suffixes, visited: set[Path]) -> Iterator[InputFile | BadPath]:
    if folder.resolve() in visited or is_export(folder):
        return
    visited.add(folder.resolve())
    try:
        paths = sorted(folder.iterdir(), key=os.path.normcase)  # text sorts faster than paths
        entries = [(path, path.is_dir()) for path in paths]
    except OSError as error:
        yield BadPath(printable(str(folder)), describe(error))
        return
    for path, is_folder in entries:
        if not is_folder:
            yield from _if_included(path, suffixes)
        elif not is_clutter(path.name) and not belongs_to_a_page(path, Path.is_file):
            yield from _walk(path, suffixes, visited)


def _if_included(path: Path, suffixes: Suffixes) -> Iterator[InputFile]:
    if suffixes.includes(path.name) and not _holds_own_page(path):
        optional = suffixes.is_optional(path.name)
        if not optional or path.is_file():
            yield _on_disk(str(path), optional)


def is_clutter(name: str) -> bool:
    """Whether a file or folder is hidden, or was left by Office or macOS."""
    return name.startswith((".", "~$")) or name == "__MACOSX"


def _borrowed(file: Any) -> AbstractContextManager[Any]:
    """A caller's open file as a binary stream with `peek`. The caller's file stays open."""
    if getattr(file, "closed", False):
        raise Malformed("cannot be read: the file is closed")
    return nullcontext(file) if hasattr(file, "peek") else io.BufferedReader(_RawStream(file))


class _RawStream(io.RawIOBase):
    """The content of any object with `read`, as bytes. Text is given as UTF-8."""

    def __init__(self, file: Any) -> None:
        self._file, self._pending = file, b""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._pending or self._file.read(len(buffer))
        data = data.encode() if isinstance(data, str) else data
        size = min(len(data), len(buffer))
        buffer[:size], self._pending = data[:size], data[size:]
        return size
