"""A score sheet's header row: the role of each column, and the layout that they make."""

import re
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from haggis_replay.logs.formats.sheets.cells import Row, normalise, round_number


class Layout(Enum):
    """A way to arrange scores in a table. Each value describes its header, for messages."""

    ROW_PER_ROUND = "round, then a column for each player"
    COLUMN_PER_ROUND = "player, then 1, 2, ..."
    ROW_PER_PLAYER = "round, player, and score or any of going out, cards and bets"
    ROW_PER_GAME = "player 1, score 1, player 2, score 2"


GAME_ROLES = ("game", "date", "time", "rules", "target", "comment")
SCORE_ROLES = ("score", "going_out", "cards", "bets")
PLAYER_ROLES = (*SCORE_ROLES, "bet", "out", "total")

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
_ROLES = {spelling: role for role, all_ in _SPELLINGS.items() for spelling in all_.split(", ")}
_SEAT = re.compile(r"(player|score|points|total) ?#?([1-9]|(?<= )[a-d])(?: (score|points|total))?")
_EXPORT_HEADINGS = {"move", "trick", "won round", "strength band", "rate low", "per round"}
"""These tell our own exported tables from score sheets: each with a `round` has one of them."""
_GAME_LABEL = re.compile(
    "table|board|season|year|month|week|wk|day|night|evening|session|meeting|match|game|division"
    "|league|group|pool|heat|stage|event|tournament|venue|place|room|players"
)
_ROUND_LABEL = re.compile(
    "notes?|remarks|winner|dealer|leader|lead|margin|diff|difference|check|haggis|minutes|mins"
    "|duration|hand|deal|cards|left|leftovers|tricks|bombs"
)
_NUMBER_WORDS = ("no", "nr", "num", "number", "id")


class Column(NamedTuple):
    name: str
    """The heading, as it was written."""
    role: str | None = None
    """What the column holds: a key of `_SPELLINGS`, or None for a tag."""
    owner: str | int | None = None
    """The player, the seat or the round that the whole column belongs to."""


class Header(NamedTuple):
    layout: Layout
    columns: dict[int, Column]

    def column_of(self, role: str) -> int:
        """The first column with a role. If there is none, -1, where no row has a cell."""
        return next((at for at, column in self.columns.items() if column.role == role), -1)

    def columns_of(self, *roles: str) -> set[int]:
        return {at for at, column in self.columns.items() if column.role in roles}


@lru_cache(maxsize=1 << 12)
def role_of(text: str) -> str | None:
    """The role that a heading names, or None."""
    return _ROLES.get(normalise(text))


@lru_cache(maxsize=1 << 12)
def _is_key_heading(text: str) -> bool:
    """Whether a heading names the round, the player or a seat. Every header has one."""
    return role_of(text) in ("round", "player") or bool(_SEAT.fullmatch(normalise(text)))


def read_header(row: Row) -> Header | None:
    """The header in a row, or None if the row fits no layout."""
    texts = row.cells.values()
    if not any(map(_is_key_heading, texts)) or _EXPORT_HEADINGS.intersection(map(normalise, texts)):
        return None
    columns = {at: Column(text, role_of(text)) for at, text in row.cells.items()}
    roles = {column.role for column in columns.values()}
    if seats := _seat_columns(columns):
        return Header(Layout.ROW_PER_GAME, seats)
    if "player" in roles and (rounds := _round_columns(columns)):
        return Header(Layout.COLUMN_PER_ROUND, rounds)
    if {"round", "player"} <= roles and roles.intersection(SCORE_ROLES):
        return Header(Layout.ROW_PER_PLAYER, columns)
    if "round" in roles and "player" not in roles and (players := _player_columns(columns)):
        return Header(Layout.ROW_PER_ROUND, players)
    return None


def _tag_unless(roles: tuple[str, ...], column: Column) -> Column:
    """The column if it has one of these roles, and otherwise the column as a tag."""
    return column if column.role in roles else Column(column.name)


def _seat_columns(columns: dict[int, Column]) -> dict[int, Column] | None:
    """The columns of a header such as `player 1, score 1, player 2, score 2`, or None."""
    found = {}
    for at, column in columns.items():
        if seat := _SEAT.fullmatch(normalise(column.name)):
            role = "player" if seat[1] == "player" and not seat[3] else "total"
            found[at] = Column(column.name, role, seat[2])
        else:
            found[at] = _tag_unless(GAME_ROLES, column)
    roles = [column.role for column in found.values()]
    return found if roles.count("player") > 1 and roles.count("total") > 1 else None


def _round_columns(columns: dict[int, Column]) -> dict[int, Column] | None:
    """The columns of a header such as `player, 1, 2, 3`, or None."""
    found = {
        at: Column(column.name, "score", number)
        if (number := round_number(column.name)) is not None
        else _tag_unless((*GAME_ROLES, "player", "total"), column)
        for at, column in columns.items()
    }
    return found if any(column.owner == 1 for column in found.values()) else None


def is_game_label(heading: str) -> bool:
    """Whether a heading such as `table` promises one value for a whole game."""
    return bool(_GAME_LABEL.fullmatch(normalise(heading))) and not heading.endswith("#")


def _is_label(heading: str) -> bool:
    """Whether a heading cannot be a player's name, even with numbers below it.

    >>> [_is_label(heading) for heading in ("Match week", "Tisch Nr.", "Lane #", "Doris Day")]
    [True, True, True, False]
    """
    words = normalise(heading).split()
    usual = all(_GAME_LABEL.fullmatch(each) or _ROUND_LABEL.fullmatch(each) for each in words)
    return usual or words[-1] in _NUMBER_WORDS or heading.endswith("#")


def _player_columns(columns: dict[int, Column]) -> dict[int, Column] | None:
    """The columns of a header such as `round, Ana, Bo`, or None.

    A player may have extra columns, headed `Ana total`, or just `total` after the name's column.
    """
    unknown = [column.name for column in columns.values() if not column.role]
    names = {
        normalise(name): name
        for name in (*_names_before_score(unknown), *unknown)
        if not _is_label(name)
    }
    roles = [column.role for column in columns.values()]
    found, last_name = {}, None
    for at, column in columns.items():
        if column.role in PLAYER_ROLES and last_name and roles.count(column.role) > 1:
            found[at] = column._replace(owner=last_name)
        elif normalise(column.name) not in names:
            found[at] = _tag_unless((*GAME_ROLES, "round"), column)
        else:
            found[at] = _extra_player_column(column.name, names) or Column(
                column.name, "score", column.name
            )
            last_name = str(found[at].owner)
    return found if len(names) > 1 else None


def _names_before_score(headings: list[str]) -> list[str]:
    """The names in headings such as `Ana score`, if at least two headings have that form.

    >>> _names_before_score(["Ana score", "Bo points", "Venue"])
    ['Ana', 'Bo']
    >>> _names_before_score(["Max Score", "Bo"])
    []
    """
    split = (heading.rpartition(" ") for heading in headings)
    names = [name for name, _, last in split if normalise(name) and role_of(last) == "score"]
    return names if len(names) > 1 else []


def _extra_player_column(heading: str, names: dict[str, str]) -> Column | None:
    """The column for a heading such as `Ana total` or `bet (Ana)`, or None."""
    words = normalise(heading).replace("(", "").replace(")", "").split()[:8]
    for cut in range(1, len(words)):
        start, end = " ".join(words[:cut]), " ".join(words[cut:])
        for name, role in ((start, _ROLES.get(end)), (end, _ROLES.get(start))):
            if name in names and role in PLAYER_ROLES:
                return Column(heading, role, names[name])
    return None
