"""Small turns of phrase that messages about a round share."""

from collections.abc import Iterable, Sequence

from haggis_replay.logs.records import Move
from haggis_replay.rules.scoring import SOURCES, Points

SOURCE_NAMES = {source: source.replace("_", " ") for source in SOURCES}


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listing(items: Iterable[str], conjunction: str = "and") -> str:
    *others, last = items
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def figures(players: Sequence[str], numbers: Sequence[int | None]) -> str:
    return ", ".join(f"{p} {n}" for p, n in zip(players, numbers, strict=True) if n is not None)


def by_source(points: Points) -> str:
    """
    >>> by_source(Points(20, 12, 0, 0, 15, 0))
    'going out 20 + tricks 12 + bet won 15'
    """
    parts = zip(SOURCE_NAMES.values(), points, strict=True)
    return " + ".join(f"{name} {amount}" for name, amount in parts if amount) or "no points"


def move_words(move: Move) -> str:
    if move.play:
        return f"{move.player} plays {move.play if len(move.play) < 80 else move.play[:77] + '...'}"
    if move.give:
        return f"{move.player} gives the trick to {move.give}"
    return f"{move.player} passes" if move.passed else f"{move.player} bets {move.bet}"
