"""Cuts a worksheet into the rows of each game."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, groupby, pairwise
from typing import NamedTuple

from haggis_replay.logs.formats.sheets import cells
from haggis_replay.logs.formats.sheets.cells import Row, Worksheet
from haggis_replay.logs.formats.sheets.header import (
    FIGURES,
    GAME_FIELDS,
    Header,
    Layout,
    field_of,
    header_in,
)
from haggis_replay.logs.notation import name_key

_SUMMARIES = re.compile(
    r"(average|avg|mean|median|max|min|best|highest|lowest|difference|diff|margin|wins|won|winner"
    r"|place|rank|position|count|grand|season)\b",
    re.I,
)


class Block(NamedTuple):
    """One game's rows, under the part of the header that they use."""

    sheet: str | None
    header: Header
    rows: list[Row]


def blocks_of(sheet: Worksheet) -> Iterator[Block]:
    for header, rows in groupby(_under_headers(sheet.rows), key=lambda pair: pair[0]):
        for game in _CUTTERS[header.layout](header, (row for _, row in rows)):
            used = {header.column_of("round")}.union(*(row.cells for row in game))
            columns = {at: header.columns[at] for at in sorted(used & header.columns.keys())}
            yield Block(sheet.name, header._replace(columns=columns), game)


def _under_headers(rows: Iterable[Row]) -> Iterator[tuple[Header, Row]]:
    """Titles above the first header are passed over. Each later header starts a new table."""
    header, has_figures = None, False
    for row, below in pairwise(chain(rows, [Row(0, None, {})])):
        found = header_in(row)
        if header and has_figures and not found:  # just below a header, words may be its units
            found = _with_new_names(header, row, below)
        if found and not (header and _is_a_round(row, header, found)):
            header = header if header and header.columns == found.columns else found
            has_figures = False
        elif header:
            has_figures = has_figures or any(map(cells.is_like_a_figure, row.cells.values()))
            yield header, row


def _with_new_names(header: Header, row: Row, below: Row) -> Header | None:
    """Names in the players' columns, just above a round 1, are those of the next game's players."""
    if header.layout is not Layout.ROUND_A_ROW:
        return None
    if cells.round_number(below.cells.get(header.column_of("round"), "")) != 1:
        return None
    labels = {at for at, column in header.columns.items() if not column.owner}
    scored = {at for at, text in below.cells.items() if cells.is_like_a_figure(text)} - labels
    names = {at: text for at, text in row.cells.items() if at in scored}
    if any(cells.is_like_a_figure(text) or cells.is_dash(text) for text in names.values()):
        return None
    moved = set(map(name_key, names.values()))
    staying = {at: c.name for at, c in header.columns.items() if name_key(c.name) not in moved}
    found = header_in(row._replace(cells=dict(sorted((staying | names).items()))))
    return found if found and len(found.columns_of("score") & names.keys()) > 1 else None


def _is_a_round(row: Row, header: Header, found: Header) -> bool:
    """A comment or a tag that says "round" does not make players of the figures beside it."""
    number = cells.round_number(row.cells.get(header.column_of("round"), ""))
    return found.layout is Layout.ROUND_A_ROW and number is not None


def is_total(row: Row, label_at: int) -> bool:
    """Whether a row is labelled `total`, in place of its round or its player, or before it."""
    for at, text in row.cells.items():
        if field_of(text) == "total" and (at == label_at or "final" not in text.lower()):
            return at in (label_at, min(row.cells)) or label_at not in row.cells
    return False


def _scored_rows(header: Header, rows: Iterable[Row]) -> Iterator[Row]:
    """Leaves out notes, summaries, and rounds that are numbered but not yet played.

    A row with only a date or the like speaks for the first round below it.
    """
    round_at, player_at = header.column_of("round"), header.column_of("player")
    scores = header.columns_of(*FIGURES)
    facts = header.columns_of(*GAME_FIELDS)
    above: dict[int, str] = {}
    for row in rows:
        label = row.cells.get(round_at, "")
        number = cells.round_number(label)
        written = [
            text for at, text in row.cells.items() if at in scores and not cells.is_dash(text)
        ]
        first_cell = "" if player_at in row.cells else row.cells[min(row.cells)]
        if number is None and _SUMMARIES.match(label or first_cell):
            continue
        if any(map(cells.is_like_a_figure, written)) or (number is not None and written):
            yield row._replace(cells=above | row.cells) if above and number == 1 else row
            above = {}
        elif not label and row.cells.keys() <= facts:
            above = row.cells


def _by_rounds(header: Header, rows: Iterable[Row]) -> Iterator[list[Row]]:
    """A game ends where `game` changes, or where the round number starts again."""
    round_at, game_at, player_at = map(header.column_of, ("round", "game", "player"))
    game: list[Row] = []
    id_, players, last_round = "", set[str](), 0
    for row in _without_grand_totals(header, _scored_rows(header, rows)):
        if is_total(row, round_at):
            if game:
                game.append(row)
            continue
        number = cells.round_number(row.cells.get(round_at, ""))
        new_id = name_key(cells.label(row.cells.get(game_at, "")))
        player = name_key(row.cells.get(player_at, ""))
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
    """The sums of several games, or of several players, are no game's totals."""
    round_at, player_at = header.column_of("round"), header.column_of("player")
    scores = header.columns_of(*FIGURES)
    sums, first_rounds = Counter[int](), 0
    for row in rows:
        figures = {at: cells.number(text) or 0 for at, text in row.cells.items() if at in scores}
        number, total = cells.round_number(row.cells.get(round_at, "")), is_total(row, round_at)
        if number is not None and not total:
            sums.update(figures)
            first_rounds += number == 1
        elif player_at >= 0:
            if total and field_of(row.cells.get(player_at, "total")) == "total":
                continue
        elif first_rounds > 1 and Counter(figures) == sums:
            continue
        yield row


def _is_sorted_by_player(game: list[Row], player_at: int) -> bool:
    return len({row.cells.get(player_at) for row in game[:2]}) == 1


def _by_players(header: Header, rows: Iterable[Row]) -> Iterator[list[Row]]:
    """A game ends where `game` changes. With no `game`, it ends at any plain break in the rows."""
    game_at, player_at = header.column_of("game"), header.column_of("player")
    rounds = header.columns_of("score")
    facts = [game_at] if game_at >= 0 else [header.column_of("date"), header.column_of("time")]

    def is_a_player(row: Row) -> bool:
        written = (text for at, text in row.cells.items() if at in rounds)
        is_average = cells.word(row.cells.get(player_at, "")) in ("average", "avg", "mean")
        is_summary = is_average or is_total(row, player_at)
        return any(map(cells.is_like_a_figure, written)) and not is_summary

    def runs_on(above: Row, row: Row) -> bool:
        last_rounds = {max(rounds.intersection(each.cells)) for each in (above, row)}
        return row.number == above.number + 1 and len(last_rounds) == 1

    for alike in _with_the_same(facts, filter(is_a_player, rows)):
        named = game_at in alike[0].cells
        runs = [alike] if named else _runs(alike, runs_on)
        for run in runs:
            yield from _until_a_player_repeats(run, player_at)


def _with_the_same(facts: list[int], rows: Iterable[Row]) -> Iterator[list[Row]]:
    alike: list[Row] = []
    for row in rows:
        if alike and any(row.cells.get(at) not in (None, alike[0].cells.get(at)) for at in facts):
            yield alike
            alike = []
        alike.append(row)
    if alike:
        yield alike


def _runs(rows: list[Row], runs_on: Callable[[Row, Row], bool]) -> list[list[Row]]:
    """Nobody plays alone, so a run of one row belongs with its neighbour."""
    runs = [[rows[0]]]
    for at, row in enumerate(rows[1:], 1):
        alone = at + 1 == len(rows) or not runs_on(row, rows[at + 1])
        if runs_on(rows[at - 1], row) or len(runs[-1]) == 1 or (alone and len(runs[-1]) == 2):
            runs[-1].append(row)
        else:
            runs.append([row])
    return runs


def _until_a_player_repeats(rows: list[Row], player_at: int) -> Iterator[list[Row]]:
    game: dict[str, Row] = {}
    for row in rows:
        player = name_key(row.cells.get(player_at, ""))
        if player in game:
            yield list(game.values())
            game = {}
        game[player] = row
    yield list(game.values())


def _by_games(header: Header, rows: Iterable[Row]) -> Iterator[list[Row]]:
    """A row that has names and no scores is a game still to be played."""
    for row in rows:
        fields = [
            (header.columns[at].field, text)
            for at, text in row.cells.items()
            if at in header.columns
        ]
        names = [text for field, text in fields if field == "player" and field_of(text) != "total"]
        scores = [text for field, text in fields if field == "total" and not cells.is_dash(text)]
        if names and (any(map(cells.is_like_a_figure, scores)) or (names[1:] and scores)):
            yield [row]


_CUTTERS = {
    Layout.ROUND_A_ROW: _by_rounds,
    Layout.PLAYER_A_ROW: _by_rounds,
    Layout.ROUND_A_COLUMN: _by_players,
    Layout.GAME_A_ROW: _by_games,
}
