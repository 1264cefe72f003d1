"""Score sheets, as spreadsheets save them.

`delimited` and `workbook` turn a file into rows of text (`cells`). `headings` says what a heading
means, `header` which layout they make, and `tables` finds the headers. `blocks` splits a table
into games, which `parts` hands on. A worker turns a block into `entries`, and `game` builds the
record. `notes` warns of what may be misread, and `advice` explains a sheet that fits no layout.
They are all imported on first use, since this module is loaded to read any log.
"""

from collections.abc import Iterable, Iterator
from pathlib import PurePath

from msgspec import msgpack

from haggis_replay.logs.files import READ_ERRORS, LogFile
from haggis_replay.logs.formats import Part
from haggis_replay.logs.formats.sheets.cells import Worksheet
from haggis_replay.logs.options import ReadOptions
from haggis_replay.logs.origin import Malformed
from haggis_replay.logs.paths import Suffixes, describe
from haggis_replay.logs.records import Game

DESCRIPTION = "a score sheet"
_TEXT, _WORKBOOKS = (".csv", ".tsv"), (".xlsx", ".xlsm", ".ods")
SUFFIXES = Suffixes(if_game=(*_TEXT, *_WORKBOOKS))

_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
"""How an `.xls` file starts, and any workbook that is locked with a password."""
_WORKBOOK_MEMBERS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
_HEADER_WITHIN = 1 << 16
"""How many characters at the start of a text file are searched for a header."""


def recognise(file: LogFile) -> Iterable[Part] | None:
    if file.optional and PurePath(file.name).name.startswith("~$"):
        return None  # Excel's lock on a workbook that is open
    if _is_workbook(file):
        return _skipped_if_unreadable(file, _workbook_parts(file))
    return None if file.is_zip else _text_parts(file)


def read(part: Part, options: ReadOptions) -> Game:
    from haggis_replay.logs.formats.sheets.blocks import Block
    from haggis_replay.logs.formats.sheets.game import read_game

    block, date_orders = msgpack.decode(part.data, type=tuple[Block, list[str]])
    return read_game(block, date_orders, options.running_totals)


def _is_workbook(file: LogFile) -> bool:
    if not file.is_zip:
        return file.signature.startswith(_OLE_SIGNATURE)
    return file.suffix in _WORKBOOKS or not _WORKBOOK_MEMBERS.isdisjoint(file.archive.namelist())


def _workbook_parts(file: LogFile) -> Iterator[Part]:
    from haggis_replay.logs.formats.sheets.parts import game_parts
    from haggis_replay.logs.formats.sheets.workbook import read_worksheets

    if not file.is_zip or "xl/workbook.bin" in file.archive.namelist():
        raise Malformed(
            "this is an .xls or .xlsb workbook, or is locked with a password: "
            "save it as a plain .xlsx, .ods or .csv"
        )
    yield from game_parts(read_worksheets(file.archive), file)


def _text_parts(file: LogFile) -> Iterable[Part] | None:
    from haggis_replay.logs.formats.sheets.delimited import SEPARATORS, find_separator, read_rows
    from haggis_replay.logs.formats.sheets.headings import Glossary
    from haggis_replay.logs.formats.sheets.parts import game_parts

    start = file.start[:_HEADER_WITHIN]
    separator = find_separator(start, Glossary(file.options.columns or {}))
    if not separator and (file.suffix not in _TEXT or "\0" in start[:1000]):
        return None
    if separator or not file.optional:
        rows = read_rows(file.text(), separator or max(SEPARATORS, key=start.count))
        return game_parts([Worksheet(None, rows)], file)
    # It holds no game, so its start is enough to tell whether it deserves a note.
    rows = read_rows(start, max(SEPARATORS, key=start.count))
    return (part for part in game_parts([Worksheet(None, rows)], file) if not part.problem)


def _skipped_if_unreadable(file: LogFile, parts: Iterator[Part]) -> Iterator[Part]:
    """A workbook's parts. In a folder, one that cannot be opened gets a note and not an error."""
    try:
        first = next(parts, None)
    except (Malformed, *READ_ERRORS) as error:
        if not file.optional:
            raise
        reason = error.reason if isinstance(error, Malformed) else describe(error)
        file.note(f"{file.name} was skipped: {reason}")
        return
    if first:
        yield first
        yield from parts
