"""What can be typed, and what it means."""

import re
from collections.abc import Sequence

from haggis_replay.errors import HaggisError, unknown
from haggis_replay.logs import notation
from haggis_replay.logs.records import Move

HELP = """\
7r 7g           play cards (suits b y g r o); 7r J Q as 5-7 declares the reading
pass            pass
bet 15          bet 15 or 30
give West       give away a trick won by a bomb
East bet 15     any line may start with a name; without one, it is the prompted player's
scores 71 24    what the table wrote for the round, in seat order
# too early?    a comment on the last move
concede         give up the game
undo            take back the last line
force           keep the line just refused, because it really was played
next            after a forced move, start the next round
quit            stop; the same command resumes"""


def split_name(line: str, players: Sequence[str]) -> tuple[str | None, str]:
    """The player that a line starts with, if any, and the rest of it."""
    words, by_key = line.split(), {notation.name_key(player): player for player in players}
    for length in range(min(len(words) - 1, 20), 0, -1):
        start = " ".join(words[:length])
        player = by_key.get(notation.name_key(start.rstrip(":,")))
        if player and not _could_be_cards(start):
            return player, " ".join(words[length:])
    return None, " ".join(words)


def _could_be_cards(text: str) -> bool:
    """A player called J is named as `J:`, since `J Q` is a bomb."""
    try:
        return bool(notation.cards(text))
    except HaggisError:
        return False


def read_move(text: str, player: str, players: Sequence[str]) -> Move:
    word, _, rest = text.partition(" ")
    match word.lower():
        case "pass" | "passes" if not rest:
            return Move(player, passed=True)
        case "bet" | "bets":
            return Move(player, bet=notation.bet(rest))
        case "give" | "gives":
            return Move(player, give=named(rest, players))
        case "play" | "plays":
            text = rest
    cards, *declared = re.split(r" as ", text, maxsplit=1, flags=re.IGNORECASE)
    try:
        reading = notation.declaration(declared[0]) if declared else None
        return Move(player, notation.cards(cards), reading)
    except HaggisError as error:
        raise HaggisError(f"{error}. Type help for what can be entered.") from None


def named(typed: str, players: Sequence[str]) -> str:
    keys = [notation.name_key(name) for name in (typed, typed.removeprefix("to "))]
    for player in players:
        if notation.name_key(player) in keys:
            return player
    raise HaggisError(unknown("player", typed, players))
