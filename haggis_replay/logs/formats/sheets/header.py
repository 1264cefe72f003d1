"""A score sheet's header: the role and the owner of each column, and the layout that they make."""

from collections import Counter
from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple, TypeAlias

from haggis_replay.logs.formats.sheets.cells import Row
from haggis_replay.logs.formats.sheets.headings import (
    GAME_ROLES,
    OUTCOMES,
    PLAYER_ROLES,
    SCORE_ROLES,
    Column,
    Glossary,
    is_label,
    normalise,
    role_of,
    round_number,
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
        for at, column in self.columns.items():
            if column.role == role and column.owner == owner:
                return at
        return -1

    def columns_of(self, *roles: str | None) -> set[int]:
        return {at for at, column in self.columns.items() if column.role in roles}

    def round_of(self, row: Row) -> int | None:
        """The number in a row's `round` column, or None."""
        return round_number(row.text(self.column_of("round")))

    def is_total(self, row: Row) -> bool:
        """Whether a row is labelled `total`, where its round, player or game is, or before that."""
        for at in (at for at, text in row.cells.items() if role_of(text) == "total"):
            label_at = self.column_of(_ROW_LABELS.get(self.layout, "round"))
            if at == label_at or "final" not in row.cells[at].lower():
                return at in (label_at, min(row.cells)) or label_at not in row.cells
        return False

    def with_tags(self, tags: Iterable[int]) -> "Header":
        """The header with some of its columns made tags."""
        changed = {at: Column(self.columns[at].name) for at in tags}
        return self._replace(columns=self.columns | changed)


_ROW_LABELS = {Layout.COLUMN_PER_ROUND: "player", Layout.COLUMN_PER_MEMBER: "game"}
_KEY_ROLES = {"round", "player", "date", "game"}
"""Every header has one of these."""
_SEATS = set("123456789abcd")
_FIGURES = {("score", None), ("total", None), ("result", None)}
_ANY_LAYOUT = (*GAME_ROLES, "tag", "ignore")
_EXPORT_HEADINGS = {"move", "trick", "won round", "strength band", "rate low", "per round"}


def read_header(row: Row, glossary: Glossary) -> Header | None:
    """The header in one row, or None if the row fits no layout."""
    columns = {at: glossary.column(text) for at, text in row.cells.items()}
    if not any(column.role in _KEY_ROLES for column in columns.values()):
        return None
    as_names = {at: Column(c.name) for at, c in columns.items() if _is_also_name(c, glossary)}
    headings = {column.name.lower() for column in columns.values()}
    # Beside the English `round` they are likelier names, but Italians say both `round` and `data`.
    prefers_names = "round" in headings and "data" not in headings
    header = None if as_names and prefers_names else _header(columns, glossary)
    return header or (_header(columns | as_names, glossary) if as_names else None)


def _is_also_name(column: Column, glossary: Glossary) -> bool:
    """Whether a heading in another language may be a player's name."""
    return column.name.lower() in ("data", "pari", "suma") and column.name not in glossary


def read_double_header(upper: Row, lower: Row, glossary: Glossary) -> Header | None:
    """The header in two rows, such as names above `bet, score, bet, score`, or None."""
    if not lower.is_words():
        return None
    texts = lower.written(lower.cells)
    if len(set(map(normalise, texts))) == len(texts):
        return _names_below_score(upper, lower, glossary)
    alone = read_header(lower, glossary)
    only_above = (
        glossary.column(text) for at, text in upper.cells.items() if at not in lower.cells
    )
    if alone and not repeated_columns(alone) and not any(column.role for column in only_above):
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


def _names_below_score(upper: Row, lower: Row, glossary: Glossary) -> Header | None:
    """The header in two rows, if one heading `score` spans the players' names; else None."""
    covering = [glossary.column(upper.cells[at]) for at in upper.cells.keys() & lower.cells.keys()]
    if [column.meaning for column in covering] != [("score", None)]:
        return None
    return read_header(lower.over(upper.cells), glossary)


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
    """The column below two headings, of which one says whose it is and the other what it holds.

    `role_if_unknown` is for a lower heading that is not known. It is None where the upper heading
    covers this column alone, and so may name it by itself.
    """
    name = f"{upper.name} {lower.name}"
    for whose, what in ((upper, lower), (lower, upper)):
        if what.role in (*PLAYER_ROLES, "player") and what.owner is None:
            if whose.role in (None, "member"):
                return Column(name, what.role, whose.name)
            if whose.owner:
                return Column(name, what.role, whose.owner)
    if lower.role == "round" and role_if_unknown:  # the round's score, beside the total
        return Column(name, "score", upper.name)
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
    if any(c.meaning == ("player", None) and normalise(c.name) != "name" for c in columns.values()):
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
    roles = (*GAME_ROLES, "round", "player")
    rivals = [c for c in columns.values() if c.role in roles and c.owner is None]
    # The user's own word comes first, and then the English one.
    rivals.sort(
        key=lambda c: (c.name not in glossary, not normalise(c.name).startswith(str(c.role)))
    )
    chosen = {c.role: normalise(c.name) for c in reversed(rivals)}
    dropped = {c for c in rivals if normalise(c.name) != chosen[c.role]}
    return {at: Column(c.name) if c in dropped else c for at, c in columns.items()}


def _keeping(columns: Columns, *roles: str) -> Columns:
    """The columns with only these roles left, and those of any layout. The rest become tags."""
    return {
        at: c if c.role in (*roles, *_ANY_LAYOUT) and c.owner is None else _as_tag(c)
        for at, c in columns.items()
    }


def _as_tag(column: Column) -> Column:
    is_seat = column.role == "player" and column.owner not in (None, *OUTCOMES)
    return Column(column.name, "misplaced" if is_seat or column.role in PLAYER_ROLES else None)


def _seat_columns(columns: Columns) -> Columns | None:
    """The columns of a header that has a `player` for each seat, and their scores; or None."""
    names = {at: c for at, c in columns.items() if c.role == "player"}
    numbered = {at: c for at, c in names.items() if c.owner not in OUTCOMES}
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
    shared = [at for at, c in columns.items() if c.meaning in _FIGURES]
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
        if role in PLAYER_ROLES and normalise(str(owner)) in names:
            found[at] = Column(heading, role, names[normalise(str(owner))])
        elif _may_be_name(columns[at]):
            split = None if role == "member" else split_name(heading)
            if split and normalise(split[1]) in names:
                found[at] = Column(heading, split[0], names[normalise(split[1])])
            elif normalise(heading) in names:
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
    return column.role in (None, "member") or column.owner not in (None, *OUTCOMES)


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
