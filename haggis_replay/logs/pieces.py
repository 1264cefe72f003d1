"""Splits the input files into pieces: one unparsed game each, which any process can then read."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple, cast

from haggis_replay.errors import HaggisError, Note, brief
from haggis_replay.logs import dates, decoding, formats
from haggis_replay.logs.files import READ_ERRORS, LogFile, opened, zip_members
from haggis_replay.logs.formats import Part
from haggis_replay.logs.options import DEFAULTS, ReadOptions
from haggis_replay.logs.origin import Malformed
from haggis_replay.logs.paths import (
    ARCHIVE_SUFFIXES,
    BadPath,
    InputFile,
    Paths,
    Source,
    Suffixes,
    describe,
    files_of,
    from_open_file,
    is_open_file,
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
"""Kinds of document that people keep a game in, and that no format reads."""


class Piece(NamedTuple):
    """One unparsed game, with its file, its number there and its format."""

    source: str
    number: int
    part: Part
    format: str = ""
    options: ReadOptions = DEFAULTS
    missing: bool = False
    """True if the path has no log at all, as opposed to a game that cannot be read."""

    @property
    def data(self) -> bytes:
        return self.part.data

    @property
    def problem(self) -> str | None:
        return self.part.problem


def _warn(note: str) -> None:
    warnings.warn(note, Note, stacklevel=3)


def pieces(
    source: Source, options: ReadOptions = DEFAULTS, note: Callable[[str], None] = _warn
) -> Iterator[Piece]:
    """A piece for each game of some paths or an open file. A bad file gives one with a `problem`.

    `note` is called with each note about a file, such as a guessed encoding.
    """
    if options.encoding is not None:
        decoding.require_known(options.encoding)
    if options.dates not in (None, *dates.ORDERS):
        raise HaggisError(f'the order of dates is "dmy" or "mdy", not {brief(options.dates)}')
    if options.columns is not None:
        from haggis_replay.logs.formats.sheets.headings import Glossary

        Glossary(options.columns)  # an unknown meaning is refused before any file is read
    splitter = _Splitter(options, note)
    if is_open_file(source):
        yield from splitter.of_file(from_open_file(source))
        return
    for path in path_list(cast(Paths, source)):
        yield from splitter.of_files(files_of(path, _suffixes()), _no_logs(printable(path)))


def found_files(paths: Paths) -> Iterator[InputFile]:
    """The files that reading these paths would open."""
    for path in path_list(paths):
        yield from (found for found in files_of(path, _suffixes()) if isinstance(found, InputFile))


def file_pieces(found: InputFile) -> Iterator[Piece]:
    """The pieces of one of the `found_files`, without any notes."""
    return _Splitter(DEFAULTS, lambda _: None).of_file(found)


def input_files(paths: Paths) -> Iterator[str]:
    """The paths of those `found_files` that are on disk."""
    return (found.path for found in found_files(paths) if found.path)


def total_size(paths: Paths) -> int | None:
    """The size of the logs in bytes, or None if they would have to be read to know it."""
    files = [Path(found.path or "") for found in found_files(paths)]
    if all(path.is_file() and path.suffix.lower() not in ARCHIVE_SUFFIXES for path in files):
        return sum(path.stat().st_size for path in files)
    return None


class _Splitter(NamedTuple):
    options: ReadOptions
    note: Callable[[str], None]

    def of_files(self, files: Iterable[InputFile | BadPath], if_none: BadPath) -> Iterator[Piece]:
        is_empty = True
        for found in files:
            for piece in [_failed(found)] if isinstance(found, BadPath) else self.of_file(found):
                is_empty = False
                yield piece
        if is_empty:
            yield _failed(if_none)

    def of_file(self, found: InputFile) -> Iterator[Piece]:
        count = 0
        try:
            with opened(found, self.options, self.note) as file:
                if found.inside:
                    members = zip_members(file, _suffixes(), found.inside) if file.is_zip else ()
                    name = f"{file.name}/{found.inside}"
                    absent = BadPath(name, "no such log in the archive", missing=True)
                    yield from self.of_files(members, absent)
                elif is_own_page(file.start):
                    if not found.depth:  # a zip skips it, as a folder does
                        raise Malformed(_OWN_PAGE)
                elif recognised := _recognise(file):
                    for piece in _numbered(file, *recognised):
                        count += 1
                        yield piece
                elif file.is_zip and not file.optional and file.suffix not in _DOCUMENTS:
                    yield from self.of_files(zip_members(file, _suffixes()), _no_logs(file.name))
                elif not file.optional:
                    raise Malformed(_why_unrecognised(file))
        except Malformed as error:
            yield Piece(found.name, count + 1, Part(b"", error.line, error.reason))
        except READ_ERRORS as error:
            yield Piece(found.name, count + 1, Part(b"", problem=describe(error)))


@cache
def _suffixes() -> Suffixes:
    each = [formats.named(name).SUFFIXES for name in formats.NAMES]
    always = [suffix for suffixes in each for suffix in suffixes.always]
    if_game = [suffix for suffixes in each for suffix in suffixes.if_game]
    return Suffixes((*dict.fromkeys(always), *ARCHIVE_SUFFIXES), (*dict.fromkeys(if_game),))


def _no_logs(source: str) -> BadPath:
    always, if_game = map(", ".join, _suffixes())
    return BadPath(source, f"holds no logs ({always}, or a game in {if_game})", missing=True)


def _failed(path: BadPath) -> Piece:
    return Piece(path.source, 1, Part(b"", problem=path.reason), missing=path.missing)


def _recognise(file: LogFile) -> tuple[str, Iterable[Part]] | None:
    """The name of the first format that recognises the file, and the file's games."""
    for name in formats.NAMES:
        if (parts := formats.named(name).recognise(file)) is not None:
            return name, parts
    return None


def _numbered(file: LogFile, format: str, parts: Iterable[Part]) -> Iterator[Piece]:
    number, noted = 0, False
    for number, part in enumerate(parts, 1):
        if file.decoder.encoding.guessed and not noted:
            guess = f"{file.name} is not UTF-8, so its encoding was guessed to be Windows-1252"
            file.note(f"{guess}: if names look wrong, {decoding.ADVICE}")
            noted = True
        yield Piece(file.name, number, part, format, file.options)
    if not number and not file.optional:
        raise Malformed("it holds no games")


def _why_unrecognised(file: LogFile) -> str:
    if file.suffix in _DOCUMENTS:
        return (
            f"this is {_DOCUMENTS[file.suffix]}, which is not read: "
            "copy the game's text into a plain text file (.txt)"
        )
    if "\0" in file.start[:1000]:
        return decoding.NOT_TEXT
    start = file.start.lstrip()[:40].splitlines()[:1]
    return (
        f"this text, which starts {brief(''.join(start))}, is no record of Haggis: give a JSON "
        'log, a score sheet, or all of the page that "View game replay" opens on Board Game Arena'
    )
