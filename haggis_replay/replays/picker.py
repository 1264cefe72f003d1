"""Lists the games of a file, so that a viewer can offer a choice among them."""

from itertools import islice

from haggis_replay.logs.options import ReadOptions
from haggis_replay.logs.pieces import pieces
from haggis_replay.logs.reader import Unreadable, read_piece

MOST_LISTED = 1000


def game_labels(path: str, options: ReadOptions, around: int = 1) -> dict[int, str]:
    """A label for each game by its number. A long file lists only the games near `around`."""
    first = max(0, around - MOST_LISTED // 2)
    listed = islice(pieces(path, options), first, first + MOST_LISTED)
    labels = {}
    for number, game in enumerate(map(read_piece, listed), first + 1):
        if isinstance(game, Unreadable):
            labels[number] = f"unreadable: {game.reason[:60]}"
        else:
            about = [str(game.date or ""), ", ".join(game.players), game.id]
            labels[number] = "  ".join(filter(None, about))
    return labels


def several_games(path: str, options: ReadOptions) -> bool:
    """Whether the file holds more than one game."""
    return len(list(islice(pieces(path, options), 2))) > 1


def first_readable(path: str, options: ReadOptions) -> int:
    """The number of the first game that can be read, or else 1."""
    games = enumerate(map(read_piece, islice(pieces(path, options), MOST_LISTED)), 1)
    return next((number for number, game in games if not isinstance(game, Unreadable)), 1)
