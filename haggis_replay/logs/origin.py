"""Where a record came from, and where in it something is wrong."""

from typing import NamedTuple, TypeAlias, TypeVar

T = TypeVar("T")

FieldPath: TypeAlias = tuple[str | int, ...]
"""Where a value is in a game's document: `("rounds", 0, "moves", 3)`."""


class Malformed(Exception):
    """Why a record cannot be read, with what is known of the place. Lines count from 1."""

    def __init__(
        self, reason: str, path: FieldPath = (), line: int | None = None, spot: str | None = None
    ) -> None:
        super().__init__(reason)
        self.reason, self.path, self.line, self.spot = reason, path, line, spot


class Remark(NamedTuple):
    """A warning raised in reading."""

    code: str
    message: str
    path: FieldPath = ()


RoundAndMove: TypeAlias = tuple[int | None, int | None]


def round_and_move(path: FieldPath) -> RoundAndMove:
    match path:
        case ("rounds", int(round_index), "moves", int(move_index), *_):
            return round_index + 1, move_index + 1
        case ("rounds", int(round_index), *_):
            return round_index + 1, None
    return None, None


class Origin:
    """A game's file and its place there. It plays no part in comparing games."""

    def __init__(self, source: str = "", index: int = 1, line: int | None = None) -> None:
        self.source, self.index, self.line = source, index, line
        self.lines: dict[FieldPath, int] = {}
        self.spots: dict[FieldPath, str] = {}
        self.remarks: list[Remark] = []
        self.accounts: dict[str, str] = {}
        """Each player's account at the site that the game came from, where the file gives it."""
        self.lost: str | None = None
        """What the file holds that writing the record back would lose."""
        self.caution: str | None = None
        """What to add if the game has an error, where the reading itself may be at fault."""

    def line_of(self, path: FieldPath) -> int | None:
        """The line of the file on which a value starts, or else the nearest value around it."""
        return _nearest(self.lines, path) or self.line

    def spot_of(self, path: FieldPath) -> str | None:
        """The format's own name for that place, such as a cell's, if it has one."""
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
    """
    >>> place("club.json", 2, 1, None, 40)
    'club.json, game 2, round 1, line 40'
    """
    numbers = {"game": index, "round": round, "move": move, "line": line}
    parts = [source, *(f"{name} {number}" for name, number in numbers.items() if number), spot]
    return ", ".join(filter(None, parts))
