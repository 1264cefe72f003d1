"""Makes a game of its rows."""

from collections import Counter
from typing import Any

from haggis_replay.errors import HaggisError, brief
from haggis_replay.logs import limits, notation
from haggis_replay.logs.formats.sheets import cells
from haggis_replay.logs.formats.sheets.blocks import Block
from haggis_replay.logs.formats.sheets.entries import (
    Entry,
    entries_of,
    with_tags_told_from_players,
)
from haggis_replay.logs.formats.sheets.facts import facts_of
from haggis_replay.logs.formats.sheets.header import FIGURES, Layout
from haggis_replay.logs.formats.sheets.places import Cell, SheetOrigin, cells_in, fault
from haggis_replay.logs.notation import name_key
from haggis_replay.logs.origin import Malformed
from haggis_replay.logs.records import Game, Itemised, Round
from haggis_replay.logs.typed import read_typed

_HOW_GAMES_END = {
    Layout.ROUND_A_ROW: "a game ends where the round number starts again, "
    "and a column of numbers is a player unless its heading ends with #",
    Layout.PLAYER_A_ROW: "a game ends where the round number starts again",
    Layout.ROUND_A_COLUMN: 'part the games with a column "game", or with empty rows',
    Layout.GAME_A_ROW: "a row is one game",
}


def game_of(block: Block, running_totals: bool) -> Game:
    return _Reader(with_tags_told_from_players(block)).game(running_totals)


class _Reader:
    def __init__(self, block: Block) -> None:
        self.block, first = block, block.rows[0]
        self.origin = SheetOrigin(block.sheet, Cell("", first.number, min(first.cells), first.line))
        self.players: dict[str, str] = {}

    def game(self, running_totals: bool) -> Game:
        self._check_headings()
        entries = entries_of(self.block)
        self._seat(entries)
        heading = {"players": list(self.players.values()), **facts_of(self.block, self.origin)}
        try:
            game, self.origin.remarks = read_typed(heading | {"rounds": []})
        except Malformed as error:
            error.line = self.origin.line_of(error.path)
            error.spot = self.origin.spot_of(error.path)
            raise
        self._fill(game, entries)
        self._check_all_played_together(game, entries)
        if running_totals:
            _take_differences(game)
        game.origin = self.origin
        return game

    def _fault(self, reason: str, *at: Cell) -> Malformed:
        return fault(reason, self.block.sheet, at)

    def _check_headings(self) -> None:
        seen: dict[object, int] = {}
        for at, (name, field, owner) in self.block.header.columns.items():
            first = seen.setdefault((field, name_key(str(owner))), at)
            if field and first != at:
                advice = "give each column its own heading, and put tables one below another"
                both = [*cells_in(self.block.rows, first)[:1], cells_in(self.block.rows, at)[0]]
                raise self._fault(f"the column {brief(name)} is given twice: {advice}", *both)

    def _seat(self, entries: list[Entry]) -> None:
        """Those who have scores, in the order of the columns or rows. Totals alone seat nobody."""
        scored = [entry for entry in entries if entry.round is not None] or entries
        if self.block.header.layout is Layout.ROUND_A_ROW:
            scored = sorted(scored, key=lambda entry: entry.cell.column)
        first: dict[str, Entry] = {}
        for entry in scored:
            first.setdefault(name_key(entry.player), entry)
        self.players = {key: notation.name(entry.player) for key, entry in first.items()}
        if len(first) not in (2, 3):
            if len(first) == 1 < len(scored) and self.block.header.layout is Layout.GAME_A_ROW:
                raise self._fault(f"{brief(scored[0].player)} is named twice", scored[1].cell)
            names, layout = brief(list(self.players.values())), self.block.header.layout
            reason = f"Haggis has two or three players, and this game has {len(first)}, {names}"
            where = [entry.cell for entry in first.values()] or [self.origin.first]
            raise self._fault(f"{reason}: {_HOW_GAMES_END[layout]}", *where)

    def _fill(self, game: Game, entries: list[Entry]) -> None:
        indexes: dict[int, int] = {}
        lines: list[dict[str, dict[str, Any]]] = []
        for entry in entries:
            number, name, field, cell = entry
            player = self.players.get(name_key(name))
            if player is None or (field == "total" and cells.says_nothing(cell.text)):
                continue
            value = self._value(entry)
            if number is None:
                self.origin.add(("totals", player.lower()), cell)
                self._put(game.totals, player, value, entry)
                continue
            if number not in indexes:
                self._check_next_round(indexes, number, cell)
                indexes[number] = len(lines)
                lines.append({})
                game.rounds.append(Round())
            index = indexes[number]
            if field == "total":
                self.origin.add(("rounds", index, "totals", player.lower()), cell)
                self._put(game.rounds[index].totals, player, value, entry)
            elif field in lines[index].setdefault(player, {}):
                raise self._fault(f"{player}'s score in round {number} is given twice", cell)
            else:
                self.origin.add(("rounds", index, "scores", player.lower(), field), cell)
                lines[index][player][field] = value
        for round_, line in zip(game.rounds, lines, strict=True):
            round_.scores = {
                player: fields["score"] if fields.keys() == {"score"} else Itemised(**fields)
                for player, fields in line.items()
                if not fields.keys().isdisjoint(FIGURES)
            }

    def _check_all_played_together(self, game: Game, entries: list[Entry]) -> None:
        """A score in the wrong column, or a misspelt name, would seat a third player."""
        most_in_a_round = max((len(round_.scores) for round_ in game.rounds), default=0)
        if len(game.rounds) > 1 and most_in_a_round == 2 < len(game.players):
            played = Counter(player for round_ in game.rounds for player in round_.scores)
            stray = min(game.players, key=played.__getitem__)
            reason = f"no round has scores for all of {', '.join(game.players)}"
            where = (e.cell for e in entries if name_key(e.player) == name_key(stray))
            raise self._fault(f"{reason}: is {stray} misspelt, or in the wrong place?", *where)

    def _put(self, totals: dict[str, int], player: str, total: int, entry: Entry) -> None:
        if totals.setdefault(player, total) != total:
            reason = f"{player}'s total is given twice, as {totals[player]} and {total}"
            raise self._fault(reason, entry.cell)

    def _check_next_round(self, indexes: dict[int, int], number: int, cell: Cell) -> None:
        if len(indexes) == limits.MAX_ROUNDS:
            raise self._fault(limits.TOO_MANY_ROUNDS, cell)
        if indexes and number != (last := next(reversed(indexes))) + 1:
            reason = f"round {number} follows round {last}: one is missing or misnumbered"
            raise self._fault(reason, cell)

    def _value(self, entry: Entry) -> int:
        text = entry.cell.text
        try:
            if entry.field == "out":
                return self._is_out(entry.player, text)
            if entry.field == "bet" and not cells.is_like_a_figure(text):
                return 0 if cells.is_dash(text) else notation.bet(text)
            return 0 if entry.field in FIGURES[1:] and cells.is_dash(text) else cells.figure(text)
        except HaggisError as error:
            what = entry.field.replace("_", " ")
            raise self._fault(f"in {entry.player}'s {what}, {error}", entry.cell) from None

    def _is_out(self, player: str, text: str) -> bool:
        if (named := name_key(text)) in self.players and cells.mark(text) is None:
            return named == name_key(player)
        if (marked := cells.mark(text)) is None:
            raise HaggisError(f'{brief(text)} is no mark: write "x" for the first player out')
        return marked


def _take_differences(game: Game) -> None:
    """Read each score as the total so far. After a gap, one round's score cannot be known."""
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
