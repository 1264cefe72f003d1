"""The bots of a match or a simulation, each under a name of its own."""

from collections.abc import Iterable
from itertools import count
from typing import TypeAlias

from haggis_replay.bots import roster
from haggis_replay.bots.protocol import Bot, checked
from haggis_replay.errors import HaggisError
from haggis_replay.logs import notation

Lineup: TypeAlias = dict[str, Bot]


def listed(bots: Iterable[Bot | str]) -> list[Bot]:
    """What a caller gave, as bots. A name stands for the built-in bot."""
    if isinstance(bots, str) or not isinstance(bots, Iterable):
        raise HaggisError("give the bots as a list")
    return [roster.bot(bot) if isinstance(bot, str) else checked(bot) for bot in bots]


def lineup_of(bots: Iterable[Bot]) -> Lineup:
    """A second bot called `timid` plays as `timid-2`."""
    lineup: Lineup = {}
    for bot in bots:
        own, taken = notation.name(bot.name), set(map(notation.name_key, lineup))
        names = (own if number == 1 else f"{own}-{number}" for number in count(1))
        lineup[next(name for name in names if notation.name_key(name) not in taken)] = bot
    return lineup
