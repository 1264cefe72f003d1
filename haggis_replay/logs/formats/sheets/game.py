"""Builds a `Game` from one game's rows, and refuses rows that do not make a game."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from haggis_replay.errors import HaggisError, brief
from haggis_replay.logs import limits, notation
from haggis_replay.logs.formats.sheets import cells
from haggis_replay.logs.formats.sheets.blocks import Block
from haggis_replay.logs.formats.sheets.cells import Cell, SheetOrigin, column_cells
from haggis_replay.logs.formats.sheets.entries import Entry, read_entries, with_text_columns_as_tags
from haggis_replay.logs.formats.sheets.header import Layout, repeated_columns
from haggis_replay.logs.formats.sheets.headings import GAME_ROLES, SCORE_ROLES, column_option
from haggis_replay.logs.notation import name_key
from haggis_replay.logs.records import Game, Itemised, Round, from_document

_PLAYERS = 'a column of numbers is a player unless you give --column "HEADING=tag"'
_HOW_GAMES_END = {
    Layout.ROW_PER_ROUND: f"a game ends where the round number starts again, and {_PLAYERS}",
    Layout.ROW_PER_PLAYER: "a game ends where the round number starts again",
    Layout.COLUMN_PER_ROUND: 'part the games with a column "game", or with empty rows',
    Layout.ROW_PER_GAME: "a row is one game",
    Layout.COLUMN_PER_MEMBER: f"a row is one game, and {_PLAYERS}",
}


def read_game(block: Block, date_orders: Sequence[str] = (), running_totals: bool = False) -> Game:
    """The game in a block. With `running_totals`, each score is read as the total so far."""
    game = _GameReader(with_text_columns_as_tags(block)).read(date_orders)
    if running_totals:
        _convert_running_totals(game)
    return game


class _GameReader:
    def __init__(self, block: Block) -> None:
        self.block, first = block, block.rows[0]
        self.origin = SheetOrigin(block.sheet, first.cell(min(first.cells)))
        self.players: dict[str, str] = {}
        """Each name as it was first written, by `name_key`."""

    def read(self, date_orders: Sequence[str]) -> Game:
        self._check_headings()
        entries = read_entries(self.block)
        self._find_players(entries)
        fields = {"players": list(self.players.values()), **_game_fields(self.block, self.origin)}
        game = from_document(fields | {"rounds": []}, self.origin, date_orders)
        self._add_scores(game, entries)
        self._check_all_played_together(game, entries)
        for cell in column_cells(self.block.rows, self.block.header.column_of("player", "winner")):
            self.origin.winner = None if game.rounds else self.players.get(name_key(cell.text))
        return game

    def _check_headings(self) -> None:
        if repeated := repeated_columns(self.block.header):
            (first, role, _), (second, *_) = map(self.block.header.columns.__getitem__, repeated)
            both = [cell for at in repeated for cell in column_cells(self.block.rows, at)[:1]]
            problem = f"the column {brief(second)} is given twice"
            advice = "give each column its own heading, and put tables one below another"
            if name_key(first) != name_key(second):
                problem = f"the columns {brief(first)} and {brief(second)} could both be the {role}"
                advice = f"say which is which, as with {column_option(second, str(role))}"
                advice += f" and {column_option(first, 'tag')}"
            raise self.block.error(f"{problem}: {advice}", *both)

    def _find_players(self, entries: list[Entry]) -> None:
        """Set `players` to those with round scores (or else totals), in the order of the sheet."""
        scored = [entry for entry in entries if entry.round is not None] or entries
        if self.block.header.layout is Layout.ROW_PER_ROUND:
            scored = sorted(scored, key=lambda entry: entry.cell.column)
        first: dict[str, Entry] = {}
        for entry in scored:
            first.setdefault(name_key(entry.player), entry)
        self.players = {key: notation.name(entry.player) for key, entry in first.items()}
        if len(first) not in (2, 3):
            if len(first) == 1 < len(scored) and self.block.header.layout is Layout.ROW_PER_GAME:
                raise self.block.error(f"{brief(scored[0].player)} is named twice", scored[1].cell)
            names, layout = brief(list(self.players.values())), self.block.header.layout
            reason = f"Haggis has two or three players, and this game has {len(first)}, {names}"
            where = [entry.cell for entry in first.values()] or [self.origin.first]
            raise self.block.error(f"{reason}: {_HOW_GAMES_END[layout]}", *where)

    def _add_scores(self, game: Game, entries: list[Entry]) -> None:
        """Add the rounds and the final totals to a game that has none."""
        rounds: dict[int, dict[str, dict[str, Any]]] = {}  # by number, player and role
        for entry in entries:
            number, name, role, cell = entry
            player = self.players.get(name_key(name))
            if player is None or (role == "total" and cells.is_placeholder(cell.text)):
                continue
            value = self._value(entry)
            if number is None:
                self.origin.add(("totals", player.lower()), cell)
                self._set_total(game.totals, player, value, entry)
                continue
            if number not in rounds:
                self._check_next_round(rounds, number, cell)
                rounds[number] = {}
                game.rounds.append(Round())
            index = number - next(iter(rounds))
            if role == "total":
                self.origin.add(("rounds", index, "totals", player.lower()), cell)
                self._set_total(game.rounds[index].totals, player, value, entry)
            elif role in rounds[number].setdefault(player, {}):
                raise self.block.error(f"{player}'s score in round {number} is given twice", cell)
            else:
                self.origin.add(("rounds", index, "scores", player.lower(), role), cell)
                rounds[number][player][role] = value
        for round_, scores in zip(game.rounds, rounds.values(), strict=True):
            round_.scores = {
                player: parts["score"] if parts.keys() == {"score"} else Itemised(**parts)
                for player, parts in scores.items()
                if not parts.keys().isdisjoint(SCORE_ROLES)
            }

    def _check_all_played_together(self, game: Game, entries: list[Entry]) -> None:
        """Refuse a third player who is only a misspelt name, or a score in the wrong column."""
        most_in_a_round = max((len(round_.scores) for round_ in game.rounds), default=0)
        if len(game.rounds) > 1 and most_in_a_round == 2 < len(game.players):
            played = Counter(player for round_ in game.rounds for player in round_.scores)
            stray = min(game.players, key=played.__getitem__)
            reason = f"no round has scores for all of {', '.join(game.players)}"
            where = (e.cell for e in entries if name_key(e.player) == name_key(stray))
            raise self.block.error(f"{reason}: is {stray} misspelt, or in the wrong place?", *where)

    def _set_total(self, totals: dict[str, int], player: str, total: int, entry: Entry) -> None:
        if totals.setdefault(player, total) != total:
            reason = f"{player}'s total is given twice, as {totals[player]} and {total}"
            raise self.block.error(reason, entry.cell)

    def _check_next_round(self, rounds: dict[int, Any], number: int, cell: Cell) -> None:
        if len(rounds) == limits.MAX_ROUNDS:
            raise self.block.error(limits.TOO_MANY_ROUNDS, cell)
        if rounds and number != (last := next(reversed(rounds))) + 1:
            reason = f"round {number} follows round {last}: one is missing or misnumbered"
            raise self.block.error(reason, cell)

    def _value(self, entry: Entry) -> int:
        text = entry.cell.text
        try:
            if entry.role == "out":
                return self._is_out(entry.player, text)
            if entry.role == "bet" and not cells.looks_numeric(text):
                return 0 if cells.is_dash(text) else notation.bet(text)
            if entry.role in ("going_out", "cards", "bets") and cells.is_dash(text):
                return 0
            return cells.figure(text)
        except HaggisError as error:
            what = entry.role.replace("_", " ")
            raise self.block.error(f"in {entry.player}'s {what}, {error}", entry.cell) from None

    def _is_out(self, player: str, text: str) -> bool:
        if (named := name_key(text)) in self.players and cells.mark(text) is None:
            return named == name_key(player)
        if (marked := cells.mark(text)) is None:
            raise HaggisError(f'{brief(text)} is no mark: write "x" for the first player out')
        return marked


def _convert_running_totals(game: Game) -> None:
    """Turn totals so far into round scores. A round that follows a missing total gets no score."""
    for player in game.players:
        before: int | None = 0
        for round_ in game.rounds:
            written = round_.scores.get(player)
            total = written.score if isinstance(written, Itemised) else written
            score = None if total is None or before is None else total - before
            if total is not None:
                round_.totals.setdefault(player, total)
                if isinstance(written, Itemised) and score is not None:
                    written.score = score
                elif score is None:
                    del round_.scores[player]
                else:
                    round_.scores[player] = score
            before = total


def _game_fields(block: Block, origin: SheetOrigin) -> dict[str, Any]:
    """The game's id, date, rules, tags and the like, as a log's JSON has them.

    Their cells are added to `origin`.
    """
    fields: dict[str, Any] = {"tags": {}, "date": block.date}
    has_rounds = block.header.columns_of("round")
    rows = [row for row in block.rows if not (has_rounds and block.header.is_total(row))]
    for at, (name, role, _) in block.header.columns.items():
        if role not in (None, "tag", "misplaced", *GAME_ROLES):
            continue
        written = [cell for cell in column_cells(rows, at) if cell.text != cells.UNSAVED]
        if not (texts := dict.fromkeys(cell.text for cell in written)):
            continue
        if role is None or role not in GAME_ROLES:
            fields["tags"][name.lower()] = ", ".join(dict.fromkeys(map(_tag, texts)))
        elif role == "comment":
            fields[role] = "\n".join(texts)
        else:
            key = "id" if role == "game" else role
            origin.add((key,), written[0])
            fields[key] = _single_value(block, role, written)
    return fields


def _tag(text: str) -> str:
    return text if cells.number(text) is None else cells.label(text)


def _single_value(block: Block, role: str, written: list[Cell]) -> str:
    """The one value of a column within a game. For a date or a time, that is the first."""
    first = written[0]
    if role in ("date", "time"):
        return first.text
    if cells.is_formula_error(first.text):
        raise block.error(f'the formula for "{role}" has failed: {first.text}', first)
    value = cells.label(first.text)
    for cell in written:
        if name_key(cells.label(cell.text)) != name_key(value):
            change = f"from {brief(first.text)} to {brief(cell.text)}"
            raise block.error(f'"{role}" changes within a game, {change}', cell)
    return value
