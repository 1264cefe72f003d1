"""The `Bot` protocol, and checks that an object follows it."""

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

BOT_ERRORS = (Exception, SystemExit)
"""What is caught from a bot. Its `sys.exit` must not end the program as if all were well."""


class Bot(Protocol):
    """A computer player: any object with a `name`, `bet` and `move`.

    In a match or a simulation it is given only `board.seen_by(player)`. A bot that uses chance or
    keeps notes should also have `seeded(random)`, which returns a fresh copy of it that uses only
    that `random.Random`.

    Example:
        >>> class Timid:
        ...     name = "timid"
        ...     def bet(self, board, player):
        ...         return 0
        ...     def move(self, board):
        ...         return board.legal_moves()[0]
        >>> hr.match([Timid(), "bold-early"], deals=1)["bot"].to_list()
        ['timid', 'bold-early']
    """

    @property
    def name(self) -> str:
        """The bot's name in results and logs."""

    def bet(self, board: Board, player: str) -> int:
        """Return one of `board.legal_bets(player)`. After 0, the bot may be asked again.

        Args:
            board: The round so far.
            player: The player whom the bot plays. It need not be their turn.
        """

    def move(self, board: Board) -> Move:
        """Return one of `board.legal_moves()`.

        Args:
            board: The round so far, with the bot's player on turn.
        """


def seeded(bot: Bot, random: Random) -> Bot:
    """A fresh copy of the bot that uses `random`, or the bot itself if it has no `seeded`."""
    try:
        return check_bot(bot.seeded(random)) if hasattr(bot, "seeded") else bot
    except BOT_ERRORS as error:
        raise HaggisError(
            f"the bot {bot.name} could not be seeded: {describe_error(error)}"
        ) from error


def check_bot(bot: object) -> Bot:
    """The object as a `Bot`, or an error that says what it lacks."""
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


def describe_error(error: BaseException) -> str:
    """An exception from a bot's code in one line, with the place in the bot's own file."""
    package = str(Path(__file__).parents[1]) + os.sep
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if not frame.filename.startswith((package, "<frozen"))
    ]
    own = [frame for frame in frames if frame.filename == frames[0].filename]
    where = f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""
    return ": ".join(filter(None, [type(error).__name__, str(error)])) + where
