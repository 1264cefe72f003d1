"""Turns a game's rows, in any layout, into entries: who scored what in which round."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from haggis_replay.errors import brief
from haggis_replay.logs.formats.sheets import cells
from haggis_replay.logs.formats.sheets.blocks import Block, is_total
from haggis_replay.logs.formats.sheets.cells import Row
from haggis_replay.logs.formats.sheets.header import PLAYER_FIELDS, Column, Layout
from haggis_replay.logs.formats.sheets.places import Cell, fault
from haggis_replay.logs.origin import Malformed


class Entry(NamedTuple):
    round: int | None
    """The number that the sheet gives it; None at the end of the game."""
    player: str
    field: str
    cell: Cell


def with_tags_told_from_players(block: Block) -> Block:
    """Under `round`, a heading is a player's only if there are scores below it."""
    header = block.header
    if header.layout is not Layout.ROUND_A_ROW:
        return block
    round_at = header.column_of("round")
    rounds = [row for row in block.rows if not is_total(row, round_at)]
    below = {
        at: [text for row in rounds if (text := row.cells.get(at)) and not cells.is_dash(text)]
        for at, column in header.columns.items()
        if column.field == "score"
    }
    players = [at for at, texts in below.items() if _are_figures(texts)]
    if len(players) < 2:  # a word was written for a score, and its cell should be named
        players += [at for at in below if below[at] and at not in players][: 2 - len(players)]
    names = {header.columns[at].owner for at in players}
    columns = {
        at: column if column.owner in (None, *names) else Column(column.name)
        for at, column in header.columns.items()
        if column.owner in (None, *names) or below.get(at)
    }
    return block._replace(header=header._replace(columns=columns))


def _are_figures(texts: list[str]) -> bool:
    return 0 < len(texts) <= 2 * sum(map(cells.is_like_a_figure, texts))


def entries_of(block: Block) -> list[Entry]:
    if block.header.layout is Layout.GAME_A_ROW:
        return list(_result(block))
    if block.header.layout is Layout.ROUND_A_COLUMN:
        return sorted(_rounds_across(block), key=lambda e: (e.round is None, e.round))
    return _with_totals_placed(list(_rounds_down(block)))


def _fields(block: Block, row: Row) -> Iterator[tuple[Column, Cell]]:
    for at, text in row.cells.items():
        if (column := block.header.columns.get(at)) and column.field in PLAYER_FIELDS:
            yield column, Cell(text, row.number, at, row.line)


def _player_of(block: Block, row: Row, at: int) -> str:
    if name := row.cells.get(at):
        return name
    raise fault("these scores have no player", block.sheet, (c for _, c in _fields(block, row)))


def _result(block: Block) -> Iterator[Entry]:
    (row,) = block.rows
    seats = {c.owner: at for at, c in block.header.columns.items() if c.field == "player"}
    scores = {column.owner: cell for column, cell in _fields(block, row)}
    for seat in sorted(seats.keys() | scores.keys(), key=str):
        name, score = row.cells.get(seats.get(seat, -1), "-"), scores.get(seat)
        if score and not cells.is_dash(name) and not cells.says_nothing(score.text):
            yield Entry(None, name, "total", score)
        elif not cells.is_dash(name):
            cell = Cell(name, row.number, seats[seat], row.line)
            raise fault(f"{brief(name)} has no score", block.sheet, [cell])
        elif score and score.text != "0" and not cells.is_dash(score.text):
            raise fault("this score has no player", block.sheet, [score])


def _rounds_across(block: Block) -> Iterator[Entry]:
    player_at = block.header.column_of("player")
    for row in block.rows:
        player = _player_of(block, row, player_at)
        for column, cell in _fields(block, row):
            if not all(cells.is_dash(each.cells.get(cell.column, "-")) for each in block.rows):
                number = column.owner if isinstance(column.owner, int) else None
                yield Entry(number, player, column.field or "", cell)


def _rounds_down(block: Block) -> Iterator[Entry]:
    round_at, player_at = map(block.header.column_of, ("round", "player"))
    a_row_each = block.header.layout is Layout.PLAYER_A_ROW
    number, in_totals, name = None, False, None
    for row in block.rows:
        label = row.cells.get(round_at)
        if is_total(row, round_at) or (not label and _sums_up(row, block)):
            in_totals = True
        elif label or not a_row_each or number is None:  # else it is merged with the cell above
            number, in_totals = cells.round_number(label or ""), False
            if number is None:
                raise _no_round(block, row, round_at)
        if a_row_each:
            name = _player_of(block, row, player_at)
        for column, cell in _fields(block, row):
            player, field = name or str(column.owner), column.field or ""
            if not in_totals:
                yield Entry(number, player, field, cell)
            elif field in ("score", "total"):
                yield Entry(number, player, "total", cell)


def _no_round(block: Block, row: Row, round_at: int) -> Malformed:
    label = row.cells.get(round_at, "")
    problem = f"{brief(label)} is no round" if label else "these scores have no round"
    reason = f'{problem}: write its number, or "total"'
    where = [Cell(label, row.number, round_at, row.line)]
    return fault(cells.NO_SAVED_VALUE if label == cells.UNSAVED else reason, block.sheet, where)


def _sums_up(row: Row, block: Block) -> bool:
    """Whether a last row with no label holds the sums of the rounds."""
    if block.header.layout is not Layout.ROUND_A_ROW or row is not block.rows[-1]:
        return False
    above = block.rows[:-1]
    return len(above) > 1 and all(
        cells.number(cell.text)
        == sum(cells.number(r.cells.get(cell.column, "")) or 0 for r in above)
        for column, cell in _fields(block, row)
        if column.field == "score"
    )


def _with_totals_placed(entries: list[Entry]) -> list[Entry]:
    """Totals belong to the round that they follow, and those after the last to the game."""
    last = max((entry.round or 0 for entry in entries), default=0)
    totals = [entry for entry in entries if entry.field == "total"]
    others = [entry for entry in entries if entry.field != "total"]
    if _are_round_scores(totals, others):
        return [e._replace(field="score") if e.field == "total" else e for e in entries]
    # The final totals may stand on every row.
    all_final = len({(e.player, e.cell.text) for e in totals}) == len({e.player for e in totals})
    final = all_final and any(entry.round == last for entry in totals)
    return others + [e._replace(round=None) if final or e.round == last else e for e in totals]


def _are_round_scores(totals: list[Entry], others: Iterable[Entry]) -> bool:
    """Whether `total` only adds up each row's going out, cards and bets."""
    if len({entry.round for entry in totals}) < 2:
        return False
    sums: dict[int, int] = {}
    for entry in others:
        if entry.field == "score":
            return False
        if entry.field in ("going_out", "cards", "bets"):
            sums[entry.cell.row] = sums.get(entry.cell.row, 0) + (
                cells.number(entry.cell.text) or 0
            )
    return 4 * sum(cells.number(e.cell.text) == sums.get(e.cell.row) for e in totals) > 3 * len(
        totals
    )
