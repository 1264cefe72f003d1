"""Where a game came from, and the place of an error or a remark in it."""

from typing import NamedTuple, TypeAlias, TypeVar

T = TypeVar("T")

FieldPath: TypeAlias = tuple[str | int, ...]
"""Where a value is in a game's document: `("rounds", 0, "moves", 3)`."""


class Malformed(Exception):
    """The error that a format raises for a bad record: the reason, and the place if known."""

    def __init__(
        self, reason: str, path: FieldPath = (), line: int | None = None, spot: str | None = None
    ) -> None:
        super().__init__(reason)
        self.reason, self.path, self.line, self.spot = reason, path, line, spot


class Remark(NamedTuple):
    """A fault found in reading a game. The audit reports it as a finding."""

    code: str
    message: str
    path: FieldPath = ()


def round_and_move(path: FieldPath) -> tuple[int | None, int | None]:
    """The numbers of the round and the move that a path lies in, counting from 1."""
    match path:
        case ("rounds", int(round_index), "moves", int(move_index), *_):
            return round_index + 1, move_index + 1
        case ("rounds", int(round_index), *_):
            return round_index + 1, None
    return None, None


class Origin:
    """A game's file and its place there. It is ignored when games are compared."""

    def __init__(self, source: str = "", index: int = 1, line: int | None = None) -> None:
        self.source, self.index, self.line = source, index, line
        self.lines: dict[FieldPath, int] = {}
        self.spots: dict[FieldPath, str] = {}
        """The format's own name for each value's place, such as a spreadsheet's cell."""
        self.remarks: list[Remark] = []
        self.accounts: dict[str, str] = {}
        """Each player's account at the site that the game came from, where the file gives it."""
        self.winner: str | None = None
        """Who the file says won. A log has no such field, so the audit checks it from here."""
        self.lost: str | None = None
        """What the file holds that would be lost by writing the game back, such as comments."""
        self.caution: str | None = None
        """Text to add to any error in the game, if the file may have been misread."""

    def line_of(self, path: FieldPath) -> int | None:
        """The line on which a value starts, or else that of the nearest value around it."""
        return _nearest(self.lines, path) or self.line

    def spot_of(self, path: FieldPath) -> str | None:
        """The format's own name for a value's place, such as a cell, if it has one."""
        return _nearest(self.spots, path)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Origin)

    def __hash__(self) -> int:
        return 0

    def __repr__(self) -> str:
        return f"<game {self.index} of {self.source!r}>"


def _nearest(places: dict[FieldPath, T], path: FieldPath) -> T | None:
    while path and path not in places:
        path = path[:-1]
    return places.get(path)


def place(
    source: str,
    index: int | None = None,
    round: int | None = None,
    move: int | None = None,
    line: int | None = None,
    spot: str | None = None,
) -> str:
    """A place in a log as text, leaving out the parts that are not known.

    >>> place("club.json", 2, 1, None, 40)
    'club.json, game 2, round 1, line 40'
    """
    numbers = {"game": index, "round": round, "move": move, "line": line}
    parts = [source, *(f"{name} {number}" for name, number in numbers.items() if number), spot]
    return ", ".join(filter(None, parts))
