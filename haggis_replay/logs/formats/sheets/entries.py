"""Turns a game's rows, in any layout, into a flat list of entries."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from haggis_replay.errors import brief
from haggis_replay.logs.formats.sheets import cells
from haggis_replay.logs.formats.sheets.blocks import Block, is_total_row
from haggis_replay.logs.formats.sheets.cells import Cell, Row
from haggis_replay.logs.formats.sheets.header import PLAYER_ROLES, Column, Layout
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
    if header.layout is not Layout.ROW_PER_ROUND:
        return block
    round_at = header.column_of("round")
    rounds = [row for row in block.rows if not is_total_row(row, round_at)]
    below = {
        at: [text for row in rounds if (text := row.cells.get(at)) and not cells.is_dash(text)]
        for at, column in header.columns.items()
        if column.role == "score"
    }
    players = [at for at, texts in below.items() if _are_mostly_numeric(texts)]
    if len(players) < 2:  # a score is mistyped: keep its column, so that the error names it
        players += [at for at in below if below[at] and at not in players][: 2 - len(players)]
    names = {header.columns[at].owner for at in players}
    columns = {
        at: column if column.owner in (None, *names) else Column(column.name)
        for at, column in header.columns.items()
        if column.owner in (None, *names) or below.get(at)
    }
    return block._replace(header=header._replace(columns=columns))


def _are_mostly_numeric(texts: list[str]) -> bool:
    return 0 < len(texts) <= 2 * sum(map(cells.looks_numeric, texts))


def read_entries(block: Block) -> list[Entry]:
    if block.header.layout is Layout.ROW_PER_GAME:
        return list(_game_row_entries(block))
    if block.header.layout is Layout.COLUMN_PER_ROUND:
        return sorted(_round_column_entries(block), key=lambda e: (e.round is None, e.round))
    return _with_totals_placed(list(_round_row_entries(block)))


def _player_cells(block: Block, row: Row) -> Iterator[tuple[Column, Cell]]:
    for at in row.cells:
        if (column := block.header.columns.get(at)) and column.role in PLAYER_ROLES:
            yield column, row.cell(at)


def _player_of(block: Block, row: Row, at: int) -> str:
    if name := row.cells.get(at):
        return name
    raise block.error("these scores have no player", *(c for _, c in _player_cells(block, row)))


def _game_row_entries(block: Block) -> Iterator[Entry]:
    """The final totals in a row that holds a whole game."""
    (row,) = block.rows
    seats = {c.owner: at for at, c in block.header.columns.items() if c.role == "player"}
    scores = {column.owner: cell for column, cell in _player_cells(block, row)}
    for seat in sorted(seats.keys() | scores.keys(), key=str):
        name, score = row.cells.get(seats.get(seat, -1), "-"), scores.get(seat)
        if score and not cells.is_dash(name) and not cells.is_placeholder(score.text):
            yield Entry(None, name, "total", score)
        elif not cells.is_dash(name):
            raise block.error(f"{brief(name)} has no score", row.cell(seats[seat]))
        elif score and score.text != "0" and not cells.is_dash(score.text):
            raise block.error("this score has no player", score)


def _round_column_entries(block: Block) -> Iterator[Entry]:
    """The entries of a game with one column per round."""
    player_at = block.header.column_of("player")
    for row in block.rows:
        player = _player_of(block, row, player_at)
        for column, cell in _player_cells(block, row):
            if not all(cells.is_dash(each.cells.get(cell.column, "-")) for each in block.rows):
                number = column.owner if isinstance(column.owner, int) else None
                yield Entry(number, player, column.role or "", cell)


def _round_row_entries(block: Block) -> Iterator[Entry]:
    """The entries of a game in which each row names its round."""
    round_at, player_at = map(block.header.column_of, ("round", "player"))
    has_player_column = block.header.layout is Layout.ROW_PER_PLAYER
    number, in_totals, name = None, False, None
    for row in block.rows:
        label = row.cells.get(round_at)
        if is_total_row(row, round_at) or (not label and _is_unlabelled_total(row, block)):
            in_totals = True
        # With a row for each player, an empty label is a cell merged with the one above.
        elif label or not has_player_column or number is None:
            number, in_totals = cells.round_number(label or ""), False
            if number is None:
                raise _round_error(block, row, round_at)
        if has_player_column:
            name = _player_of(block, row, player_at)
        for column, cell in _player_cells(block, row):
            player, role = name or str(column.owner), column.role or ""
            if not in_totals:
                yield Entry(number, player, role, cell)
            elif role in ("score", "total"):
                yield Entry(number, player, "total", cell)


def _round_error(block: Block, row: Row, round_at: int) -> Malformed:
    label = row.cells.get(round_at, "")
    problem = f"{brief(label)} is no round" if label else "these scores have no round"
    reason = f'{problem}: write its number, or "total"'
    return block.error(
        cells.NO_SAVED_VALUE if label == cells.UNSAVED else reason, row.cell(round_at)
    )


def _is_unlabelled_total(row: Row, block: Block) -> bool:
    """Whether a last row with no label holds the sums of the rounds."""
    if block.header.layout is not Layout.ROW_PER_ROUND or row is not block.rows[-1]:
        return False
    above = block.rows[:-1]
    return len(above) > 1 and all(
        cells.number(cell.text)
        == sum(cells.number(r.cells.get(cell.column, "")) or 0 for r in above)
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
