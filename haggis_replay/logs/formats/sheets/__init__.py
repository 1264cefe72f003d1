"""Score sheets, as spreadsheets save them.

`delimited` and `workbook` turn a file into rows of text (`cells`). `header` gives each column a
role, and `blocks` splits the rows into games. A worker then turns a block into `entries`, and
`game` builds the record. `notes` warns of what may be misread. They are all imported on first use,
since this module is loaded to read any log.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import PurePath

from msgspec import msgpack

from haggis_replay.logs.files import READ_ERRORS, LogFile
from haggis_replay.logs.formats import Part
from haggis_replay.logs.formats.sheets.cells import Row, Worksheet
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
_TOP_ROWS = 20
"""How many rows of a worksheet are kept, to explain why it gave no games."""


def recognise(file: LogFile) -> Iterable[Part] | None:
    if file.optional and PurePath(file.name).name.startswith("~$"):
        return None  # Excel's lock on a workbook that is open
    if _is_workbook(file):
        return _skipped_if_unreadable(file, _workbook_parts(file))
    if file.is_zip:
        return None
    start = file.start[:_HEADER_WITHIN]
    if file.suffix in _TEXT or any(word in start.lower() for word in ("round", "player")):
        return _text_parts(file, start)
    return None


def read(part: Part, options: ReadOptions) -> Game:
    from haggis_replay.logs.formats.sheets.blocks import Block
    from haggis_replay.logs.formats.sheets.game import read_game

    return read_game(msgpack.decode(part.data, type=Block), options.running_totals)


def _is_workbook(file: LogFile) -> bool:
    if not file.is_zip:
        return file.signature.startswith(_OLE_SIGNATURE)
    return file.suffix in _WORKBOOKS or not _WORKBOOK_MEMBERS.isdisjoint(file.archive.namelist())


def _workbook_parts(file: LogFile) -> Iterator[Part]:
    from haggis_replay.logs.formats.sheets.workbook import read_worksheets

    if not file.is_zip or "xl/workbook.bin" in file.archive.namelist():
        raise Malformed(
            "this is an .xls or .xlsb workbook, or is locked with a password: "
            "save it as a plain .xlsx, .ods or .csv"
        )
    yield from _game_parts(read_worksheets(file.archive), file)


def _text_parts(file: LogFile, start: str) -> Iterable[Part] | None:
    from haggis_replay.logs.formats.sheets.delimited import SEPARATORS, find_separator, read_rows

    separator = find_separator(start)
    if not separator and (file.optional or file.suffix not in _TEXT or "\0" in start[:1000]):
        return None
    rows = read_rows(file.text(), separator or max(SEPARATORS, key=start.count))
    return _game_parts([Worksheet(None, rows)], file)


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


def _game_parts(sheets: Iterable[Worksheet], file: LogFile) -> Iterator[Part]:
    """A part for each game of some worksheets. The notes on the file follow the last."""
    from haggis_replay.logs.formats.sheets import blocks, notes

    tops: list[Row] = []
    has_parts, skipped = False, []
    doubtful, missing = notes.DoubtfulColumns(), notes.MissingFields()
    for sheet in sheets:
        if sheet.problem:
            has_parts = True
            yield Part(b"", problem=f"sheet {sheet.name!r}: {sheet.problem}")
        rows = iter(sheet.rows)
        top = list(islice(rows, _TOP_ROWS))
        tops += top
        block = None
        for block in blocks.split_games(sheet._replace(rows=chain(top, rows))):
            has_parts = True
            doubtful.add(block)
            missing.add(block)
            yield Part(msgpack.encode(block), block.rows[0].line)
        if block is None and notes.looks_like_scores(top):
            skipped.append(f"sheet {sheet.name!r} was skipped, as {notes.why_no_games(top)}")
    for note in chain(skipped if has_parts else (), doubtful, missing):
        file.note(f"{file.name}: {note}")
    if not (has_parts or file.optional):
        raise Malformed(notes.why_no_games(tops))
