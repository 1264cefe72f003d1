"""The games of a file, for a picker."""

from itertools import islice

from haggis_replay.logs.pieces import pieces
from haggis_replay.logs.reader import Unreadable, read_piece

MOST_LISTED = 1000


def game_labels(path: str, around: int = 1) -> dict[int, str]:
    """A line about each game by its number. Of a very long file, the games near `around`."""
    first = max(0, around - MOST_LISTED // 2)
    labels = {}
    for number, piece in enumerate(islice(pieces(path), first, first + MOST_LISTED), first + 1):
        game = read_piece(piece)
        if isinstance(game, Unreadable):
            labels[number] = f"unreadable: {game.reason[:60]}"
        else:
            about = [str(game.date or ""), ", ".join(game.players), game.id]
            labels[number] = "  ".join(filter(None, about))
    return labels


def several_games(path: str) -> bool:
    return len(list(islice(pieces(path), 2))) > 1


def first_readable(path: str) -> int:
    games = enumerate(map(read_piece, islice(pieces(path), MOST_LISTED)), 1)
    return next((number for number, game in games if not isinstance(game, Unreadable)), 1)
