"""Parsing the lines typed into `haggis record`."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from typing import NamedTuple

from haggis_replay.errors import HaggisError, brief, unknown
from haggis_replay.logs import notation
from haggis_replay.logs.records import Move

HELP = """\
7r 7g           play cards (suits b y g r o), or without their suits: 7 7 J
7r J Q as 5-7   say what the wilds stand for
pass            pass
bet 15          bet 15 or 30, or 5 where the rules allow it
give West       give away a trick won by a bomb
East bet 15     start with a name for anyone but the player in the prompt
# too early?    comment on the last move
scores 71 24    the round's scores in seat order, with or without its moves
score           answer questions to work out a round's scores
totals          show the totals; totals 91 36 notes the written ones, and checks them
hand 2b 3b ...  a player's 14 cards; haggis 2g 8o ... for the undealt ones
moves           list the round's moves, with their numbers
fix 3 7r 7g     replace move 3; also insert 3 pass, and delete 3
round 2 moves   choose the round: works with #, scores, hand, moves, fix and the like
undo            take back the last line
force           keep the line just refused, because it really was played
next            after a forced move, start the next round
concede         give up the game
quit            stop; the same command resumes"""

_SEE_HELP = "Type help for what can be entered."
_WORDS = (
    *("pass", "bet", "give", "play", "scores", "score", "hand", "haggis", "moves", "fix", "insert"),
    *("delete", "round", "undo", "force", "next", "concede", "totals", "help", "quit"),
)


class Entry(NamedTuple):
    """A typed line. Its prefixes (a name, `round N` and `force`, in any order) are split off."""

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
    """Return the number that `text` starts with, and the rest. `example` is for the error."""
    if found := re.fullmatch(r"([0-9]{1,9})[:,]?(?: (.*))?", text):
        return int(found[1]), found[2] or ""
    raise HaggisError(f"{example.split()[0]} takes a number first, as in: {example}")


def split_name(line: str, players: Sequence[str]) -> tuple[str | None, str]:
    """Return the player whose name starts the line, if any, and the rest of the line."""
    words, by_key = line.split(), {notation.name_key(player): player for player in players}
    for length in range(min(len(words) - 1, 20), 0, -1):
        start, rest = " ".join(words[:length]), " ".join(words[length:])
        player = by_key.get(notation.name_key(start.rstrip(":,")))
        if player and not _starts_a_play(start, rest):
            return player, rest
    return None, " ".join(words)


def _starts_a_play(start: str, rest: str) -> bool:
    """Return whether a first word that is a player's name should be read as a card.

    A player called J must be typed as `J:`, since `J Q` is a bomb. One called 2 needs no colon
    before cards that all have suits, but `2 2` is a pair.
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
    """Return the move that `text` describes, made by `player`."""
    word, _, rest = text.partition(" ")
    match word.lower():
        case "pass" | "passes" if not rest:
            return Move(player, passed=True)
        case "bet" | "bets":
            return Move(player, bet=notation.bet(rest))
        case "give" | "gives":
            return Move(player, give=find_player(rest, players))
        case "play" | "plays":
            text = rest
    cards, *declared = _cards_and_reading(text)
    play = read_cards(cards, players)
    return Move(player, play, notation.declaration(declared[0]) if declared else None)


def read_cards(text: str, players: Sequence[str]) -> str:
    try:
        return notation.cards(text)
    except HaggisError as error:
        raise HaggisError(_suggestion(text, players) or f"{error}. {_SEE_HELP}") from None


def _suggestion(text: str, players: Sequence[str]) -> str | None:
    """Return a message that guesses what was meant by a line that is not a play."""
    choices = {choice.casefold(): choice for choice in (*_WORDS, *players)}
    words = text.split()
    if len(words) == len(players) and all(map(str.isdecimal, words)):
        return f"these are not cards: did you mean scores {text[:40]}?"
    for length in range(min(len(words), max(len(player.split()) for player in players)), 0, -1):
        start = " ".join(words[:length]).rstrip(":,")
        if start.casefold() in choices:
            return f"{brief(text)} has too little or too much in it. {_SEE_HELP}"
        if near := get_close_matches(start[:80].casefold(), choices, n=1):
            return f"unknown word {brief(start)}: did you mean {choices[near[0]]}?"
    return None


def find_player(typed: str, players: Sequence[str]) -> str:
    """Return the player with this name, ignoring case and a leading "to"."""
    keys = [notation.name_key(name) for name in (typed, typed.removeprefix("to "))]
    for player in players:
        if notation.name_key(player) in keys:
            return player
    raise HaggisError(unknown("player", typed, players))
