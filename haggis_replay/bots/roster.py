"""The built-in bots, by name. Each is imported only when it is asked for."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

from haggis_replay.errors import HaggisError, unknown

if TYPE_CHECKING:
    from haggis_replay.bots.protocol import Bot

SIMPLE_BOTS = [
    f"{betting}-{bombing}"
    for betting in ("bold", "steady", "cautious")
    for bombing in ("early", "late")
]
ROSTER = [*SIMPLE_BOTS, "expert", "expert-deep"]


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
    kind = "simple:Simple" if key in SIMPLE_BOTS else "expert:Expert"
    made: Bot = resolve_name(f"{__package__}.{kind}")(key)
    return made
