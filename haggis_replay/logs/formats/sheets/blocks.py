"""Splits a worksheet into blocks, each holding the rows of one game."""

import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import NamedTuple

from haggis_replay.logs.dates import date_in_title
from haggis_replay.logs.formats.sheets import cells
from haggis_replay.logs.formats.sheets.cells import Cell, Row, Worksheet, spot
from haggis_replay.logs.formats.sheets.header import Header, Layout
from haggis_replay.logs.formats.sheets.headings import (
    GAME_ROLES,
    SCORE_ROLES,
    Glossary,
    is_summary,
    normalise,
    role_of,
    round_number,
)
from haggis_replay.logs.formats.sheets.tables import tables
from haggis_replay.logs.notation import name_key
from haggis_replay.logs.origin import Malformed

_AVERAGES = ("average", "avg", "mean", "media", "durchschnitt", "moyenne", "promedio")
_MOST_TITLES, _MOST_TITLE_CELLS = 100, 6
_MAY_BE_DATED = re.compile(r"\d[^|]{4,}\d\d")
_NO_DAY_OF_PLAY = re.compile(
    r"\b(?:updat|export|print|creat|generat|next|season|since|from|until|as of|aggiorna|stampa"
    r"|prossim|stagione|dal\b|stand\b|erstellt|nachst|saison|seit|ab\b|vom .* bis|a jour|prochain"
    r"|depuis|actualiza|proxim|temporada|desde)"
)
"""Words beside a date that is not the day of the games below."""


class Block(NamedTuple):
    """One game's rows, with the columns of the header that they use."""

    sheet: str | None
    header: Header
    rows: list[Row]
    date: str | None = None
    """The day that the worksheet is named for or, failing that, the one in a title above."""
    shares_title: bool = False
    """Whether another game stands between this one and the title that dates it."""

    def error(self, reason: str, *at: Cell) -> Malformed:
        """The error to raise about some of the game's cells."""
        return Malformed(reason, line=at[0].line, spot=spot(self.sheet, at))


def split_games(sheet: Worksheet, glossary: Glossary, dates: set[str]) -> Iterator[Block]:
    """A worksheet's games. Every text of a `date` column, played or not, is added to `dates`."""
    titles = _DatedTitles()
    named_day = date_in_title(sheet.name or "")
    for header, rows in tables(titles.watching(sheet.rows), glossary):
        needed = header.columns_of("round", "player")
        for game in _SPLITTERS[header.layout](header, _noting_dates(header, rows, dates)):
            used = needed.union(*(row.cells for row in game))
            columns = {at: header.columns[at] for at in sorted(used & header.columns.keys())}
            block = Block(sheet.name, header._replace(columns=columns), game, named_day)
            yield block if named_day or header.columns_of("date") else titles.dated(block)


def _noting_dates(header: Header, rows: Iterable[Row], dates: set[str]) -> Iterator[Row]:
    date_at = header.column_of("date")
    for row in rows:
        dates.add(row.text(date_at))
        yield row


class _DatedTitles:
    """Finds the dates in rows such as `Game 2, 3 March 2026`. Each holds until the next."""

    def __init__(self) -> None:
        self._rows: deque[Row] = deque(maxlen=_MOST_TITLES)
        self._date: str | None = None

    def watching(self, rows: Iterable[Row]) -> Iterator[Row]:
        """The same rows. Those that may be dated titles are remembered as they pass."""
        for row in rows:
            if len(row.cells) <= _MOST_TITLE_CELLS and _MAY_BE_DATED.search(_text_of(row)):
                self._rows.append(row)
            yield row

    def dated(self, block: Block) -> Block:
        """The block with the date of the nearest title above it. Call it for each in turn."""
        is_shared = True
        while self._rows and self._rows[0].number <= block.rows[-1].number:
            row = self._rows.popleft()
            if row.number < block.rows[0].number and (day := _day_of_play(row)):
                is_period = date_in_title(" ".join(row.cells.values()).replace(day, ""))
                self._date, is_shared = None if is_period else day, False
        return block._replace(date=self._date, shares_title=is_shared)


def _day_of_play(title: Row) -> str | None:
    if _NO_DAY_OF_PLAY.search(normalise(_text_of(title))):
        return None
    return next(filter(None, map(date_in_title, title.cells.values())), None)


def _text_of(row: Row) -> str:
    return "|".join(text[:100] for text in row.cells.values())


def _scored_rows(header: Header, rows: Iterable[Row]) -> Iterator[Row]:
    """The rows with scores: no notes, summaries, or rounds that are numbered but not played.

    A row that holds only a date or the like is merged into the round 1 below it.
    """
    round_at, player_at = header.column_of("round"), header.column_of("player")
    scores = header.columns_of(*SCORE_ROLES, "result")
    game_columns = header.columns_of(*GAME_ROLES)
    above: dict[int, str] = {}
    for row in rows:
        label = row.text(round_at)
        number = round_number(label)
        written = row.written(scores)
        first_cell = "" if player_at in row.cells else row.cells[min(row.cells)]
        if number is None and is_summary(label or first_cell):
            continue
        has_figures = any(cells.looks_numeric(cells.split_result(text)[0]) for text in written)
        if has_figures or (number is not None and written):
            yield row._replace(cells=above | row.cells) if above and number == 1 else row
            above = {}
        elif not label and row.cells.keys() <= game_columns:
            above = row.cells


def _split_round_rows(header: Header, rows: Iterable[Row]) -> Iterator[list[Row]]:
    """Split rows that each name a round: where `game` changes, or the rounds start again."""
    game_at, player_at = header.column_of("game"), header.column_of("player")
    game: list[Row] = []
    id_, players, last_round = "", set[str](), 0
    for row in _without_grand_totals(header, _scored_rows(header, rows)):
        if header.is_total(row):
            if game:
                game.append(row)
            continue
        number = header.round_of(row)
        new_id = name_key(cells.label(row.text(game_at)))
        player = name_key(row.text(player_at))
        # Round 1 comes once for each player, with other rounds between if sorted by player.
        starts_again = (number in (0, 1) and number <= last_round) and (
            player in players or (last_round > 1 and not _is_sorted_by_player(game, player_at))
        )
        if game and (starts_again or (id_ and new_id and new_id != id_)):
            yield game
            game, id_, players = [], "", set()
        game.append(row)
        players.add(player)
        id_, last_round = new_id or id_, last_round if number is None else number
    if game:
        yield game


def _without_grand_totals(header: Header, rows: Iterable[Row]) -> Iterator[Row]:
    """The rows, less those that sum several games or several players."""
    player_at, scores = header.column_of("player"), header.columns_of(*SCORE_ROLES)
    sums, first_rounds = Counter[int](), 0
    for row in rows:
        figures = _figures(row, scores)
        number, total = header.round_of(row), header.is_total(row)
        if number is not None and not total:
            sums.update(figures)
            first_rounds += number == 1
        elif player_at >= 0:
            if total and role_of(row.cells.get(player_at, "total")) == "total":
                continue
        elif first_rounds > 1 and figures == sums:
            continue
        yield row


def _figures(row: Row, columns: set[int]) -> Counter[int]:
    """The number in each of these cells that is not empty, or 0 if it holds something else."""
    return Counter({at: cells.number(text) or 0 for at, text in row.cells.items() if at in columns})


def _is_sorted_by_player(game: list[Row], player_at: int) -> bool:
    return len({row.cells.get(player_at) for row in game[:2]}) == 1


def _split_player_rows(header: Header, rows: Iterable[Row]) -> Iterator[list[Row]]:
    """Split rows that each hold one player's game: where `game` changes.

    With no `game` column, split at a new date or time, an empty row, a different number of rounds
    or a repeated player.
    """
    game_at, player_at = header.column_of("game"), header.column_of("player")
    rounds = header.columns_of("score")
    game_columns = header.columns_of("game") or header.columns_of("date", "time")

    def is_player_row(row: Row) -> bool:
        is_average = normalise(row.text(player_at)) in _AVERAGES
        has_scores = any(map(cells.looks_numeric, row.written(rounds)))
        return has_scores and not (is_average or header.is_total(row))

    def is_other_game(game: list[Row], row: Row) -> bool:
        return any(row.cells.get(at) not in (None, game[0].cells.get(at)) for at in game_columns)

    def continues(above: Row, row: Row) -> bool:
        last_rounds = {max(rounds.intersection(each.cells)) for each in (above, row)}
        return row.number == above.number + 1 and len(last_rounds) == 1

    game: list[Row] = []
    players = list(filter(is_player_row, rows))
    for row, below in zip_longest(players, players[1:]):
        if game:
            names = [name_key(each.text(player_at)) for each in (*game[-3:], row)]
            # A row that would be left alone joins its neighbour.
            has_partner = below and continues(row, below) and not is_other_game(game, below)
            is_apart = not continues(game[-1], row) and len(game) > (1 if has_partner else 2)
            is_unnamed = game_at not in game[0].cells
            if is_other_game(game, row) or names[-1] in names[:-1] or (is_apart and is_unnamed):
                yield game
                game = []
        game.append(row)
    if game:
        yield game


def _split_game_rows(header: Header, rows: Iterable[Row]) -> Iterator[list[Row]]:
    """Each row that holds a result. One with names and no scores is a game yet to be played."""
    seats, figures = header.columns_of("player"), header.columns_of("score", "result")
    for row in rows:
        names = [text for at, text in row.cells.items() if at in seats and role_of(text) != "total"]
        scores = row.written(figures)
        if names and (any(map(cells.looks_numeric, scores)) or (names[1:] and scores)):
            yield [row]


def _split_member_rows(header: Header, rows: Iterable[Row]) -> Iterator[list[Row]]:
    """Each row that holds a result, without the cells that mark a member as absent."""
    members, sums, games = header.columns_of("score"), Counter[int](), 0
    for row in rows:
        scores = _figures(row, members)
        if (games > 1 and scores == sums) or header.is_total(row):
            continue
        sums, games = sums + scores, games + 1
        zeros = ["0"] if len(+scores) != 1 else []  # beside a single score, a 0 is a score too
        absent = {at for at in scores if cells.is_dash(row.cells[at]) or row.cells[at] in zeros}
        if scores.keys() - absent:
            yield [row._replace(cells={at: t for at, t in row.cells.items() if at not in absent})]


_SPLITTERS = {
    Layout.ROW_PER_ROUND: _split_round_rows,
    Layout.ROW_PER_PLAYER: _split_round_rows,
    Layout.COLUMN_PER_ROUND: _split_player_rows,
    Layout.ROW_PER_GAME: _split_game_rows,
    Layout.COLUMN_PER_MEMBER: _split_member_rows,
}
