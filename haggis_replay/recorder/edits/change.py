"""A changed game, and the round that a change goes to."""

from typing import NamedTuple

from msgspec.structs import replace

from haggis_replay.errors import HaggisError
from haggis_replay.logs import limits
from haggis_replay.logs.records import Game
from haggis_replay.recorder.book import Book
from haggis_replay.recorder.entries import (
    Entry,
)
from haggis_replay.recorder.settlement import Settlement
from haggis_replay.words import count


class Edit(NamedTuple):
    game: Game
    said: tuple[str | Settlement, ...] = ()
    """Nothing for a move, which is narrated."""
    round: int | None = None
    """A round to report on."""


def chosen_round(book: Book, entry: Entry, default: int) -> int:
    number, rounds = default if entry.round is None else entry.round, len(book.pages)
    if not 1 <= number <= rounds + 1:
        raise HaggisError(f"there is no round {number}: the game has {count(rounds, 'round')}")
    if number > rounds:
        refuse_if_conceded(book.game)
    return number


def round_with_moves(book: Book, entry: Entry) -> int:
    """The round that an entry names, or else the last that has moves."""
    played = (n for n in range(len(book.pages), 0, -1) if book.record(n).moves)
    return chosen_round(book, entry, next(played, book.open_round))


def with_round(book: Book, number: int, **changes: object) -> Game:
    record, rounds = replace(book.record(number), **changes), list(book.game.rounds)
    if len(record.moves or ()) > limits.MAX_MOVES or number > limits.MAX_ROUNDS:
        raise HaggisError("the log is at its limit of moves or rounds")
    rounds[number - 1 : number] = [record]
    return replace(book.game, rounds=rounds)


def refuse_if_conceded(game: Game) -> None:
    if game.conceded:
        raise HaggisError(f"{game.conceded} has conceded: undo that to go on")
