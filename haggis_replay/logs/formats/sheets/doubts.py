"""With a round a row, a heading alone tells a player from a tag. The numbers may belie it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from haggis_replay.errors import brief
from haggis_replay.logs.formats.sheets import cells
from haggis_replay.logs.formats.sheets.blocks import Block
from haggis_replay.logs.formats.sheets.header import Layout, is_a_games_label

_ROUNDS_TO_TOP_ONE = 12
"""Of three equal players, one in 130 tops none of so many."""


@dataclass
class _Numbers:
    """What has stood below one heading."""

    is_a_player: bool
    rounds: int = 0
    varies: bool = False
    """Within a game, otherwise than by counting the rounds."""
    tops_a_round: bool = False
    is_one_of_two: bool = False
    """Whether some game would lack a second player without it."""
    is_before_round: bool = False

    def why_no_player(self) -> str | None:
        if self.is_one_of_two:
            return None
        if not self.varies and (self.rounds > 1 or self.is_before_round):
            return "its numbers look like a label"
        if not self.tops_a_round and self.rounds >= _ROUNDS_TO_TOP_ONE:
            return f"it has the highest score in none of {self.rounds:,} rounds"
        return None


class Doubts:
    """Watches the games of a file for columns that may have been taken for the wrong thing."""

    def __init__(self) -> None:
        self._columns: dict[str, _Numbers] = {}

    def watch(self, block: Block) -> None:
        if block.header.layout is not Layout.ROUND_A_ROW:
            return
        round_at, players = block.header.column_of("round"), block.header.columns_of("score")
        rows = [r.cells for r in block.rows if cells.round_number(r.cells.get(round_at, ""))]
        below = {
            at: [cells.number(row.get(at, "")) for row in rows]
            for at, column in block.header.columns.items()
            if at in players or (not column.field and is_a_games_label(column.name))
        }
        seated = [at for at in players if any(number is not None for number in below[at])]
        highest = [max((below[at][n] or 0 for at in seated), default=0) for n in range(len(rows))]
        for at, numbers in below.items():
            if not (written := [number for number in numbers if number is not None]):
                continue
            seen = self._columns.setdefault(block.header.columns[at].name, _Numbers(at in players))
            if at in players and len(written) < sum(at in row for row in rows):
                continue  # a cell is no number, and the game is refused for that
            seen.rounds += len(rows) if numbers[0] is not None else 0
            seen.varies |= not {b - a for a, b in pairwise(written)} <= {0, 1}
            seen.tops_a_round |= any(a == b for a, b in zip(numbers, highest, strict=True))
            seen.is_one_of_two |= len(seated) <= 2
            seen.is_before_round |= at < round_at

    def __iter__(self) -> Iterator[str]:
        for name, seen in self._columns.items():
            column = f"the column {brief(name)} is read as"
            if seen.is_a_player and (why := seen.why_no_player()):
                yield f"{column} a player, though {why}: for a tag, end its heading with #"
            elif not seen.is_a_player and seen.varies:
                yield (
                    f"{column} a tag, though its numbers change within a game: "
                    "for a player, add an initial to the name"
                )
