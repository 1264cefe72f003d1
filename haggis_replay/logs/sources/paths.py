"""Finds the files that some paths stand for."""

import glob
import io
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from pathlib import Path, PurePath, PurePosixPath
from typing import Any, NamedTuple, TypeAlias, TypeVar

from haggis_replay.errors import HaggisError, brief
from haggis_replay.logs.sources.files import describe, suffix_of

Paths: TypeAlias = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]
P = TypeVar("P", bound=PurePath)

STDIN = "-"
EXPORT_MANIFEST = "manifest.json"
ARCHIVE_SUFFIXES = (".gz", ".zip")
_AFTER_ZIP = re.compile(r"(?<=\.zip)[/\\]", re.I)
_OWN_PAGE = re.compile(rb'<link rel="icon" href="data:,">\s*<title>Haggis')
_OWN_PAGE_WITHIN = 1000
# Browsers name this folder in their user's language.
_PAGE_FOLDER = re.compile(
    r"(.+)(?:_(?:files|fichiers|archivos|bestanden|arquivos|ficheiros|pliki|filer|file)|-Dateien)"
)


class Suffixes(NamedTuple):
    """Which files a folder gives."""

    always: tuple[str, ...] = ()
    if_game: tuple[str, ...] = ()
    """These are passed over in silence unless they hold a game."""

    def gives(self, name: str) -> bool:
        is_readme = name.split(".")[0].lower() == "readme"
        return suffix_of(name) in self.always + self.if_game and not (is_readme or is_clutter(name))

    def is_optional(self, name: str) -> bool:
        return suffix_of(name) not in self.always


class Found(NamedTuple):
    """A file that is not open yet."""

    name: str
    open: Callable[[], AbstractContextManager[Any]]
    optional: bool = False
    depth: int = 0
    """How many archives it lies in."""
    inside: str = ""
    """Of a zip, the one member or folder that was asked for."""
    path: str | None = None
    """Where it is, if on disk."""


class Failure(NamedTuple):
    source: str
    reason: str
    missing: bool = False


def path_list(paths: Paths) -> list[str]:
    given = list(paths) if isinstance(paths, Iterable) and not isinstance(paths, str) else [paths]
    for path in given:
        is_text = isinstance(path, str) and path.count("\n") > 2 and not os.path.lexists(path)
        if is_text or not isinstance(path, str | os.PathLike):
            raise HaggisError(f"expected the path of a log, not {brief(path)}")
    return [os.fspath(path) for path in given]


def files_of(given: str, suffixes: Suffixes) -> Iterator[Found | Failure]:
    path = os.path.expanduser(given)  # noqa: PTH111 (keeps the rest as it was typed)
    if path == STDIN:
        yield Found(STDIN, lambda: nullcontext(_standard_input()))
    elif os.path.lexists(path):
        yield from _file_or_folder(path, suffixes)
    elif member := _in_archive(path):
        yield member
    elif matches := list(_expand(path, suffixes)):
        yield from matches
    elif path.lower().startswith(("http://", "https://")):
        reason = "nothing is fetched from the web: save the page, or copy its text into a file"
        yield Failure(printable(given), reason, missing=True)
    else:
        reason = "no log matches" if glob.has_magic(path) else "no such file or folder"
        yield Failure(printable(given), reason, missing=True)


def is_export(folder: Path) -> bool:
    try:
        with (folder / EXPORT_MANIFEST).open("rb") as manifest:
            return b'"haggis-export/' in manifest.read(200)
    except OSError:
        return False


def is_own_page(head: bytes) -> bool:
    """Whether a file is a report or a replay that this package wrote, perhaps beside its log."""
    return bool(_OWN_PAGE.search(head, 0, _OWN_PAGE_WITHIN))


def _holds_own_page(path: Path) -> bool:
    if suffix_of(path.name) not in (".html", ".htm") or not path.is_file():
        return False
    try:
        with path.open("rb") as page:
            return is_own_page(page.read(_OWN_PAGE_WITHIN))
    except OSError:
        return False


def belongs_to_a_page(folder: P, exists: Callable[[P], bool]) -> bool:
    """A browser saves a page's scripts and frames in `NAME_files`, beside `NAME.html`."""
    page = _PAGE_FOLDER.fullmatch(folder.name)
    return any(exists(folder.parent / f"{page[1]}.{end}") for end in ("html", "htm") if page)


def printable(name: str) -> str:
    return name.encode(errors="backslashreplace").decode()


def _on_disk(path: str, optional: bool = False, inside: str = "") -> Found:
    return Found(printable(path), partial(open, path, "rb"), optional, 0, inside, path)


def _in_archive(path: str) -> Found | None:
    """For a source like `archive.zip/member`, with either kind of slash."""
    for slash in _AFTER_ZIP.finditer(path):
        if os.path.isfile(archive := path[: slash.start()]):  # noqa: PTH113 (never raises)
            inside = PurePosixPath(path[slash.end() :].replace("\\", "/").lstrip("/"))
            return _on_disk(archive, inside="/".join(inside.parts))
    return None


def _expand(pattern: str, suffixes: Suffixes) -> Iterator[Found | Failure]:
    """What a wildcard matches, less what a folder would skip."""
    for path in sorted(map(Path, glob.glob(pattern, recursive=True))):  # noqa: PTH207
        if path.is_dir():
            if "**" not in pattern:
                yield from _file_or_folder(str(path), suffixes)
        elif pattern.endswith("*"):
            yield from _if_given(path, suffixes)
        elif not _holds_own_page(path):
            yield _on_disk(str(path))


def _file_or_folder(path: str, suffixes: Suffixes) -> Iterator[Found | Failure]:
    if not os.path.isdir(path):  # noqa: PTH112 (never raises)
        yield _on_disk(path)
    elif is_export(Path(path)):
        yield Failure(printable(path), "is an export of tables, and this needs the logs")
    else:
        yield from list(_walk(Path(path), suffixes, set()))


def _walk(folder: Path, suffixes: Suffixes, visited: set[Path]) -> Iterator[Found | Failure]:
    if folder.resolve() in visited or is_export(folder):
        return
    visited.add(folder.resolve())
    try:
        entries = [(path, path.is_dir()) for path in sorted(folder.iterdir())]
    except OSError as error:
        yield Failure(printable(str(folder)), describe(error))
        return
    for path, is_folder in entries:
        if not is_folder:
            yield from _if_given(path, suffixes)
        elif not is_clutter(path.name) and not belongs_to_a_page(path, Path.is_file):
            yield from _walk(path, suffixes, visited)


def _if_given(path: Path, suffixes: Suffixes) -> Iterator[Found]:
    if suffixes.gives(path.name) and not _holds_own_page(path):
        optional = suffixes.is_optional(path.name)
        if not optional or path.is_file():
            yield _on_disk(str(path), optional)


def is_clutter(name: str) -> bool:
    return name.startswith((".", "~$")) or name == "__MACOSX"


def _standard_input() -> io.BufferedIOBase:
    stream: Any = sys.stdin.buffer if sys.stdin else io.BytesIO()
    return stream if hasattr(stream, "peek") else io.BufferedReader(stream)
