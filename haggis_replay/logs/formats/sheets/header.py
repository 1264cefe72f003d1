"""A score sheet's header: the role and the owner of each column, and the layout that they make."""

from collections import Counter
from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple, TypeAlias

from haggis_replay.logs.formats.sheets.cells import Row, is_dash
from haggis_replay.logs.formats.sheets.headings import (
    GAME_ROLES,
    PLAYER_ROLES,
    SCORE_ROLES,
    Column,
    Glossary,
    is_label,
    normalise,
    split_name,
)

Columns: TypeAlias = dict[int, Column]


class Layout(Enum):
    """A way to arrange scores in a table. Each value describes its header, for messages."""

    ROW_PER_ROUND = "round, then a column for each player"
    COLUMN_PER_ROUND = "player, then 1, 2, ..."
    ROW_PER_PLAYER = "round, player, and score or any of going out, cards and bets"
    ROW_PER_GAME = "player 1, score 1, player 2, score 2 (or winner and loser, or one score)"
    COLUMN_PER_MEMBER = "date, then a column for each player, with final totals"


class Header(NamedTuple):
    layout: Layout
    columns: Columns

    def column_of(self, role: str, owner: str | int | None = None) -> int:
        """The first column with a role and an owner. If there is none, -1, where no cell is."""
        wanted = role, owner
        return next((at for at, column in self.columns.items() if column[1:] == wanted), -1)

    def columns_of(self, *roles: str | None) -> set[int]:
        return {at for at, column in self.columns.items() if column.role in roles}


_KEY_ROLES = {"round", "player", "date", "game"}
"""Every header has one of these."""
_SEATS = set("123456789abcd")
_FIGURES = {("score", None), ("total", None), ("result", None)}
_ANY_LAYOUT = (*GAME_ROLES, "tag", "ignore")
_EXPORT_HEADINGS = {"move", "trick", "won round", "strength band", "rate low", "per round"}


def read_header(row: Row, glossary: Glossary) -> Header | None:
    """The header in one row, or None if the row fits no layout."""
    columns = {at: glossary.column(text) for at, text in row.cells.items()}
    return (
        _header(columns, glossary) if any(c.role in _KEY_ROLES for c in columns.values()) else None
    )


def read_double_header(upper: Row, lower: Row, glossary: Glossary) -> Header | None:
    """The header in two rows, such as names above `bet, score, bet, score`, or None."""
    texts = [text for text in lower.cells.values() if not is_dash(text)]
    if any(text[0].isdigit() for text in texts) or len(set(map(normalise, texts))) == len(texts):
        return None
    alone = read_header(lower, glossary)
    if alone and not repeated_columns(alone):
        return None  # the upper row is a title
    above = _headings_above(upper, lower)
    spans = Counter(above.values())
    columns = {at: glossary.column(text) for at, text in (lower.cells | upper.cells).items()}
    # If no word says which column is the score, all are taken for it, and the game is refused.
    for role_if_unknown in ("unknown", "score"):
        for at, text in above.items():
            both = glossary.column(text), glossary.column(lower.cells[at])
            columns[at] = _joined(*both, role_if_unknown if spans[text] > 1 else None)
        if header := _header(dict(sorted(columns.items())), glossary):
            return header
    return None


def repeated_columns(header: Header) -> tuple[int, int] | None:
    """The first two columns that have the same role and owner, if any do."""
    seen: dict[object, int] = {}
    for at, (_, role, owner) in header.columns.items():
        first = seen.setdefault((role, str(owner).casefold()), at)
        if first != at and role not in (None, "tag", "misplaced", "ignore"):
            return first, at
    return None


def is_export(headings: Iterable[str]) -> bool:
    """Whether these are the headings of one of our own tables, which are never score sheets."""
    found = set(map(normalise, headings))
    return bool(found & _EXPORT_HEADINGS) or {"source", "index"} <= found


def _headings_above(upper: Row, lower: Row) -> dict[int, str]:
    """The upper heading that covers each repeated lower one. It is stored in just one cell."""
    places: dict[str, list[int]] = {}
    for at, text in lower.cells.items():
        places.setdefault(normalise(text), []).append(at)
    repeated = [each for each in places.values() if len(each) > 1]
    covered = {at for each in repeated for at in each}
    start, end = min(covered), max(covered)
    spanning = list(dict.fromkeys(text for at, text in upper.cells.items() if at in covered))
    above, last = {}, None
    for at in sorted(upper.cells.keys() | lower.cells.keys()):
        last = upper.cells.get(at, last)
        if last and at in lower.cells and (start <= at <= end or last in spanning):
            above[at] = last
    for each in repeated:  # a name may stand over the middle of its columns
        if len(each) == len(spanning):
            above |= zip(each, spanning, strict=True)
    return above


def _joined(upper: Column, lower: Column, role_if_unknown: str | None) -> Column:
    """The column below two headings, of which one says whose it is and the other what it holds."""
    name = f"{upper.name} {lower.name}"
    for whose, what in ((upper, lower), (lower, upper)):
        if what.role in (*PLAYER_ROLES, "player") and what.owner is None:
            if whose.role in (None, "member"):
                return Column(name, what.role, whose.name)
            if whose.owner:
                return Column(name, what.role, whose.owner)
    if lower.role:
        return lower
    if role_if_unknown == "score":
        return Column(lower.name, "score", upper.name)
    return Column(lower.name, "unknown") if role_if_unknown else upper


def _header(columns: Columns, glossary: Glossary) -> Header | None:
    """The first layout that the columns fit, with the roles that they have in it."""
    if is_export(column.name for column in columns.values()):
        return None
    columns = _without_synonyms(columns, glossary)
    roles = {column.role for column in columns.values() if column.owner is None}
    if seats := _seat_columns(columns):
        return Header(Layout.ROW_PER_GAME, seats)
    if "player" in roles and any(column.owner == 1 for column in columns.values()):
        rounds = {at: c for at, c in columns.items() if isinstance(c.owner, int)}
        return Header(Layout.COLUMN_PER_ROUND, _keeping(columns, "player", "total") | rounds)
    if {"round", "player"} <= roles and roles.intersection(SCORE_ROLES):
        return Header(Layout.ROW_PER_PLAYER, _keeping(columns, "round", "player", *PLAYER_ROLES))
    # A column headed just "name" may name the game.
    if any(c[1:] == ("player", None) and normalise(c.name) != "name" for c in columns.values()):
        return None
    if not (players := _player_columns(columns)):
        return None
    if "round" in roles:
        return Header(Layout.ROW_PER_ROUND, _keeping(columns, "round") | players)
    if roles & {"date", "game"}:
        return Header(Layout.COLUMN_PER_MEMBER, _keeping(columns) | players)
    return None


def _without_synonyms(columns: Columns, glossary: Glossary) -> Columns:
    """The columns with one heading left for each role: beside `Round`, `Ronda` is a player."""
    rivals = [c for c in columns.values() if c.role in (*GAME_ROLES, "round", "player")]
    rivals.sort(
        key=lambda c: (c.name not in glossary, not normalise(c.name).startswith(str(c.role)))
    )
    chosen = {c.role: normalise(c.name) for c in reversed(rivals) if c.owner is None}
    losers = {c for c in rivals if c.owner is None and normalise(c.name) != chosen[c.role]}
    return {at: Column(c.name) if c in losers else c for at, c in columns.items()}


def _keeping(columns: Columns, *roles: str) -> Columns:
    """The columns with only these roles left, and those of any layout. The rest become tags."""
    return {
        at: c if c.role in (*roles, *_ANY_LAYOUT) and c.owner is None else _as_tag(c)
        for at, c in columns.items()
    }


def _as_tag(column: Column) -> Column:
    is_seat = column.role == "player" and column.owner not in (None, "winner", "loser")
    return Column(column.name, "misplaced" if is_seat or column.role in PLAYER_ROLES else None)


def _seat_columns(columns: Columns) -> Columns | None:
    """The columns of a header that has a `player` for each seat, and their scores; or None."""
    names = {at: c for at, c in columns.items() if c.role == "player"}
    numbered = {at: c for at, c in names.items() if c.owner not in ("winner", "loser")}
    if len(numbered) > 1:  # then `winner` is only a tag
        names = {
            at: c._replace(owner=c.owner or str(n)) for n, (at, c) in enumerate(numbered.items(), 1)
        }
    seats = [column.owner for column in names.values()]
    if len(seats) < 2 or None in seats:
        return None
    own = {at: c for at, c in columns.items() if c.role in PLAYER_ROLES and c.owner in seats}
    scores = {at: c for at, c in own.items() if c.role == "score"} or {
        at: c._replace(role="score") for at, c in own.items() if c.role == "total"
    }
    shared = [at for at, c in columns.items() if c[1:] in _FIGURES]
    # Headings such as `Home score` and `Away score` are in the order of the seats.
    in_order = shared or [
        at for at, c in columns.items() if not c.role and "score" in (split_name(c.name) or ())
    ]
    if not scores and len(in_order) == len(seats):
        scores = {
            at: Column(columns[at].name, "score", s) for at, s in zip(in_order, seats, strict=True)
        }
    elif not scores and shared:
        at = min(shared, key=lambda at: columns[at].role != "score")
        return _keeping(columns, "round") | names | {at: Column(columns[at].name, "result")}
    by_round = own if any(c.role == "round" for c in columns.values()) else {}
    return _keeping(columns, "round") | names | by_round | scores if len(scores) > 1 else None


def _player_columns(columns: Columns) -> Columns | None:
    """The columns that belong to players named in the header, or None if under two are named.

    A player's other columns are headed `Ana total`, or just `total` beside the name.
    """
    names = _names(columns.values())
    found = {}
    for at, (heading, role, owner) in columns.items():
        split = split_name(heading)
        if role in PLAYER_ROLES and normalise(str(owner)) in names:
            found[at] = Column(heading, role, names[normalise(str(owner))])
        elif (
            role != "member"
            and split
            and normalise(split[1]) in names
            and _may_be_name(columns[at])
        ):
            found[at] = Column(heading, split[0], names[normalise(split[1])])
        elif normalise(heading) in names and _may_be_name(columns[at]):
            found[at] = Column(heading, "score", heading)
    for role in PLAYER_ROLES:
        unnamed = [at for at, c in columns.items() if c.role == role and at not in found]
        for at, owner in _owners(unnamed, found).items():
            found[at] = Column(columns[at].name, role, owner)
    if not any(c.role in SCORE_ROLES for c in found.values()):  # the sheet keeps only totals
        found |= {at: c._replace(role="score") for at, c in found.items() if c.role == "total"}
    return found if len({c.owner for c in found.values() if c.role in SCORE_ROLES}) > 1 else None


def _may_be_name(column: Column) -> bool:
    """Whether a heading may be or hold a name, as `Ana`, `007` and `Player 1 total` do."""
    return column.role in (None, "member") or column.owner not in (None, "winner", "loser")


def _names(columns: Iterable[Column]) -> dict[str, str]:
    """The players that some headings name, by their normalised names."""
    whole, before_score, owners = [], [], []
    for column in filter(_may_be_name, columns):
        heading, role, owner = column
        if role == "member":
            whole.append(heading)
        elif role in PLAYER_ROLES and isinstance(owner, str) and owner not in _SEATS:
            owners.append(owner)
        elif is_label(heading):
            continue
        elif split := split_name(heading):
            # `Max Score` is a name, unless another heading has that form. `Total 2` is not.
            before_score += [split[1]] if split[0] == "score" else []
            whole += [] if role or split[0] in ("going_out", "cards", "bets") else [heading]
        elif role != "total":
            whole.append(heading)
    names = [*owners, *(before_score if len(before_score) > 1 else ()), *whole]
    return {normalise(name): name for name in reversed(names)}


def _owners(unnamed: list[int], named: Columns) -> dict[int, str | int | None]:
    """The owner of each of some columns that have the same role and no name, such as `total`."""
    scores = [at for at, column in named.items() if column.role == "score"]
    if len(scores) < 2 or not unnamed:
        return {}
    if len(unnamed) == 1 and not scores[0] < unnamed[0] < scores[1]:
        return {}  # it is about all the players
    on_the_left = [max((at for at in scores if at < each), default=-1) for each in unnamed]
    if -1 in on_the_left or len(set(on_the_left)) < len(unnamed):
        on_the_left = scores  # they stand apart from the names, in the same order
    return {at: named[score].owner for at, score in zip(unnamed, on_the_left, strict=False)}
