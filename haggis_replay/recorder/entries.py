"""What can be typed, and what it means."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from typing import NamedTuple

from haggis_replay.errors import HaggisError, brief, unknown
from haggis_replay.logs import notation
from haggis_replay.logs.records import Move

HELP = """\
7r 7g           play cards (suits b y g r o), or without their suits: 7 7 J
7r J Q as 5-7   declare the reading
pass            pass
bet 15          bet 15 or 30, or 5 where the rules allow it
give West       give away a trick won by a bomb
East bet 15     start with a name, unless it is the prompted player's
# too early?    comment on the last move
scores 71 24    what the table wrote, in seat order; alone, they are a round
score           work out a round's scores by questions, without its moves
hand 2b 3b ...  a player's 14 cards; haggis 2g 8o ... for the undealt ones
moves           list the round's moves, with their numbers
fix 3 7r 7g     replace move 3; also insert 3 pass, and delete 3
round 2 moves   start with a round for any of the last five, or for a comment
undo            take back the last line
force           keep the line just refused, because it really was played
next            after a forced move, start the next round
concede         give up the game
quit            stop; the same command resumes"""

_SEE_HELP = "Type help for what can be entered."
_WORDS = (
    *("pass", "bet", "give", "play", "scores", "score", "hand", "haggis", "moves", "fix", "insert"),
    *("delete", "round", "undo", "force", "next", "concede", "help", "quit"),
)


class Entry(NamedTuple):
    """A line, with what it starts with taken off: a name, a round and `force`, in any order."""

    text: str
    player: str | None = None
    round: int | None = None
    forced: bool = False

    @property
    def word(self) -> str:
        return "#" if self.text.startswith("#") else self.text.partition(" ")[0].lower()

    @property
    def rest(self) -> str:
        return self.text[1:].strip() if self.word == "#" else self.text.partition(" ")[2]


def read_entry(line: str, players: Sequence[str]) -> Entry:
    entry = Entry(" ".join(line.split()))
    while True:
        player, text = split_name(entry.text, players)
        if player and (entry.player is None or entry.forced):
            entry = entry._replace(text=text, player=player)
        if entry.word == "force" and not entry.forced:
            entry = entry._replace(text=entry.rest, forced=True)
        elif entry.word == "round" and entry.round is None:
            number, text = split_number(entry.rest, "round 2 moves")
            entry = entry._replace(text=text, round=number)
        else:
            return entry


def split_number(text: str, example: str) -> tuple[int, str]:
    if found := re.fullmatch(r"([0-9]{1,9})[:,]?(?: (.*))?", text):
        return int(found[1]), found[2] or ""
    raise HaggisError(f"{example.split()[0]} takes a number first, as in: {example}")


def split_name(line: str, players: Sequence[str]) -> tuple[str | None, str]:
    """The player that a line starts with, if any, and the rest of it."""
    words, by_key = line.split(), {notation.name_key(player): player for player in players}
    for length in range(min(len(words) - 1, 20), 0, -1):
        start, rest = " ".join(words[:length]), " ".join(words[length:])
        player = by_key.get(notation.name_key(start.rstrip(":,")))
        if player and not _starts_a_play(start, rest):
            return player, rest
    return None, " ".join(words)


def _starts_a_play(start: str, rest: str) -> bool:
    """A player called J is named as `J:`, since `J Q` is a bomb.

    One called 2 needs no colon before cards that all have suits, but `2 2` is a pair.
    """
    try:
        notation.cards(start)
        others = notation.cards(_cards_and_reading(rest)[0])
    except HaggisError:
        return rest.lower().startswith("as ")
    return _has_bare_rank(others) or not _has_bare_rank(notation.cards(start))


def _has_bare_rank(cards: str) -> bool:
    return any(map(str.isdecimal, cards.split()))


def _cards_and_reading(text: str) -> list[str]:
    return re.split(r" as ", text, maxsplit=1, flags=re.IGNORECASE)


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
    cards, *declared = _cards_and_reading(text)
    play = read_cards(cards, players)
    return Move(player, play, notation.declaration(declared[0]) if declared else None)


def read_cards(text: str, players: Sequence[str]) -> str:
    try:
        return notation.cards(text)
    except HaggisError as error:
        slip = _mistyped(text, players)
        raise HaggisError(slip or f"{error}. {_SEE_HELP}") from None


def _mistyped(text: str, players: Sequence[str]) -> str | None:
    """What a line that is no play was meant to start with."""
    choices = {choice.casefold(): choice for choice in (*_WORDS, *players)}
    words = text.split()
    if len(words) == len(players) and all(map(str.isdecimal, words)):
        return f"these are no cards: did you mean scores {text[:40]}?"
    for length in range(min(len(words), max(len(player.split()) for player in players)), 0, -1):
        start = " ".join(words[:length]).rstrip(":,")
        if start.casefold() in choices:
            return f"{brief(text)} has too little or too much in it. {_SEE_HELP}"
        if near := get_close_matches(start[:80].casefold(), choices, n=1):
            return f"unknown word {brief(start)}: did you mean {choices[near[0]]}?"
    return None


def named(typed: str, players: Sequence[str]) -> str:
    keys = [notation.name_key(name) for name in (typed, typed.removeprefix("to "))]
    for player in players:
        if notation.name_key(player) in keys:
            return player
    raise HaggisError(unknown("player", typed, players))
