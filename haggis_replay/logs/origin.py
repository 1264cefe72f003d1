"""Where a record came from, and where in it something is wrong."""

from itertools import islice
from typing import NamedTuple, TypeAlias

from haggis_replay.logs.scanning import JsonPath, lines_of_values

FieldPath: TypeAlias = JsonPath


class Malformed(Exception):
    """Why a record cannot be read, with the path to the value at fault or the line of it."""

    def __init__(self, reason: str, path: JsonPath = (), line: int | None = None) -> None:
        super().__init__(reason)
        self.reason, self.path, self.line = reason, path, line


class Remark(NamedTuple):
    """A warning raised in reading."""

    code: str
    message: str
    path: JsonPath = ()


RoundAndMove: TypeAlias = tuple[int | None, int | None]


def round_and_move(path: JsonPath) -> RoundAndMove:
    match path:
        case ("rounds", int(round_index), "moves", int(move_index), *_):
            return round_index + 1, move_index + 1
        case ("rounds", int(round_index), *_):
            return round_index + 1, None
    return None, None


class Origin:
    """A game's file and its place there. It plays no part in comparing games."""

    def __init__(
        self, source: str = "", index: int = 1, line: int | None = None, text: bytes = b""
    ) -> None:
        self.source, self.index, self.line, self._text = source, index, line, text
        self.remarks: list[Remark] = []
        self.accounts: dict[str, str] = {}
        """Each player's account at the site that the game came from, where the file gives it."""
        self.lost: str | None = None
        """What the file holds that writing the record back would lose."""
        self.caution: str | None = None
        """What to add if the game has an error, where the reading itself may be at fault."""
        self._lines: dict[JsonPath, int] = {}
        self._all_noted = b"\n" not in text

    def line_of(self, path: JsonPath) -> int | None:
        """The line of the file on which a value starts, or else the nearest value around it."""
        if self.line is None:
            return None
        if not self._all_noted and path not in self._lines:
            self._scan_to(path)
        while path and path not in self._lines:
            path = path[:-1]
        return self.line + self._lines.get(path, 0)

    def spot_of(self, path: JsonPath) -> str | None:
        """The format's own name for a value's place, if it has one."""
        return None

    def _scan_to(self, wanted: JsonPath) -> None:
        """Note lines up to some way past a value. Findings come in order, so few scans serve."""
        scan = lines_of_values(self._text)
        for path, line in scan:
            self._lines[path] = line
            if path == wanted:
                self._lines.update(islice(scan, max(len(self._lines), 10_000)))
                return
        self._all_noted = True

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Origin)

    def __hash__(self) -> int:
        return 0

    def __repr__(self) -> str:
        return f"<game {self.index} of {self.source!r}>"


def place(
    source: str,
    index: int | None = None,
    round: int | None = None,
    move: int | None = None,
    line: int | None = None,
) -> str:
    """
    >>> place("club.json", 2, 1, None, 40)
    'club.json, game 2, round 1, line 40'
    """
    numbers = {"game": index, "round": round, "move": move, "line": line}
    parts = [source, *(f"{name} {number}" for name, number in numbers.items() if number)]
    return ", ".join(filter(None, parts))
