"""The built-in bots, by name. A new one is one line here, and is loaded only when it is wanted."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

from haggis_replay.errors import HaggisError, unknown

if TYPE_CHECKING:
    from haggis_replay.bots.protocol import Bot

ROSTER: dict[str, str] = {
    "bold-early": "simple:Simple",
    "bold-late": "simple:Simple",
    "steady-early": "simple:Simple",
    "steady-late": "simple:Simple",
    "cautious-early": "simple:Simple",
    "cautious-late": "simple:Simple",
    "expert": "expert:Expert",
    "expert-deep": "expert:Expert",
}
"""For each name, a module of this folder and what to call there, with the name, to make the bot."""


def bot(name: str) -> "Bot":
    """A built-in bot.

    >>> bot("bold-early").name
    'bold-early'
    """
    key = str(name).strip().lower()
    if key not in ROSTER:
        raise HaggisError(unknown("bot", name, ROSTER))
    made: Bot = resolve_name(f"{__package__}.{ROSTER[key]}")(key)
    return made
