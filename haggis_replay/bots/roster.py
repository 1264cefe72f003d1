"""The built-in bots, by name. Each is imported only when it is asked for."""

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
"""For each name, the `module:class` in this folder that is called with the name to make the bot."""


def bot(name: str) -> "Bot":
    """Return a built-in bot.

    Args:
        name: `expert`, `expert-deep`, or a simple bot: `bold`, `steady` or `cautious` for how it
            bets, then `-early` or `-late` for when it bombs.

    Example:
        >>> board = hr.Board.deal(["Ann", "Bob"], seed=1)
        >>> hr.bot("bold-early").move(board) in board.legal_moves()
        True
    """
    key = str(name).strip().lower()
    if key not in ROSTER:
        raise HaggisError(unknown("bot", name, ROSTER))
    made: Bot = resolve_name(f"{__package__}.{ROSTER[key]}")(key)
    return made
