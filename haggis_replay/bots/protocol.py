"""What a bot is."""

import os
import traceback
from pathlib import Path
from random import Random
from typing import Protocol, cast

from haggis_replay.errors import HaggisError
from haggis_replay.logs.notation import name_key
from haggis_replay.logs.records import Move
from haggis_replay.play.board import Board
from haggis_replay.words import listing

MISHAPS = (Exception, SystemExit)
"""A bot that calls `sys.exit` must not end the program as if all were well."""


class Bot(Protocol):
    """Any object with these. It is only ever given `board.seen_by(its player)`.

    A bot that draws on chance or keeps notes also has `seeded(random)`, which gives a fresh copy
    of it that draws on that `random.Random` alone.
    """

    @property
    def name(self) -> str: ...

    def bet(self, board: Board, player: str) -> int:
        """One of `board.legal_bets(player)`. 0 is "not now", and the bot may be asked again."""

    def move(self, board: Board) -> Move:
        """One of `board.legal_moves()`."""


def seeded(bot: Bot, random: Random) -> Bot:
    try:
        return checked(bot.seeded(random)) if hasattr(bot, "seeded") else bot
    except MISHAPS as error:
        raise HaggisError(f"the bot {bot.name} could not be seeded: {mishap(error)}") from error


def checked(bot: object) -> Bot:
    """The bot itself, if it is one."""
    if isinstance(bot, type):
        raise HaggisError(f"{bot.__name__} is a class: give a bot made from it, {bot.__name__}()")
    name = getattr(bot, "name", None)
    lacking = [m for m in ("bet", "move") if not callable(getattr(bot, m, None))]
    if not (isinstance(name, str) and name_key(name)):
        lacking.insert(0, "name")
    if lacking:
        raise HaggisError(
            f"a bot has a name, bet(board, player) and move(board), "
            f"and this {type(bot).__name__} has no {listing(lacking, 'or')}"
        )
    return cast(Bot, bot)


def mishap(error: BaseException) -> str:
    """What a bot's code raised, and the last line of its own file that it passed through."""
    package = str(Path(__file__).parents[1]) + os.sep
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith((package, "<frozen"))
    ]
    own = [frame for frame in frames if frame.filename == frames[0].filename]
    where = f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""
    return ": ".join(filter(None, [type(error).__name__, str(error)])) + where
