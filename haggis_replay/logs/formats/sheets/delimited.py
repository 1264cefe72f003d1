"""The rows of a `.csv` or `.tsv` file, whatever its separator."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from haggis_replay.logs.formats.sheets.cells import Row
from haggis_replay.logs.formats.sheets.header import header_in
from haggis_replay.logs.origin import Malformed

SEPARATORS = ",;\t|"
_KEPT_AS_TEXT = re.compile(r'="(.*)"')
_END = "\x1e"


def separator_of(start: str) -> str | None:
    """The separator that makes the fullest header of some line near the start of a file."""
    widths = {}
    for separator in SEPARATORS:
        with suppress(Malformed):  # the start may stop within quotes
            if header := next(filter(None, map(header_in, rows_of(start, separator))), None):
                widths[separator] = len(header.columns)
    return max(widths, key=widths.__getitem__, default=None)


def rows_of(text: str, separator: str) -> Iterator[Row]:
    # An open quote would swallow every later row in silence, so a last line must come through.
    lines = chain(io.StringIO(text, newline=None), [_END])
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True), 1
    first = 0 if text[:4].lower() == "sep=" else 1  # a spreadsheet does not show that line
    with suppress(csv.Error):
        for number, fields in enumerate(reader, first):
            if fields == [_END]:
                return
            if fields and fields[-1].endswith(_END):
                break
            if cells := {at: cell for at, field in enumerate(fields) if (cell := _text(field))}:
                yield Row(number, line, cells)
            line = reader.line_num + 1
    raise Malformed("a quote is never closed, or a cell is far too long", line=line)


def _text(field: str) -> str:
    text = field.strip().strip("\0\ufeff")
    kept = text.startswith("=") and _KEPT_AS_TEXT.fullmatch(text)
    return kept[1] if kept else text
