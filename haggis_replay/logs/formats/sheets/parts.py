"""Packs each game of some worksheets for a worker, or says why they hold none."""

import warnings
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from msgspec import msgpack

from haggis_replay.errors import Note
from haggis_replay.logs.formats import Part
from haggis_replay.logs.formats.sheets.blocks import Block, blocks_of
from haggis_replay.logs.formats.sheets.cells import Row, Worksheet
from haggis_replay.logs.formats.sheets.doubts import Doubts
from haggis_replay.logs.formats.sheets.header import Layout, header_in
from haggis_replay.logs.origin import Malformed
from haggis_replay.logs.sources.files import LogFile

_decode = msgpack.Decoder(Block).decode
_ROWS_OF_TITLES = 20


def parts_of(sheets: Iterable[Worksheet], file: LogFile) -> Iterator[Part]:
    tops: list[Row] = []
    any_given, doubts = False, Doubts()
    for sheet in sheets:
        if sheet.problem:
            any_given = True
            yield Part(b"", problem=f"sheet {sheet.name!r}: {sheet.problem}")
        rows = iter(sheet.rows)
        top = list(islice(rows, _ROWS_OF_TITLES))
        tops += top
        for block in blocks_of(sheet._replace(rows=chain(top, rows))):
            any_given = True
            doubts.watch(block)
            yield Part(msgpack.encode(block), block.rows[0].line)
    for doubt in doubts:
        warnings.warn(f"{file.name}: {doubt}", Note, stacklevel=2)
    if not (any_given or file.optional):
        raise Malformed(_why_no_games(tops))


def block_in(part: Part) -> Block:
    return _decode(part.data)


def _why_no_games(rows: list[Row]) -> str:
    if not rows:
        return "the spreadsheet is empty"
    if any(map(header_in, rows)):
        return "the score sheet has a header, but no scores below it"
    header = ", ".join(max(rows, key=lambda row: len(row.cells)).cells.values())
    layouts = "; ".join(f'"{layout.value}"' for layout in Layout)
    return f"the header {header[:200]!r} fits no layout of a score sheet, which are: {layouts}"
