"""Finds the tables of a worksheet: each header, with the rows below it."""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby, pairwise

from haggis_replay.logs.formats.sheets import cells
from haggis_replay.logs.formats.sheets.cells import Row
from haggis_replay.logs.formats.sheets.header import Header, Layout, read_double_header, read_header
from haggis_replay.logs.formats.sheets.headings import (
    Column,
    Glossary,
    is_summary,
    role_of,
)
from haggis_replay.logs.notation import name_key
from haggis_replay.logs.origin import Malformed
from haggis_replay.rules.standing import SHORT_GAME


def tables(rows: Iterable[Row], glossary: Glossary) -> Iterator[tuple[Header, Iterable[Row]]]:
    """Each table's header and rows. Title rows above the first header are skipped."""
    for header, pairs in groupby(rows_with_headers(rows, glossary), key=lambda pair: pair[0]):
        below: Iterable[Row] = (row for _, row in pairs if row.cells)
        if header.layout is Layout.COLUMN_PER_MEMBER:
            header, below = _members_table(header, list(below))
        elif header.layout is Layout.ROW_PER_GAME and header.columns_of("round"):
            header = _as_rounds_or_games(header, below := list(below))
        yield header, below


def rows_with_headers(rows: Iterable[Row], glossary: Glossary) -> Iterator[tuple[Header, Row]]:
    """Each row with the nearest header above it. A header's own row is given with no cells."""
    header: Header | None = None
    has_numbers = False
    pairs = pairwise(chain(rows, [Row(0, None, {})]))
    for row, below in pairs:
        # A later header may leave out the headings that stay, such as `round`.
        staying = {at: c.name for at, c in header.columns.items() if not c.owner} if header else {}
        if row.is_words() and (found := read_double_header(row.over(staying), below, glossary)):
            next(pairs)
        else:
            found = read_header(_with_given_heading(row, below, glossary), glossary)
        if header and found and not _replaces(found, header, row):
            found = None
        if header and has_numbers and not found:  # words just below a header may be its units
            found = _header_with_new_players(header, row, below, glossary)
        if found:
            header = header if header and _meanings(header) == _meanings(found) else found
            has_numbers = False
            yield header, row._replace(cells={})
        elif header:
            if not has_numbers:
                _check_scores_are_not_bets(header, row)
                has_numbers = row.has_numbers()
            yield header, _with_label_translated(row, header, glossary) if glossary else row


def reach_target(header: Header, rows: list[Row]) -> bool:
    """Whether the highest score in most rows is enough to end a game, so that rows are results."""
    scores, target_at = header.columns_of("score", "result"), header.column_of("target")
    target, reached = SHORT_GAME, []
    for row in rows:
        target = cells.number(row.text(target_at)) or target
        if figures := [figure for figure in row.numbers(scores) if figure]:
            reached.append(len(figures) in (2, 3) and max(figures) >= target)
    return 2 * sum(reached) > len(reached)


def _check_scores_are_not_bets(header: Header, row: Row) -> None:
    """Refuse a second header row that was not understood, if it has `bet` below a name."""
    for at in sorted(header.columns_of("score") & row.cells.keys()):
        if role_of(row.cells[at]) == "bet":
            reason = f"{cells.column_name(at)} holds bets, and no heading says where the scores are"
            advice = 'write "bet" and "score" directly below each name'
            raise Malformed(f"{reason}: {advice}", line=row.line)


def _meanings(header: Header) -> dict[int, object]:
    """What must be equal for a header to be a repeat of another, as at the top of a new page."""
    return {at: c.meaning if c.owner else c for at, c in header.columns.items()}


def _with_given_heading(row: Row, below: Row, glossary: Glossary) -> Row:
    """The row with a heading such as `column A` in each empty cell that the user gave a meaning."""
    if not glossary or row.has_numbers() or not below.has_numbers():
        return row
    names = {at: cells.column_name(at) for at in below.cells}
    return row.over({at: name for at, name in names.items() if name in glossary})


def _with_label_translated(row: Row, header: Header, glossary: Glossary) -> Row:
    at = header.column_of("round")
    label = {at: glossary.translate(row.cells[at])} if at in row.cells else {}
    return row._replace(cells=row.cells | label)


def _replaces(found: Header, header: Header, row: Row) -> bool:
    """Whether a row that looks like a header is one, and not a round or a title within a table."""
    if found.layout is Layout.COLUMN_PER_MEMBER:
        return header.layout is found.layout and row.is_words()
    return found.layout is not Layout.ROW_PER_ROUND or header.round_of(row) is None


def _header_with_new_players(
    header: Header, row: Row, below: Row, glossary: Glossary
) -> Header | None:
    """The next game's header, if the row holds only new players' names and round 1 follows."""
    if header.layout is not Layout.ROW_PER_ROUND or header.round_of(below) != 1:
        return None
    labels = {at for at, column in header.columns.items() if not column.owner}
    scored = {at for at, text in below.cells.items() if cells.looks_numeric(text)} - labels
    names = {at: text for at, text in row.cells.items() if at in scored}
    if any(cells.looks_numeric(text) or cells.is_dash(text) for text in names.values()):
        return None
    moved = set(map(name_key, names.values()))
    staying = {at: c.name for at, c in header.columns.items() if name_key(c.name) not in moved}
    found = read_header(row._replace(cells=names).over(staying), glossary)
    return found if found and len(found.columns_of("score") & names.keys()) > 1 else None


def _members_table(header: Header, rows: list[Row]) -> tuple[Header, list[Row]]:
    """A table with a column for each member, without its summaries. Empty if it is not results."""
    date_at, game_at = header.column_of("date"), header.column_of("game")
    rows = [
        row
        for row in rows
        if any(map(str.isdigit, row.cells.get(date_at, "0"))) and not is_summary(row.text(game_at))
    ]
    header = header.with_tags(
        at for at in header.columns_of("score") if not cells.holds_scores(rows, at)
    )
    is_results = reach_target(header, rows) and not _has_names_in_cells(header, rows)
    return header, rows if is_results else []


def _has_names_in_cells(header: Header, rows: list[Row]) -> bool:
    """Whether two columns of text name the players, so that the other headings do not.

    That is so of `Winner, Loser, W, L`, and of `Home, Away, H, A` once two names are in both.
    """
    members = {name_key(header.columns[at].name) for at in header.columns_of("score")}
    seats, seen = 0, set[str]()
    for at in header.columns_of(None, "misplaced"):
        texts = {text for row in rows for text in row.written([at])}
        names = {name_key(t) for t in texts if t[0].isalpha() and cells.mark(t) is None}
        if names and names.isdisjoint(members):
            seats += Glossary({}).column(header.columns[at].name).role == "player"
            if seats > 1 or len(names & seen) > 1:
                return True
            seen |= names
    return False


def _as_rounds_or_games(header: Header, rows: list[Row]) -> Header:
    """The header of a table that has both seats and `round`, which may be a tournament's round."""
    round_at, seats = header.column_of("round"), header.columns_of("player")
    goes_on = (
        header.round_of(row) == 2
        and all(row.cells.get(at) in (None, above.cells.get(at)) for at in seats)
        for above, row in pairwise(rows)
    )
    if any(goes_on) and not reach_target(header, rows):
        return header._replace(layout=Layout.ROW_PER_ROUND)
    tag = Column(header.columns[round_at].name, "tag")
    return header._replace(columns=header.columns | {round_at: tag})
