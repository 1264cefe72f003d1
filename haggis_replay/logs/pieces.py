"""Offers each file to the formats, and gives its games unread, as pieces for any process."""

import warnings
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from haggis_replay.errors import Note, brief
from haggis_replay.logs import formats
from haggis_replay.logs.formats import Part
from haggis_replay.logs.options import DEFAULTS, ReadOptions
from haggis_replay.logs.origin import Malformed
from haggis_replay.logs.sources import archives, encodings
from haggis_replay.logs.sources.files import READ_ERRORS, LogFile, describe
from haggis_replay.logs.sources.paths import (
    ARCHIVE_SUFFIXES,
    Failure,
    Found,
    Paths,
    Suffixes,
    files_of,
    is_own_page,
    path_list,
    printable,
)

_OWN_PAGE = "this is a page that haggis wrote, and no log: give the log that it was made from"
_DOCUMENTS = {
    ".rtf": "rich text",
    ".doc": "a Word document",
    ".docx": "a Word document",
    ".odt": "a word processor's document",
    ".pages": "a Pages document",
    ".pdf": "a PDF",
    ".webarchive": "a Safari web archive",
}
"""What people paste a page into, or save it as, that no format reads."""


class Piece(NamedTuple):
    """The bytes of one game or, with a `problem`, the place of one that could not be had."""

    source: str
    number: int
    part: Part
    format: str = ""
    options: ReadOptions = DEFAULTS
    missing: bool = False
    """The path leads to no log at all, so this is not even a bad game."""

    @property
    def data(self) -> bytes:
        return self.part.data

    @property
    def problem(self) -> str | None:
        return self.part.problem


def pieces(paths: Paths, options: ReadOptions = DEFAULTS) -> Iterator[Piece]:
    if options.encoding is not None:
        encodings.check(options.encoding)
    for path in path_list(paths):
        yield from _gathered(files_of(path, _suffixes()), options, _no_logs(printable(path)))


def input_files(paths: Paths) -> Iterator[str]:
    """The files on disk that reading these paths would open."""
    return (found.path for found in _all_found(paths) if found.path)


def total_size(paths: Paths) -> int | None:
    """How many bytes the logs hold; None where that cannot be told without reading them."""
    files = [Path(found.path or "") for found in _all_found(paths)]
    if all(path.is_file() and path.suffix.lower() not in ARCHIVE_SUFFIXES for path in files):
        return sum(path.stat().st_size for path in files)
    return None


def _all_found(paths: Paths) -> Iterator[Found]:
    for path in path_list(paths):
        yield from (found for found in files_of(path, _suffixes()) if isinstance(found, Found))


@cache
def _suffixes() -> Suffixes:
    each = [formats.named(name).SUFFIXES for name in formats.NAMES]
    always = [suffix for suffixes in each for suffix in suffixes.always]
    if_game = [suffix for suffixes in each for suffix in suffixes.if_game]
    return Suffixes((*dict.fromkeys(always), *ARCHIVE_SUFFIXES), (*dict.fromkeys(if_game),))


def _no_logs(source: str) -> Failure:
    always, if_game = map(", ".join, _suffixes())
    return Failure(source, f"holds no logs ({always}, or a game in {if_game})", missing=True)


def _failed(failure: Failure) -> Piece:
    return Piece(failure.source, 1, Part(b"", problem=failure.reason), missing=failure.missing)


def _gathered(
    files: Iterable[Found | Failure], options: ReadOptions, if_none: Failure | None
) -> Iterator[Piece]:
    for found in files:
        for piece in [_failed(found)] if isinstance(found, Failure) else _of_file(found, options):
            if_none = None
            yield piece
    if if_none:
        yield _failed(if_none)


def _of_file(found: Found, options: ReadOptions) -> Iterator[Piece]:
    count = 0
    try:
        with archives.opened(found, options) as file:
            if found.inside:
                absent = Failure(f"{file.name}/{found.inside}", "no such log in the archive", True)
                inside = archives.members(file, _suffixes(), found.inside) if file.is_zip else ()
                yield from _gathered(inside, options, absent)
            elif is_own_page(file.head):
                if not found.depth:  # a zip passes over it, as a folder does
                    raise Malformed(_OWN_PAGE)
            elif claim := _claim(file):
                for piece in _numbered(file, *claim):
                    count += 1
                    yield piece
            elif file.is_zip and not file.optional and file.suffix not in _DOCUMENTS:
                members = archives.members(file, _suffixes())
                yield from _gathered(members, options, _no_logs(file.name))
            elif not file.optional:
                raise Malformed(_unrecognised(file))
    except Malformed as error:
        yield Piece(found.name, count + 1, Part(b"", error.line, error.reason))
    except READ_ERRORS as error:
        yield Piece(found.name, count + 1, Part(b"", problem=describe(error)))


def _claim(file: LogFile) -> tuple[str, Iterable[Part]] | None:
    for name in formats.NAMES:
        if (parts := formats.named(name).recognise(file)) is not None:
            return name, parts
    return None


def _numbered(file: LogFile, format: str, parts: Iterable[Part]) -> Iterator[Piece]:
    number, noted = 0, False
    for number, part in enumerate(parts, 1):
        if file.guessed_encoding and not noted:
            guess = f"{file.name} is not UTF-8, so its encoding was guessed to be Windows-1252"
            warnings.warn(f"{guess}: if names look wrong, {encodings.ADVICE}", Note, stacklevel=2)
            noted = True
        yield Piece(file.name, number, part, format, file.options)
    if not number and not file.optional:
        raise Malformed("it holds no games")


def _unrecognised(file: LogFile) -> str:
    if file.suffix in _DOCUMENTS:
        return (
            f"this is {_DOCUMENTS[file.suffix]}, which is not read: "
            "copy the game's text into a plain text file (.txt)"
        )
    if b"\0" in file.head[:1000]:
        return "this is not a text file, so it is no log"
    start = file.head.lstrip()[:40].decode(errors="replace").splitlines()[:1]
    return (
        f"this text, which starts {brief(''.join(start))}, is no record of Haggis: give a JSON "
        'log, a score sheet, or all of the page that "View game replay" opens on Board Game Arena'
    )
