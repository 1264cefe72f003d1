"""Turns the worksheets of one file into a part for each game, with the notes on the file."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from msgspec import Raw, msgpack

from haggis_replay.logs.dates import ORDERS, possible_orders
from haggis_replay.logs.files import LogFile
from haggis_replay.logs.formats import Part
from haggis_replay.logs.formats.sheets import notes
from haggis_replay.logs.formats.sheets.advice import UnreadTable
from haggis_replay.logs.formats.sheets.blocks import split_games
from haggis_replay.logs.formats.sheets.cells import Worksheet, column_cells
from haggis_replay.logs.formats.sheets.headings import Glossary
from haggis_replay.logs.origin import Malformed

_TOP_ROWS = 40
"""How many rows of a worksheet are kept, to explain why it gave no games."""


def game_parts(sheets: Iterable[Worksheet], file: LogFile) -> Iterator[Part]:
    """A part for each game. All are found first, since a later date may settle an earlier one."""
    finder = _GameFinder(file)
    found = [finder.search(sheet) for sheet in sheets]
    of_file = possible_orders(chain.from_iterable(dates for _, dates in found))
    for parts, dates in found:
        own = possible_orders(dates)
        orders = file.options.date_orders or (of_file if len(own) == len(ORDERS) else own)
        for part in parts:
            data = part.data and msgpack.encode((Raw(part.data), orders))
            yield part._replace(data=data)
    finder.report(has_parts=any(parts for parts, _ in found))


class _GameFinder:
    """Finds the games of each worksheet of a file in turn, and then reports what it passed over."""

    def __init__(self, file: LogFile) -> None:
        self._file, self._given = file, file.options.columns or {}
        self._watchers = notes.DoubtfulPlayers(), notes.UnusedColumns(), notes.MissingFields()
        self._hidden: list[str | None] = []
        self._unread: dict[str | None, UnreadTable] = {}

    def search(self, sheet: Worksheet) -> tuple[list[Part], set[str]]:
        """A worksheet's games, and all its dates."""
        parts, dates = list[Part](), set[str]()
        if sheet.is_hidden:
            self._hidden.append(sheet.name)
            return [], set()
        try:
            if sheet.problem:
                raise Malformed(sheet.problem)
            top = list(islice(rows := iter(sheet.rows), _TOP_ROWS))
            sheet = sheet._replace(rows=chain(top, rows))
            for block in split_games(sheet, Glossary(self._given), dates):
                for watcher in self._watchers:
                    watcher.add(block)
                if not column_cells(block.rows, block.header.column_of("date")):
                    dates.add(block.date or "")
                parts.append(Part(msgpack.encode(block), block.rows[0].line))
            if not parts:
                self._unread[sheet.name] = UnreadTable(top, self._given)
        except Malformed as error:
            where = "" if sheet.name is None else f"sheet {sheet.name!r}: "
            parts.append(Part(b"", error.line, where + error.reason))
        return parts, dates

    def report(self, *, has_parts: bool) -> None:
        """Give the file's notes. Raises `Malformed` if the user named it, and it has no game."""
        file = self._file
        for name in self._hidden if has_parts or not file.optional else ():
            file.note(f"{file.name}: sheet {name!r} is hidden, so it was skipped")
        likely = {name: table for name, table in self._unread.items() if table.looks_like_scores()}
        if not (has_parts or file.optional):
            tables = likely or self._unread or {None: UnreadTable([], {})}
            name, table = max(tables.items(), key=lambda each: each[1].size)
            where = "" if name is None or len(self._unread) == 1 else f"in sheet {name!r}, "
            raise Malformed(where + table.explanation())
        skipped: dict[str, list[str | None]] = {}
        for name, table in likely.items():
            skipped.setdefault(table.explanation(), []).append(name)
        for why, (first, *others) in skipped.items():
            what = file.name if first is None else f"{file.name}: sheet {first!r}"
            more = f", with {len(others)} more like it" if others else ""
            file.note(f"{what} was skipped{more}, as {why}")
        for note in chain.from_iterable(self._watchers):
            file.note(f"{file.name}: {note}")
