"""The page that lists a game in words on Board Game Arena: pasted as text, or saved.

A file's `contents` become `lines`, split by `cuts`. A game's `sentences` give its `rounds`.
"""

from collections.abc import Iterable

from haggis_replay.logs.formats import Part
from haggis_replay.logs.options import ReadOptions
from haggis_replay.logs.records import Game
from haggis_replay.logs.sources.files import LogFile
from haggis_replay.logs.sources.paths import Suffixes

DESCRIPTION = "a page of Board Game Arena"
SUFFIXES = Suffixes(always=(".html",), if_game=(".txt", ".log", ".htm", ".mhtml", ".mht"))


def recognise(file: LogFile) -> Iterable[Part] | None:
    if file.is_zip:
        return None
    from haggis_replay.logs.formats.bga_page.contents import lines_of
    from haggis_replay.logs.formats.bga_page.cuts import parts

    lines = lines_of(file)
    return None if lines is None else parts(lines)


def read(part: Part, options: ReadOptions) -> Game:
    from haggis_replay.logs.formats.bga_page.games import game_of
    from haggis_replay.logs.formats.bga_page.lines import unpacked

    return game_of(unpacked(part.data))
