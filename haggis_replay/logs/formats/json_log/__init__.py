"""`haggis-log/1`, as programs write it and as people type it.

The site's archive logs are JSON too, and may share a list or a file of lines with such games.
"""

import re
from collections.abc import Iterable

from haggis_replay.logs.formats import Part, bga_archive
from haggis_replay.logs.formats.bga_archive import is_bga
from haggis_replay.logs.formats.json_log import layout
from haggis_replay.logs.formats.json_log.clean import read_clean
from haggis_replay.logs.jsontext import parser, scanner
from haggis_replay.logs.jsontext.lines import JsonOrigin
from haggis_replay.logs.options import ReadOptions
from haggis_replay.logs.origin import Malformed
from haggis_replay.logs.records import Game
from haggis_replay.logs.sources.files import LogFile
from haggis_replay.logs.sources.paths import Suffixes
from haggis_replay.logs.typed import read_typed

DESCRIPTION = "a JSON log"
SUFFIXES = Suffixes(always=(".json", ".jsonl"), if_game=(".txt", ".log"))

_OPENING = re.compile(rb"\{(?!\\rtf)|\[\s*+[\[\]{/]|\[?\s*+\Z")
_GAME_KEYS = (rb'"players"\s*:\s*\[', rb'"(?:rounds|totals)"\s*:')


def recognise(file: LogFile) -> Iterable[Part] | None:
    if file.is_zip or (file.optional and not _names_a_game(file.head)):
        return None
    start = scanner.content_start(file.head)
    if (
        _OPENING.match(file.head, start)
        or (file.suffix in SUFFIXES.always and file.head[start] in b"[\"'")
        or layout.has_game_lines(file)
    ):
        return layout.parts(file)
    return None


def _names_a_game(head: bytes) -> bool:
    return b'"newRound"' in head or all(re.search(key, head, re.I) for key in _GAME_KEYS)


def read(part: Part, options: ReadOptions) -> Game:
    origin = JsonOrigin(part.data, part.line or 1)
    try:
        game = read_clean(part.data)
        if game is None:
            document = _parse(part.data)
            if is_bga(document):
                return bga_archive.game_of(document)
            game, origin.remarks = read_typed(document)
    except Malformed as error:
        if error.line:
            error.line += (part.line or 1) - 1
        elif error.path or part.line != 1:
            error.line = origin.line_of(error.path)
        raise
    game.origin = origin
    return game


def _parse(data: bytes) -> object:
    if scanner.content_start(data) == len(data):
        raise Malformed("the file is empty")
    if b"\0" in data[:1000]:
        raise Malformed("this is not a text file, so it is no log")
    document = parser.parse(data)
    if document == []:
        raise Malformed("the list holds no games")
    return document
