"""Finds the header of a score sheet, which decides its layout."""

import re
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from haggis_replay.logs.formats.sheets.cells import Row, round_number, word


class Layout(Enum):
    """Each with its header in words."""

    ROUND_A_ROW = "round, then a column for each player"
    ROUND_A_COLUMN = "player, then 1, 2, ..."
    PLAYER_A_ROW = "round, player, and score or any of going out, cards and bets"
    GAME_A_ROW = "player 1, score 1, player 2, score 2"


GAME_FIELDS = ("game", "date", "time", "rules", "target", "comment")
FIGURES = ("score", "going_out", "cards", "bets")
PLAYER_FIELDS = (*FIGURES, "bet", "out", "total")

_SPELLINGS = {
    "game": "game, game id, game no, game number",
    "date": "date",
    "time": "time",
    "rules": "rules, rule set, ruleset",
    "target": "target",
    "comment": "comment, comments",
    "round": "round, round no, round number, rnd, rd",
    "player": "player, player name",
    "score": "score, points",
    "going_out": "going out, goingout",
    "cards": "cards, card points",
    "bets": "bets, bet points",
    "bet": "bet",
    "out": "out, went out, first out, out first",
    # A spreadsheet labels a row of sums in its own language.
    "total": "total, totals, running total, final, final score, total score, total points, sum, "
    "summe, gesamt, ergebnis, somme, totale, totaal, totalt, summa, razem, celkem, итого, "
    "σ, 合計, 合计, 합계",  # noqa: RUF001
}
_FIELDS = {spelling: field for field, all_ in _SPELLINGS.items() for spelling in all_.split(", ")}
_SEAT = re.compile(r"(player|score|points|total) ?#?([1-9]|(?<= )[a-d])(?: (score|points|total))?")
_IN_OUR_TABLES = {"move", "trick", "won round", "strength band", "rate low", "per round"}
"""Every table that this package writes with a `round` has one of these."""
_OF_A_GAME = re.compile(
    "table|board|season|year|month|week|wk|day|night|evening|session|meeting|match|game|division"
    "|league|group|pool|heat|stage|event|tournament|venue|place|room|players"
)
_OF_A_ROUND = re.compile(
    "notes?|remarks|winner|dealer|leader|lead|margin|diff|difference|check|haggis|minutes|mins"
    "|duration|hand|deal|cards|left|leftovers|tricks|bombs"
)
_NUMBERED = ("no", "nr", "num", "number", "id")


class Column(NamedTuple):
    name: str
    field: str | None = None
    """None for a tag."""
    owner: str | int | None = None
    """The player, the seat or the round that all of the column belongs to."""


class Header(NamedTuple):
    layout: Layout
    columns: dict[int, Column]

    def column_of(self, field: str) -> int:
        """-1, where no row has a cell, if there is no such column."""
        return next((at for at, column in self.columns.items() if column.field == field), -1)

    def columns_of(self, *fields: str) -> set[int]:
        return {at for at, column in self.columns.items() if column.field in fields}


@lru_cache(maxsize=1 << 12)
def field_of(text: str) -> str | None:
    return _FIELDS.get(word(text))


@lru_cache(maxsize=1 << 12)
def _is_key_word(text: str) -> bool:
    return field_of(text) in ("round", "player") or bool(_SEAT.fullmatch(word(text)))


def header_in(row: Row) -> Header | None:
    texts = row.cells.values()
    if not any(map(_is_key_word, texts)) or _IN_OUR_TABLES.intersection(map(word, texts)):
        return None
    columns = {at: Column(text, field_of(text)) for at, text in row.cells.items()}
    fields = {column.field for column in columns.values()}
    if seats := _with_seats(columns):
        return Header(Layout.GAME_A_ROW, seats)
    if "player" in fields and (rounds := _with_rounds(columns)):
        return Header(Layout.ROUND_A_COLUMN, rounds)
    if {"round", "player"} <= fields and fields.intersection(FIGURES):
        return Header(Layout.PLAYER_A_ROW, columns)
    if "round" in fields and "player" not in fields and (players := _with_players(columns)):
        return Header(Layout.ROUND_A_ROW, players)
    return None


def _only(fields: tuple[str, ...], column: Column) -> Column:
    return column if column.field in fields else Column(column.name)


def _with_seats(columns: dict[int, Column]) -> dict[int, Column] | None:
    found = {}
    for at, column in columns.items():
        if seat := _SEAT.fullmatch(word(column.name)):
            field = "player" if seat[1] == "player" and not seat[3] else "total"
            found[at] = Column(column.name, field, seat[2])
        else:
            found[at] = _only(GAME_FIELDS, column)
    fields = [column.field for column in found.values()]
    return found if fields.count("player") > 1 and fields.count("total") > 1 else None


def _with_rounds(columns: dict[int, Column]) -> dict[int, Column] | None:
    found = {
        at: Column(column.name, "score", number)
        if (number := round_number(column.name)) is not None
        else _only((*GAME_FIELDS, "player", "total"), column)
        for at, column in columns.items()
    }
    return found if any(column.owner == 1 for column in found.values()) else None


def is_a_games_label(heading: str) -> bool:
    """Whether a heading such as `table` promises one value for a whole game."""
    return bool(_OF_A_GAME.fullmatch(word(heading))) and not heading.endswith("#")


def _is_a_label(heading: str) -> bool:
    """Whether a heading is nobody's name, even above numbers.

    >>> [_is_a_label(heading) for heading in ("Match week", "Tisch Nr.", "Lane #", "Doris Day")]
    [True, True, True, False]
    """
    words = word(heading).split()
    usual = all(_OF_A_GAME.fullmatch(each) or _OF_A_ROUND.fullmatch(each) for each in words)
    return usual or words[-1] in _NUMBERED or heading.endswith("#")


def _with_players(columns: dict[int, Column]) -> dict[int, Column] | None:
    """A player's further columns are headed `Ana total`, or `total` beside each name."""
    free = [column.name for column in columns.values() if not column.field]
    names = {word(name): name for name in (*_scorers(free), *free) if not _is_a_label(name)}
    fields = [column.field for column in columns.values()]
    found, last_name = {}, None
    for at, column in columns.items():
        if column.field in PLAYER_FIELDS and last_name and fields.count(column.field) > 1:
            found[at] = column._replace(owner=last_name)
        elif word(column.name) not in names:
            found[at] = _only((*GAME_FIELDS, "round"), column)
        else:
            found[at] = _further_column(column.name, names) or Column(
                column.name, "score", column.name
            )
            last_name = str(found[at].owner)
    return found if len(names) > 1 else None


def _scorers(headings: list[str]) -> list[str]:
    """
    >>> _scorers(["Ana score", "Bo points", "Venue"]), _scorers(["Max Score", "Bo"])
    (['Ana', 'Bo'], [])
    """
    split = (heading.rpartition(" ") for heading in headings)
    names = [name for name, _, last in split if word(name) and field_of(last) == "score"]
    return names if len(names) > 1 else []


def _further_column(heading: str, names: dict[str, str]) -> Column | None:
    words = word(heading).replace("(", "").replace(")", "").split()[:8]
    for cut in range(1, len(words)):
        start, end = " ".join(words[:cut]), " ".join(words[cut:])
        for name, field in ((start, _FIELDS.get(end)), (end, _FIELDS.get(start))):
            if name in names and field in PLAYER_FIELDS:
                return Column(heading, field, names[name])
    return None
