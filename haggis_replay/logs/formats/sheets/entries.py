"""Turns a game's rows, in any layout, into a flat list of entries."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from haggis_replay.errors import brief
from haggis_replay.logs.formats.sheets import cells
from haggis_replay.logs.formats.sheets.blocks import Block
from haggis_replay.logs.formats.sheets.cells import Cell, Row
from haggis_replay.logs.formats.sheets.header import Layout
from haggis_replay.logs.formats.sheets.headings import (
    PLAYER_ROLES,
    SCORE_ROLES,
    Column,
    round_number,
)
from haggis_replay.logs.origin import Malformed


class Entry(NamedTuple):
    """One cell about a player, such as their score in a round or their final total."""

    round: int | None
    """The number that the sheet gives it; None for a final total."""
    player: str
    role: str
    cell: Cell


def with_text_columns_as_tags(block: Block) -> Block:
    """The block with each supposed player's column made a tag, if it holds no scores.

    With one row per round, any unknown heading is first taken for a player's name.
    """
    header = block.header
    if header.layout is not Layout.ROW_PER_ROUND or header.columns_of("player"):
        return block
    rounds = [row for row in block.rows if not header.is_total(row)]
    scores = sorted(header.columns_of(*SCORE_ROLES))
    scores = [at for at in scores if any(row.written([at]) for row in rounds)]
    players = [at for at in scores if cells.holds_scores(rounds, at)]
    if len(players) < 2:  # a score is mistyped: keep its column, so that the error names it
        players += [at for at in scores if at not in players][: 2 - len(players)]
    names = {header.columns[at].owner for at in players}
    columns = {
        at: column if column.owner in (None, *names) else Column(column.name)
        for at, column in header.columns.items()
        if column.owner in (None, *names) or at in scores
    }
    return block._replace(header=header._replace(columns=columns))


def read_entries(block: Block) -> list[Entry]:
    """The entries of a game. A cell's round and player come from its column, or else its row."""
    header, entries = block.header, []
    names: dict[object, str] = {}  # by seat; None stands for the one player of a row
    for row, number, in_totals in _numbered_rows(block):
        names.pop(None, None)
        for at in header.columns_of("player") & row.cells.keys():
            names[header.columns[at].owner] = row.cells[at]
        for (_, role, owner), cell in _player_cells(block, row):
            if isinstance(owner, int):  # a round's column; with only dashes, it was not played
                if any(each.written([cell.column]) for each in block.rows):
                    entries.append(Entry(owner, _player(block, names, None, cell), "score", cell))
            elif _is_empty_seat(block, names, owner, cell):
                continue
            elif not in_totals:
                entries.append(Entry(number, _player(block, names, owner, cell), str(role), cell))
            elif role in ("score", "total"):
                entries.append(Entry(number, _player(block, names, owner, cell), "total", cell))
    if header.columns_of("round"):
        return _with_totals_placed(entries)
    if header.layout is Layout.ROW_PER_GAME:
        _check_each_seat_has_a_score(block, entries)
    return sorted(entries, key=lambda entry: (entry.round is None, entry.round))


def _numbered_rows(block: Block) -> Iterator[tuple[Row, int | None, bool]]:
    """Each row with its round, and whether it holds totals. With no `round` column, all do."""
    round_at = block.header.column_of("round")
    number, in_totals = None, False
    for row in block.rows:
        label = row.text(round_at)
        if round_at < 0 or block.header.is_total(row) or (not label and _is_sum(row, block)):
            in_totals = True
        # With a row for each player, an empty label is a cell merged with the one above.
        elif label or block.header.layout is not Layout.ROW_PER_PLAYER or number is None:
            number, in_totals = round_number(label), False
            if number is None:
                raise _round_error(block, row.cell(round_at))
        yield row, number, in_totals


def _player_cells(block: Block, row: Row) -> list[tuple[Column, Cell]]:
    """A row's cells about players, in seat order. A result such as 228-274 gives one for each."""
    header = block.header
    seats = [header.columns[at].owner for at in header.columns_of("player")]
    seats.sort(key=lambda seat: (seat != "winner", str(seat)))
    found = []
    for at in row.cells:
        column, cell = header.columns.get(at, Column("")), row.cell(at)
        if column.role in PLAYER_ROLES:
            found.append((column, cell))
        elif column.role == "result":
            if not 1 < len(scores := cells.split_result(cell.text)) <= len(seats):
                reason = f"{brief(cell.text)} is not a score for each player, such as 228-274"
                raise block.error(reason, cell)
            for seat, score in zip(seats, scores, strict=False):
                found.append((Column(column.name, "score", seat), cell._replace(text=score)))
    return sorted(
        found, key=lambda pair: seats.index(pair[0].owner) if pair[0].owner in seats else 0
    )


def _player(block: Block, names: dict[object, str], owner: str | None, cell: Cell) -> str:
    """Whose cell this is: the name in a `player` column or, if there is none, in the header."""
    if not block.header.columns_of("player"):
        return str(owner)
    if owner not in names or (owner and cells.is_dash(names[owner])):
        raise block.error("this score has no player", cell)
    return names[owner]


def _is_empty_seat(block: Block, names: dict[object, str], seat: str | None, cell: Cell) -> bool:
    """Whether a cell only fills the place of a player who is absent."""
    is_free = seat and block.header.columns_of("player") and cells.is_dash(names.get(seat, "-"))
    return bool(is_free) and (cell.text == "0" or cells.is_dash(cell.text))


def _check_each_seat_has_a_score(block: Block, entries: list[Entry]) -> None:
    scored = {entry.player for entry in entries if not cells.is_placeholder(entry.cell.text)}
    for at in sorted(block.header.columns_of("player")):
        for cell in cells.column_cells(block.rows, at):
            if cell.text not in scored and not cells.is_dash(cell.text):
                raise block.error(f"{brief(cell.text)} has no score", cell)


def _round_error(block: Block, label: Cell) -> Malformed:
    if label.text == cells.UNSAVED:
        return block.error(cells.NO_SAVED_VALUE, label)
    problem = f"{brief(label.text)} is no round" if label.text else "these scores have no round"
    return block.error(f'{problem}: write its number, or "total"', label)


def _is_sum(row: Row, block: Block) -> bool:
    """Whether a row is the last, and holds the sums of the rounds above it."""
    if block.header.layout is not Layout.ROW_PER_ROUND or row is not block.rows[-1]:
        return False
    above = block.rows[:-1]
    return len(above) > 1 and all(
        cells.number(cell.text) == sum(cells.number(r.text(cell.column)) or 0 for r in above)
        for column, cell in _player_cells(block, row)
        if column.role == "score"
    )


def _with_totals_placed(entries: list[Entry]) -> list[Entry]:
    """The entries with each total given to its round or, after the last round, to the game."""
    last = max((entry.round or 0 for entry in entries), default=0)
    totals = [entry for entry in entries if entry.role == "total"]
    others = [entry for entry in entries if entry.role != "total"]
    if _are_round_scores(totals, others):
        return [e._replace(role="score") if e.role == "total" else e for e in entries]
    # A sheet may repeat the final totals on every row.
    all_final = len({(e.player, e.cell.text) for e in totals}) == len({e.player for e in totals})
    final = all_final and any(entry.round == last for entry in totals)
    return others + [e._replace(round=None) if final or e.round == last else e for e in totals]


def _are_round_scores(totals: list[Entry], others: Iterable[Entry]) -> bool:
    """Whether `total` is each row's sum of going out, cards and bets, and not a running total."""
    if len({entry.round for entry in totals}) < 2:
        return False
    sums = Counter[int]()
    for entry in others:
        if entry.role == "score":
            return False
        if entry.role in ("going_out", "cards", "bets"):
            sums[entry.cell.row] += cells.number(entry.cell.text) or 0
    matches = sum(cells.number(e.cell.text) == sums.get(e.cell.row) for e in totals)
    return matches > 0.75 * len(totals)  # a few may be added up wrongly
