"""The packets behind a replay on Board Game Arena: in a saved replay page, or as JSON."""

import json
import re
from collections.abc import Iterable
from typing import Any

from haggis_replay.logs.formats import Part
from haggis_replay.logs.formats.bga_archive.events import to_log
from haggis_replay.logs.jsontext import parser
from haggis_replay.logs.options import ReadOptions
from haggis_replay.logs.origin import Malformed
from haggis_replay.logs.records import Game
from haggis_replay.logs.sources.files import LogFile
from haggis_replay.logs.sources.paths import Suffixes
from haggis_replay.logs.typed import read_typed

DESCRIPTION = "a Board Game Arena log"
SUFFIXES = Suffixes(always=(".html",), if_game=(".htm",))

_SCRIPT_VARIABLE = re.compile(r"g_gamelogs\s*=\s*(?=[\[{])")


def recognise(file: LogFile) -> Iterable[Part] | None:
    if not file.head.lstrip().startswith(b"<") or b"g_gamelogs" not in file.raw() + file.head:
        return None
    page = file.text()
    found = _SCRIPT_VARIABLE.search(page)
    is_in_words = "gamelogreview" in page or "reviewtitle" in page
    if not found or ("newRound" not in page and (file.optional or is_in_words)):
        return None
    line = page.count("\n", 0, found.end()) + 1
    try:
        _, end = json.JSONDecoder().raw_decode(page, found.end())
    except (ValueError, RecursionError):
        raise Malformed("the page's g_gamelogs is damaged or cut short", line=line) from None
    return [Part(page[found.end() : end].encode())]


def read(part: Part, options: ReadOptions) -> Game:
    try:
        return game_of(parser.parse(part.data))
    except Malformed as error:
        raise Malformed(error.reason, error.path) from None  # its line is not the page's


def game_of(packets: Any) -> Game:
    document, accounts = to_log(packets)
    game, remarks = read_typed(document)
    game.origin.remarks = remarks
    game.origin.accounts = dict(zip(game.players, accounts, strict=True))
    return game
