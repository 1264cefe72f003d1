"""Board Game Arena's game log page, which lists a game's moves in words: pasted as text, or saved.

`recognition` tells whether a file is a page, and turns its text or its HTML (`saved_page`) into
`lines`. `split` divides them into games, and dates each from its `timestamps`. A worker then
matches a game's lines against the site's `phrases` to give `sentences`, from which `rounds`,
`ending` and `game` build the record. `gaps` finds signs of an incomplete copy. They are all
imported on first use, since this module is loaded to read any log.
"""

from collections.abc import Iterable

from msgspec import msgpack

from haggis_replay.logs.files import LogFile
from haggis_replay.logs.formats import Part
from haggis_replay.logs.options import ReadOptions
from haggis_replay.logs.paths import Suffixes
from haggis_replay.logs.records import Game

DESCRIPTION = "a page of Board Game Arena"
SUFFIXES = Suffixes(always=(".html",), if_game=(".txt", ".log", ".htm", ".mhtml", ".mht"))


def recognise(file: LogFile) -> Iterable[Part] | None:
    if file.is_zip:
        return None
    from haggis_replay.logs.formats.bga_page.recognition import page_lines
    from haggis_replay.logs.formats.bga_page.split import split_games

    lines = page_lines(file)
    return None if lines is None else split_games(lines, file)


def read(part: Part, options: ReadOptions) -> Game:
    from haggis_replay.logs.formats.bga_page.game import read_game
    from haggis_replay.logs.formats.bga_page.lines import Line
    from haggis_replay.logs.formats.bga_page.timestamps import Start

    return read_game(*msgpack.decode(part.data, type=tuple[list[Line], Start]))
