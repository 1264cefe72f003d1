"""People write a date or the rules once for an evening, but nothing carries to the next game."""

from collections import Counter
from collections.abc import Iterator

from haggis_replay.logs.formats.sheets.blocks import Block
from haggis_replay.logs.formats.sheets.places import Cell, spot

_FIELDS = ("date", "rules", "target")


class Blanks:
    """Watches the games of a file for those that lack what an earlier one gave."""

    def __init__(self) -> None:
        self._columns: dict[tuple[str | None, str], int] = {}
        """Where each worksheet last gave each field."""
        self._games = Counter[str]()
        self._first: dict[str, str] = {}

    def watch(self, block: Block) -> None:
        for field in _FIELDS:
            at = block.header.column_of(field)
            if any(at in row.cells for row in block.rows):
                self._columns[block.sheet, field] = at
            elif (block.sheet, field) in self._columns:
                self._games[field] += 1
                empty = Cell("", block.rows[0].number, self._columns[block.sheet, field], None)
                self._first.setdefault(field, spot(block.sheet, [empty]))

    def __iter__(self) -> Iterator[str]:
        for field, games in self._games.items():
            which = f"{games:,} games, first at" if games > 1 else "one game, at"
            yield (
                f'"{field}" is empty for {which} {self._first[field]}: '
                "it does not carry over from the game above, so write it for each"
            )
