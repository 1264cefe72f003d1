"""Explains why a worksheet gave no games, and finds the `--column` options that would help."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import chain, pairwise

from haggis_replay.logs.dates import date_in_title
from haggis_replay.logs.formats.sheets import cells
from haggis_replay.logs.formats.sheets.blocks import split_games
from haggis_replay.logs.formats.sheets.cells import Row, Worksheet
from haggis_replay.logs.formats.sheets.game import read_game
from haggis_replay.logs.formats.sheets.header import Layout, is_export
from haggis_replay.logs.formats.sheets.headings import (
    Column,
    Glossary,
    column_option,
    is_label,
    is_summary,
    round_number,
)
from haggis_replay.logs.formats.sheets.tables import reach_target, rows_with_headers
from haggis_replay.logs.origin import Malformed
from haggis_replay.rules.standing import SHORT_GAME

_MOST_HEADINGS = 12


class UnreadTable:
    """The first rows of a worksheet that gave no games. `given` are the user's `--column`s."""

    def __init__(self, rows: list[Row], given: Mapping[str, str]) -> None:
        self._rows, self._given, glossary = rows, given, Glossary(given)
        self.size = sum(len(row.cells) for row in rows)
        self._layouts = {header.layout for header, _ in rows_with_headers(rows, glossary)}
        top = max(rows, key=_words_in, default=Row(0, None, {}))
        self._headings = list(top.cells.values())
        self._below = [row for row in rows if row.number > top.number and len(row.cells) > 1]
        unheaded = {at: cells.column_name(at) for row in self._below[:1] for at in row.cells}
        self._columns = {at: glossary.column(text) for at, text in top.over(unheaded).cells.items()}
        # A known heading may still need a seat, as `Player` does beside `Opponent`.
        guesses = chain(self._guesses(None, "game"), self._guesses(None, "game", "player", "score"))
        self._meanings = {} if self._is_other_table() else next(filter(self._reads, guesses), {})
        """The `--column` options with which the rows give a game. Empty if none were found."""

    def looks_like_scores(self) -> bool:
        """Whether the rows seem to hold games, and not notes, accounts or standings."""
        if self._meanings:
            return True
        if self._is_other_table() or self._layouts - {Layout.COLUMN_PER_MEMBER}:
            return False
        if self._lacks_only_rounds():
            return True
        rows = [row.numbers(row.cells) for row in self._rows]
        counts_rounds = (1, 2) in pairwise(row[0] for row in rows if len(row) > 2)
        roles = {column.role for column in self._columns.values()}
        names_scores = "round" in roles or {"score", "player"} <= roles
        return counts_rounds or (names_scores and sum(len(row) > 1 for row in rows) > 1)

    def explanation(self) -> str:
        """How each heading was understood, and what to do."""
        if not self._rows:
            return "the spreadsheet is empty"
        if self._layouts - {Layout.COLUMN_PER_MEMBER} and not self._meanings:
            return "the score sheet has a header, but no scores below it"
        parts = [f"the header {', '.join(self._headings)[:200]!r} fits no layout of a score sheet"]
        if is_export(self._headings):
            return f"{parts[0]}: it is a table that haggis wrote, so give the logs instead"
        if len(self._headings) > 5 and self._headings[0] in self._headings[3:-2]:
            parts.append("If these are several tables side by side, put them one below another")
        understood = list(map(_understood_as, self._columns.values()))[:_MOST_HEADINGS]
        parts.append(f"Its headings were understood as: {', '.join(understood)}")
        if self._meanings:
            options = " ".join(column_option(*each) for each in self._meanings.items())
            parts.append(f"It can be read with {options} (in Python, columns=), if that is right")
        elif self._lacks_only_rounds():
            parts.append('Add a column "round" or, if each row is a game, "date" or "game"')
        else:
            if self._layouts:
                parts.append(
                    "The rows are not final totals, since few reach the target: "
                    f'if that is below {SHORT_GAME}, add a column "target"'
                )
            parts.append(
                f"Say what a heading means with {column_option('HEADING', 'round')} or the like"
            )
        layouts = "; ".join(f'"{layout.value}"' for layout in Layout)
        return ". ".join([*parts, f"The layouts are: {layouts}"])

    def _is_other_table(self) -> bool:
        """Whether these are standings, or one of our own tables."""
        meanings = {column.meaning for column in self._columns.values()}
        is_by_player = ("player", None) in meanings and ("round", None) not in meanings
        return is_export(self._headings) or (is_by_player and any(map(is_summary, self._headings)))

    def _lacks_only_rounds(self) -> bool:
        """Whether there are only names, with two or three numbers in each row below them."""
        are_names = not any(c.role or is_label(c.name) for c in self._columns.values())
        are_scores = [len(row.numbers(row.cells)) == len(row.cells) <= 3 for row in self._below]
        return are_names and bool(are_scores) and all(are_scores)

    def _guesses(self, *open_roles: str | None) -> Iterator[dict[str, str]]:
        """Sets of meanings for the headings that have these roles, from what stands below them."""
        roles = {column.role for column in self._columns.values()}
        labels: dict[str, str] = {}
        names, figures = [], []
        for at, (heading, role, owner) in self._columns.items():
            texts = [cell.text for cell in cells.column_cells(self._below, at)]
            kind = _kind(texts) if texts and role in open_roles and not owner else None
            if role == "game" and kind != "round":
                continue
            if kind in ("date", "game", "round"):
                if kind not in {*roles, *labels.values()}:
                    labels[heading] = kind
            elif kind == "name" and not is_label(heading):
                names.append(heading)
            elif kind == "score" and not is_label(heading):
                figures.append((len(set(texts)), at, heading))
        players = (c for c in self._columns.values() if c.role == "player")
        seats = [column.owner for column in players if column.name not in names]
        for count in range(min(len(names), 3), 0, -1) if not seats else [len(seats)]:
            seated = {} if seats else _for_seats("player", names[:count], "123")
            for size in (count, 1, 0):  # a score for each seat, one for all, or none unknown
                # Scores take more different values than bets or labels do.
                likeliest = sorted(sorted(figures, reverse=True)[:size], key=lambda each: each[1])
                owners = seats if seats and all(seats) else "123"
                yield labels | seated | _for_seats("score", [f[2] for f in likeliest], owners)
        yield {heading: kind for heading, kind in labels.items() if kind != "round"}
        yield labels

    def _reads(self, meanings: dict[str, str]) -> bool:
        """Whether the rows give a game if their headings have these meanings."""
        glossary = Glossary({**self._given, **meanings})
        with suppress(Malformed):
            for block in split_games(Worksheet(None, self._rows), glossary, set()):
                if rounds := read_game(block).rounds:
                    return len(rounds[0].scores) > 1
                return reach_target(block.header, block.rows)
        return False


def _words_in(row: Row) -> int:
    """How much a row looks like a header: how many of its cells are words."""
    return sum(not text[0].isdigit() or round_number(text) == 1 for text in row.cells.values())


def _kind(texts: list[str]) -> str:
    """What a column seems to hold: "date", "round", "game", "score" or "name"."""
    if date_in_title(texts[0]):
        return "date"
    labels = (re.fullmatch(r"\D{0,12}(\d{1,4})\D{0,2}", text) for text in texts)
    numbers = [int(found[1]) for found in labels if found]
    steps = [b - a for a, b in pairwise(numbers) if b != 1 or a == 1]
    if numbers[:1] == [1] and set(steps) <= {0, 1}:
        stays_long = any(numbers[n : n + 4] == [each] * 4 for n, each in enumerate(numbers))
        return "round" if 1 in steps and not stays_long else "game"
    if cells.are_mostly_numeric([cells.split_result(text)[0] for text in texts]):
        return "score"
    return "name"


def _for_seats(role: str, headings: list[str], seats: Iterable[object]) -> dict[str, str]:
    """Meanings such as `score 1` and `score 2`, or just `score` for a single heading."""
    if len(headings) == 1:
        return {headings[0]: role}
    return {heading: f"{role} {seat}" for heading, seat in zip(headings, seats, strict=False)}


def _understood_as(column: Column) -> str:
    heading, role, owner = column
    if isinstance(owner, int):
        return f"{heading[:40]!r} = round {owner}"
    meaning = " ".join(filter(None, (role, owner))).replace("_", " ")
    meaning = meaning.replace("player winner", "winner").replace("player loser", "loser")
    return f"{heading[:40]!r} = {meaning or 'a name or unknown'}"
