"""Packs each game of some worksheets for a worker, or says why they hold none."""

import warnings
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise

from msgspec import msgpack

from haggis_replay.errors import Note
from haggis_replay.logs.formats import Part
from haggis_replay.logs.formats.sheets.blanks import Blanks
from haggis_replay.logs.formats.sheets.blocks import Block, blocks_of
from haggis_replay.logs.formats.sheets.cells import Row, Worksheet, number
from haggis_replay.logs.formats.sheets.doubts import Doubts
from haggis_replay.logs.formats.sheets.header import Layout, header_in
from haggis_replay.logs.origin import Malformed
from haggis_replay.logs.sources.files import LogFile

_decode = msgpack.Decoder(Block).decode
_ROWS_OF_TITLES = 20


def parts_of(sheets: Iterable[Worksheet], file: LogFile) -> Iterator[Part]:
    tops: list[Row] = []
    any_given, doubts, blanks = False, Doubts(), Blanks()
    skipped = []
    for sheet in sheets:
        if sheet.problem:
            any_given = True
            yield Part(b"", problem=f"sheet {sheet.name!r}: {sheet.problem}")
        rows = iter(sheet.rows)
        top = list(islice(rows, _ROWS_OF_TITLES))
        tops += top
        block = None
        for block in blocks_of(sheet._replace(rows=chain(top, rows))):
            any_given = True
            doubts.watch(block)
            blanks.watch(block)
            yield Part(msgpack.encode(block), block.rows[0].line)
        if block is None and _is_like_scores(top):
            skipped.append(f"sheet {sheet.name!r} was skipped, as {_why_no_games(top)}")
    for doubt in chain(skipped if any_given else (), doubts, blanks):
        warnings.warn(f"{file.name}: {doubt}", Note, stacklevel=2)
    if not (any_given or file.optional):
        raise Malformed(_why_no_games(tops))


def block_in(part: Part) -> Block:
    return _decode(part.data)


def _is_like_scores(rows: list[Row]) -> bool:
    """Whether two rows in a row start with 1 and 2, and go on with two more figures."""
    figures = ([n for n in map(number, row.cells.values()) if n is not None] for row in rows)
    firsts = [each[0] for each in figures if len(each) > 2]
    return (1, 2) in pairwise(firsts) and not any(map(header_in, rows))


def _why_no_games(rows: list[Row]) -> str:
    if not rows:
        return "the spreadsheet is empty"
    if any(map(header_in, rows)):
        return "the score sheet has a header, but no scores below it"
    header = ", ".join(max(rows, key=lambda row: len(row.cells)).cells.values())
    layouts = "; ".join(f'"{layout.value}"' for layout in Layout)
    return f"the header {header[:200]!r} fits no layout of a score sheet, which are: {layouts}"
