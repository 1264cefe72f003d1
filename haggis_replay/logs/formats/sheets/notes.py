"""Notes about a whole file: columns that may be misread or were passed over, and missing dates."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from haggis_replay.errors import brief
from haggis_replay.logs.dates import date_in_title
from haggis_replay.logs.formats.sheets import cells
from haggis_replay.logs.formats.sheets.blocks import Block
from haggis_replay.logs.formats.sheets.cells import spot
from haggis_replay.logs.formats.sheets.header import Layout, repeated_columns
from haggis_replay.logs.formats.sheets.headings import column_option, is_label

_MIN_ROUNDS_TO_JUDGE = 12
"""Among three equal players, the chance of never scoring highest in this many is 1 in 130."""
_LOW_TOTAL = 20
"""A member whose final totals never pass this is more likely a label."""
_OFTEN_WRITTEN_ONCE = ("date", "rules", "target")


@dataclass
class _ColumnSummary:
    """What is known of the numbers below one player's name, over all the games of a file."""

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


class DoubtfulPlayers:
    """Notes on columns that may have been mistaken for players. Add each game, then iterate."""

    def __init__(self) -> None:
        self._columns: dict[str, _ColumnSummary] = {}

    def add(self, block: Block) -> None:
        header = block.header
        if header.layout not in (Layout.ROW_PER_ROUND, Layout.COLUMN_PER_MEMBER):
            return
        if repeated_columns(header):
            return  # the game is refused
        round_at = header.column_of("round")
        rows = [row for row in block.rows if round_at < 0 or header.round_of(row)]
        below = {at: [cells.number(r.text(at)) for r in rows] for at in header.columns_of("score")}
        seated = [at for at in below if any(number is not None for number in below[at])]
        highest = [max((below[at][n] or 0 for at in seated), default=0) for n in range(len(rows))]
        for at in seated:
            numbers = below[at]
            written = [number for number in numbers if number is not None]
            if len(written) < len(cells.column_cells(rows, at)):
                continue  # a cell is not a number, so this game is refused anyway
            seen = self._columns.setdefault(header.columns[at].name, _ColumnSummary())
            seen.rounds += len(rows) if numbers[0] is not None else 0
            seen.varies |= _varies(written) if round_at >= 0 else written[0] > _LOW_TOTAL
            seen.is_ever_highest |= any(a == b for a, b in zip(numbers, highest, strict=True))
            seen.is_one_of_two |= len(seated) <= 2
            seen.is_before_round |= at < round_at

    def __iter__(self) -> Iterator[str]:
        for name, seen in self._columns.items():
            if why := seen.why_not_a_player():
                advice = f"if it is not one, give {column_option(name, 'tag')}"
                yield f"the column {brief(name)} is read as a player, though {why}: {advice}"


def _varies(numbers: list[int]) -> bool:
    return not {b - a for a, b in pairwise(numbers)} <= {0, 1}


class UnusedColumns:
    """Notes on columns of numbers or dates that were given no role. Add each game, then iterate."""

    def __init__(self) -> None:
        self._notes: dict[str, str] = {}
        """By heading."""

    def add(self, block: Block) -> None:
        columns = block.header.columns
        unused = {at for row in block.rows for at in row.cells} - columns.keys()
        for at in sorted(unused | block.header.columns_of(None, "score", "misplaced")):
            name = columns[at].name if at in columns else cells.column_name(at)
            if name not in self._notes and (note := _why_unused(block, at)):
                self._notes[name] = note

    def __iter__(self) -> Iterator[str]:
        return iter(self._notes.values())


def _why_unused(block: Block, at: int) -> str | None:
    below = cells.column_cells(block.rows, at)
    column = block.header.columns.get(at)
    if column and column.role == "misplaced" and below:
        return (
            f"the column {brief(column.name)} is read as a tag, since it is no one player's here: "
            'give each player a column, such as "Ana bet" or "bet 1", or give '
            f"{column_option(column.name, 'tag')}"
        )
    if not cells.are_mostly_numeric([cell.text for cell in below]):
        is_date = column and below and below[0].text[-1].isdigit() and date_in_title(below[0].text)
        if column and is_date and not block.header.columns_of("date"):
            advice = f"to date the games, give {column_option(column.name, 'date')}"
            return f"the column {brief(column.name)} is read as a tag: {advice}"
        return None
    if not column:
        where = spot(block.sheet, below[:1])
        return f"the numbers in {cells.column_name(at)} ({where}) have no heading, so were not read"
    numbers = [number for cell in below if (number := cells.number(cell.text)) is not None]
    if column.role or (is_label(column.name) and not _varies(numbers)):
        return None
    return (
        f"the column {brief(column.name)} is read as a tag, though it holds numbers: give "
        f"{column_option(column.name, 'tag')} if that is right, or else its meaning, such as "
        '"total", "bet", or "member" for a player'
    )


class MissingFields:
    """Notes on a date, rules or target that is written once for several games.

    In a column it does not carry over, and in a title it does. Add each game, then iterate.
    """

    def __init__(self) -> None:
        self._columns: dict[tuple[str | None, str], int] = {}
        """The column in which each worksheet last gave each value."""
        self._games = Counter[str]()
        self._first: dict[str, str] = {}
        self._carried: list[str] = []

    def add(self, block: Block) -> None:
        if block.date and block.shares_title:
            self._carried.append(block.date)
        for role in _OFTEN_WRITTEN_ONCE:
            at = block.header.column_of(role)
            if any(at in row.cells for row in block.rows):
                self._columns[block.sheet, role] = at
            elif (block.sheet, role) in self._columns:
                self._games[role] += 1
                empty = block.rows[0].cell(self._columns[block.sheet, role])
                self._first.setdefault(role, spot(block.sheet, [empty]))

    def __iter__(self) -> Iterator[str]:
        if self._carried:
            yield (
                f"the date in a title, such as {brief(self._carried[0])}, is given to all the "
                'games below it: if that is wrong, add a column "date"'
            )
        for role, games in self._games.items():
            which = f"{games:,} games, first at" if games > 1 else "one game, at"
            yield (
                f'"{role}" is empty for {which} {self._first[role]}: '
                "it does not carry over from the game above, so write it for each"
            )
