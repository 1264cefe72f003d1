"""Phrases that messages throughout the package share."""

import re
import shlex
import sys
from collections.abc import Iterable, Mapping, Sequence


def count(number: int, noun: str) -> str:
    """A number with its noun, such as "1 card" or "1,200 games"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listing(items: Iterable[str], conjunction: str = "and") -> str:
    """One or more items as a phrase, such as "J, Q and K"."""
    *others, last = items
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def table_size(*sizes: int) -> str:
    """The numbers of players, in words.

    >>> table_size(2), table_size(2, 3)
    ('two players', 'two and three players')
    """
    return f"{listing(('two', 'three')[size - 2] for size in sizes)} players"


def figures(players: Sequence[str], numbers: Sequence[int | None]) -> str:
    """Each player with their number, such as "North 91, East 10". Unknown numbers are left out."""
    return ", ".join(f"{p} {n}" for p, n in zip(players, numbers, strict=True) if n is not None)


def highest_first(scores: Mapping[str, int]) -> str:
    """Each player with their score, the highest first."""
    players = sorted(scores, key=lambda player: -scores[player])
    return figures(players, [scores[player] for player in players])


def about(chance: float) -> str:
    """An estimated probability in words. It is never rounded to 0% or 100%."""
    return "under 1%" if chance < 0.01 else "over 99%" if chance > 0.99 else f"about {chance:.0%}"


def who_won(
    winner: str | None,
    *,
    finished: bool,
    conceded: str | None = None,
    totals: Mapping[str, int] | None = None,
) -> str:
    """The result of a game as a sentence, without its full stop.

    >>> who_won("East", finished=True, totals={"North": 190, "East": 260})
    'East won: East 260, North 190'
    >>> who_won("East", finished=True, conceded="North")
    'North conceded, so East won'
    >>> who_won(None, finished=False)
    'The game was not finished'
    """
    if conceded:
        result = f"{conceded} conceded, so {winner or 'nobody'} won"
    elif winner:
        result = f"{winner} won"
    else:
        result = "The game had no winner" if finished else "The game was not finished"
    return f"{result}: {highest_first(totals)}" if totals else result


def command_line(words: Iterable[str]) -> str:
    """The words as one command, quoted for this system's shell."""
    return " ".join(map(_quoted_for_windows if sys.platform == "win32" else shlex.quote, words))


def _quoted_for_windows(word: str) -> str:
    """A word in double quotes if it needs any, since both cmd and PowerShell accept those."""
    if re.fullmatch(r"[\w./\\:+-]+", word):
        return word
    # Backslashes are doubled only before a quote, the closing one included.
    escaped = re.sub(r'(\\+)(?="|\Z)', r"\1\1", word).replace('"', r"\"")
    return f'"{escaped}"'
