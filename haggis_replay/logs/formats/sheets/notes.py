"""Notes about a whole file: columns that may be misread, missing dates, skipped worksheets."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from haggis_replay.errors import brief
from haggis_replay.logs.formats.sheets import cells
from haggis_replay.logs.formats.sheets.blocks import Block
from haggis_replay.logs.formats.sheets.cells import Row, spot
from haggis_replay.logs.formats.sheets.header import Layout, is_game_label, read_header

_MIN_ROUNDS_TO_JUDGE = 12
"""Among three equal players, the chance of never scoring highest in this many is 1 in 130."""
_OFTEN_WRITTEN_ONCE = ("date", "rules", "target")


@dataclass
class _ColumnSummary:
    """What is known of the numbers below one heading, over all the games of a file."""

    is_player: bool
    rounds: int = 0
    varies: bool = False
    """Whether the numbers change within a game, other than by counting the rounds."""
    is_ever_highest: bool = False
    is_one_of_two: bool = False
    """Whether some game would lack a second player without it."""
    is_before_round: bool = False

    def why_not_a_player(self) -> str | None:
        if self.is_one_of_two:
            return None
        if not self.varies and (self.rounds > 1 or self.is_before_round):
            return "its numbers look like a label"
        if not self.is_ever_highest and self.rounds >= _MIN_ROUNDS_TO_JUDGE:
            return f"it has the highest score in none of {self.rounds:,} rounds"
        return None


class DoubtfulColumns:
    """Notes on columns that may have been mistaken for players, or for tags.

    With one row per round, only the heading tells the two apart. Add each game, then iterate.
    """

    def __init__(self) -> None:
        self._columns: dict[str, _ColumnSummary] = {}

    def add(self, block: Block) -> None:
        if block.header.layout is not Layout.ROW_PER_ROUND:
            return
        round_at, players = block.header.column_of("round"), block.header.columns_of("score")
        rows = [r.cells for r in block.rows if cells.round_number(r.cells.get(round_at, ""))]
        below = {
            at: [cells.number(row.get(at, "")) for row in rows]
            for at, column in block.header.columns.items()
            if at in players or (not column.role and is_game_label(column.name))
        }
        seated = [at for at in players if any(number is not None for number in below[at])]
        highest = [max((below[at][n] or 0 for at in seated), default=0) for n in range(len(rows))]
        for at, numbers in below.items():
            if not (written := [number for number in numbers if number is not None]):
                continue
            seen = self._columns.setdefault(
                block.header.columns[at].name, _ColumnSummary(at in players)
            )
            if at in players and len(written) < sum(at in row for row in rows):
                continue  # a cell is not a number, so this game is refused anyway
            seen.rounds += len(rows) if numbers[0] is not None else 0
            seen.varies |= not {b - a for a, b in pairwise(written)} <= {0, 1}
            seen.is_ever_highest |= any(a == b for a, b in zip(numbers, highest, strict=True))
            seen.is_one_of_two |= len(seated) <= 2
            seen.is_before_round |= at < round_at

    def __iter__(self) -> Iterator[str]:
        for name, seen in self._columns.items():
            column = f"the column {brief(name)} is read as"
            if seen.is_player and (why := seen.why_not_a_player()):
                yield f"{column} a player, though {why}: for a tag, end its heading with #"
            elif not seen.is_player and seen.varies:
                yield (
                    f"{column} a tag, though its numbers change within a game: "
                    "for a player, add an initial to the name"
                )


class MissingFields:
    """Notes on games that lack a date, rules or target which an earlier game has.

    People write these once for an evening, but they do not carry over. Add each game, then iterate.
    """

    def __init__(self) -> None:
        self._columns: dict[tuple[str | None, str], int] = {}
        """The column in which each worksheet last gave each value."""
        self._games = Counter[str]()
        self._first: dict[str, str] = {}

    def add(self, block: Block) -> None:
        for role in _OFTEN_WRITTEN_ONCE:
            at = block.header.column_of(role)
            if any(at in row.cells for row in block.rows):
                self._columns[block.sheet, role] = at
            elif (block.sheet, role) in self._columns:
                self._games[role] += 1
                empty = block.rows[0].cell(self._columns[block.sheet, role])
                self._first.setdefault(role, spot(block.sheet, [empty]))

    def __iter__(self) -> Iterator[str]:
        for role, games in self._games.items():
            which = f"{games:,} games, first at" if games > 1 else "one game, at"
            yield (
                f'"{role}" is empty for {which} {self._first[role]}: '
                "it does not carry over from the game above, so write it for each"
            )


def looks_like_scores(rows: list[Row]) -> bool:
    """Whether rows with no header hold rounds 1 and 2, each with at least two more numbers."""
    figures = ([n for n in map(cells.number, row.cells.values()) if n is not None] for row in rows)
    firsts = [each[0] for each in figures if len(each) > 2]
    return (1, 2) in pairwise(firsts) and not any(map(read_header, rows))


def why_no_games(rows: list[Row]) -> str:
    """Why a worksheet that starts with these rows gave no games."""
    if not rows:
        return "the spreadsheet is empty"
    if any(map(read_header, rows)):
        return "the score sheet has a header, but no scores below it"
    header = ", ".join(max(rows, key=lambda row: len(row.cells)).cells.values())
    layouts = "; ".join(f'"{layout.value}"' for layout in Layout)
    return f"the header {header[:200]!r} fits no layout of a score sheet, which are: {layouts}"
