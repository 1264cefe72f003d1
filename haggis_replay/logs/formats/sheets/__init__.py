"""Score sheets, as spreadsheets save them.

A file gives rows of text (`delimited`, `workbook`). A `header` decides their layout, and they are
cut into `blocks` of one game. A worker turns a block into `facts` and `entries`, and
`games` makes a record of those.
"""

import warnings
from collections.abc import Iterable, Iterator
from pathlib import PurePath

from haggis_replay.errors import Note
from haggis_replay.logs.formats import Part
from haggis_replay.logs.options import ReadOptions
from haggis_replay.logs.origin import Malformed
from haggis_replay.logs.records import Game
from haggis_replay.logs.sources.files import READ_ERRORS, LogFile, describe
from haggis_replay.logs.sources.paths import Suffixes

DESCRIPTION = "a score sheet"
_TEXT, _WORKBOOKS = (".csv", ".tsv"), (".xlsx", ".xlsm", ".ods")
SUFFIXES = Suffixes(if_game=(*_TEXT, *_WORKBOOKS))

_OLD_OR_LOCKED = b"\xd0\xcf\x11\xe0"
_MARKS_OF_A_WORKBOOK = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
_SEARCHED = 1 << 16


def recognise(file: LogFile) -> Iterable[Part] | None:
    if file.optional and PurePath(file.name).name.startswith("~$"):
        return None  # Excel's lock on a workbook that is open
    if file.is_zip or file.head.startswith(_OLD_OR_LOCKED):
        is_workbook = file.suffix in _WORKBOOKS or not file.is_zip or _holds_a_workbook(file)
        return _noted_if_optional(file, _workbook_parts(file)) if is_workbook else None
    start = file.head[:_SEARCHED].decode(errors="replace")
    if file.suffix in _TEXT or any(word in start.lower() for word in ("round", "player")):
        return _text_parts(file, start)
    return None


def read(part: Part, options: ReadOptions) -> Game:
    from haggis_replay.logs.formats.sheets.games import game_of
    from haggis_replay.logs.formats.sheets.parts import block_in

    return game_of(block_in(part), options.running_totals)


def _holds_a_workbook(file: LogFile) -> bool:
    return not _MARKS_OF_A_WORKBOOK.isdisjoint(file.archive.namelist())


def _workbook_parts(file: LogFile) -> Iterator[Part]:
    from haggis_replay.logs.formats.sheets.parts import parts_of
    from haggis_replay.logs.formats.sheets.workbook import worksheets

    if not file.is_zip or "xl/workbook.bin" in file.archive.namelist():
        raise Malformed(
            "this is an .xls or .xlsb workbook, or is locked with a password: "
            "save it as a plain .xlsx, .ods or .csv"
        )
    yield from parts_of(worksheets(file.archive), file)


def _text_parts(file: LogFile, start: str) -> Iterable[Part] | None:
    from haggis_replay.logs.formats.sheets.cells import Worksheet
    from haggis_replay.logs.formats.sheets.delimited import SEPARATORS, rows_of, separator_of
    from haggis_replay.logs.formats.sheets.parts import parts_of

    separator = separator_of(start)
    if not separator and (file.optional or file.suffix not in _TEXT or "\0" in start[:1000]):
        return None
    rows = rows_of(file.text(), separator or max(SEPARATORS, key=start.count))
    return parts_of([Worksheet(None, rows)], file)


def _noted_if_optional(file: LogFile, parts: Iterator[Part]) -> Iterator[Part]:
    """A folder's workbook that cannot be opened may or may not hold games, so it gets a note."""
    try:
        first = next(parts, None)
    except (Malformed, *READ_ERRORS) as error:
        if not file.optional:
            raise
        reason = error.reason if isinstance(error, Malformed) else describe(error)
        warnings.warn(f"{file.name} was skipped: {reason}", Note, stacklevel=2)
        return
    if first:
        yield first
        yield from parts
