"""The rows of a `.csv` or `.tsv` file, whatever its separator."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

from haggis_replay.logs.formats.sheets.cells import Row
from haggis_replay.logs.formats.sheets.headings import Glossary
from haggis_replay.logs.formats.sheets.tables import rows_with_headers
from haggis_replay.logs.origin import Malformed

SEPARATORS = ",;\t|"
_KEPT_AS_TEXT = re.compile(r'="(.*)"')
_SENTINEL = "\x1e"


def find_separator(start: str, glossary: Glossary) -> str | None:
    """The separator that gives the widest header near the start of a file; None if none does.

    `csv.Sniffer` would be misled by a title row.
    """
    widths = {}
    for separator in SEPARATORS:
        with suppress(Malformed):  # the start may stop within quotes
            rows = read_rows(start, separator) if separator in start else ()
            for header, _ in islice(rows_with_headers(rows, glossary), 1):
                widths[separator] = len(header.columns)
    return max(widths, key=widths.__getitem__, default=None)


def read_rows(text: str, separator: str) -> Iterator[Row]:
    # An unclosed quote silently swallows every later row. It shows by swallowing the sentinel too.
    lines = chain(io.StringIO(text, newline=None), [_SENTINEL])
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True), 1
    first = 0 if text[:4].lower() == "sep=" else 1  # a spreadsheet hides a "sep=" line
    with suppress(csv.Error):
        for number, fields in enumerate(reader, first):
            if fields == [_SENTINEL]:
                return
            if fields and fields[-1].endswith(_SENTINEL):
                break
            if cells := {at: cell for at, field in enumerate(fields) if (cell := _text(field))}:
                yield Row(number, line, cells)
            line = reader.line_num + 1
    raise Malformed("a quote is never closed, or a cell is far too long", line=line)


def _text(field: str) -> str:
    text = field.strip().strip("\0\ufeff")
    kept = text.startswith("=") and _KEPT_AS_TEXT.fullmatch(text)
    return kept[1] if kept else text
