"""Splits the lines of a file into games: people paste several, whole or in part."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from msgspec import msgpack

from haggis_replay.logs.files import LogFile
from haggis_replay.logs.formats import Part
from haggis_replay.logs.formats.bga_page import phrases
from haggis_replay.logs.formats.bga_page.lines import Line
from haggis_replay.logs.formats.bga_page.phrases import FEWEST_PLAYS
from haggis_replay.logs.formats.bga_page.timestamps import start_of
from haggis_replay.rules.standing import LONG_GAME, game_winner

_MAX_LINES = 200_000
_FINAL_TOTAL = re.compile(r"\(.* pts?\)")
_PAGE_LINE = re.compile(
    rf"Game log|Choose your point of view:|{_FINAL_TOTAL.pattern}|.*\d:\d\d:\d\d.*"
)


@dataclass
class Signs:
    """What some lines show of a game's log."""

    moves: list[int] = field(default_factory=list)
    """The number of each heading."""
    timestamps: list[str] = field(default_factory=list)
    has_round: bool = False
    plays: int = 0
    other_cards: int = 0
    """How many other lines end in cards, as plays do in another language."""
    foreign_headings: set[tuple[str, ...]] = field(default_factory=set)

    @classmethod
    def of(cls, lines: Iterable[Line]) -> "Signs":
        signs = cls()
        for line in lines:
            signs.add(line.text)
        return signs

    def add(self, text: str) -> None:
        if heading := phrases.heading(text):
            self.moves.append(int(heading[1]))
            self.timestamps.append(heading[2])
        elif phrases.is_play(text):
            self.plays += 1
        elif phrases.ROUND_START.fullmatch(text):
            self.has_round = True
        elif foreign := phrases.ANY_HEADING.fullmatch(text):
            self.foreign_headings.add(foreign.groups())
        else:
            self.other_cards += bool(phrases.ENDS_IN_CARDS.search(text))

    def has_foreign_headings(self) -> bool:
        found = self.foreign_headings
        return any((before, "2", after) in found for before, n, after in found if n == "1")

    def is_foreign_log(self) -> bool:
        has_signs = self.other_cards >= FEWEST_PLAYS or self.has_foreign_headings()
        return has_signs and not (self.has_round or self.plays)

    def is_log(self) -> bool:
        """Whether this is more than a notification, or a heading after the end of a game."""
        if self.moves and (self.has_round or self.plays):
            return True
        many_plays = self.plays + self.has_round >= FEWEST_PLAYS or self.other_cards >= FEWEST_PLAYS
        return many_plays or self.has_foreign_headings()


class _Section:
    """Neighbouring lines of a file that hold at most one game."""

    def __init__(self, lines: Iterable[Line] = ()) -> None:
        self.lines: list[Line] = []
        self.signs = Signs()
        self.table: str | None = None
        self._totals = Counter[str]()
        """Each player's points so far. They are needed only while there is no heading."""
        self._has_ended = False
        self._last_start: int | None = None
        """The index of the line that starts a round, if no heading has come since."""
        for line in lines:
            self.add(line)

    def add(self, line: Line) -> None:
        self.table = self.table or self._table_of(line)
        if len(self.lines) > _MAX_LINES:
            self.lines.pop()
        headings = len(self.signs.moves)
        self.signs.add(line.text)
        if len(self.signs.moves) > headings:
            self._last_start = None
        elif phrases.ROUND_START.fullmatch(line.text):
            self._last_start = len(self.lines)
        elif not headings and (scored := phrases.SCORES.match(line.text)):
            self._totals[scored["who"]] += int(scored["points"])
        was_wrapped = self._has_ended and len(self.signs.moves) == headings
        is_last = was_wrapped or phrases.is_end(line.text) or line.text == phrases.FOOTER
        self._has_ended = is_last and self._has_begun()
        self.lines.append(line)

    def next_game_at(self, line: Line) -> int | None:
        """The index at which another game starts, if this line shows that one has."""
        here, moves = len(self.lines), self.signs.moves
        move = int(heading[1]) if (heading := phrases.heading(line.text)) else None
        if move and moves[-1:] == [move + 1] and (len(moves) == 1 or moves[-2] == move + 2):
            return None  # the moves are newest first, which reading the game will say
        if table := self._table_of(line):
            return here if self._has_begun() or self.table not in (None, table) else None
        if self._has_ended:
            is_rest_of_line = line.text.endswith("wins!") and not phrases.is_end(line.text)
            return None if is_rest_of_line and "!" not in self.lines[-1].text else here
        if move == 1 or phrases.starts_a_foreign_page(line.text):
            return here if self.signs.is_log() or len(moves) > 1 else None
        # The ranking is known by its third line, since "1st" alone may end a wrapped name.
        if _FINAL_TOTAL.fullmatch(line.text) and here > 2 and self.lines[-2].text == "1st":
            return here - 2 if self.signs.is_log() else None
        if phrases.ROUND_START.fullmatch(line.text):
            return here if self.signs.is_foreign_log() or (not moves and self._is_won()) else None
        return self._last_start if self._last_round_is_another_game(move) else None

    def is_game(self) -> bool:
        if self.signs.is_log():
            return True
        texts = (line.text for line in self.lines)
        return bool(self.table) and (self.signs.has_round or any(map(_PAGE_LINE.fullmatch, texts)))

    def _last_round_is_another_game(self, next_move: int | None) -> bool:
        """Whether the last round opens a game that was copied without its first heading, or any."""
        moves = self.signs.moves
        if self._last_start is None or len(moves) <= FEWEST_PLAYS:
            return False
        since = self.lines[self._last_start : self._last_start + 20]
        has_no_headings = sum(phrases.is_play(each.text) for each in since) >= FEWEST_PLAYS
        return has_no_headings or (next_move == 2 and moves[-1] > next_move)

    def _is_won(self) -> bool:
        """Whether the scores so far end even the longest game."""
        totals = list(self._totals.values())
        return len(totals) > 1 and game_winner(totals, LONG_GAME) is not None

    def _has_begun(self) -> bool:
        return bool(self.signs.moves) or self.signs.has_round or self.signs.is_log()

    def _table_of(self, line: Line) -> str | None:
        """The table's number, if the line is a title and not a player's name in the ranking."""
        title = phrases.TITLE.fullmatch(line.text)
        is_name = title and self.lines and re.fullmatch(phrases.PLACE, self.lines[-1].text)
        return title["table"] if title and not is_name else None


def split_games(lines: Iterable[Line], file: LogFile) -> Iterator[Part]:
    """A part for each game. It holds the game's lines, and when it began."""
    is_noted = False
    for section in _games(_sections(lines)):
        first = section.lines[0].number
        if len(section.lines) > _MAX_LINES:
            yield Part(b"", first, f"more than the limit of {_MAX_LINES:,} lines for one game")
            continue
        start = start_of(section.signs.timestamps, file.options.date_orders)
        if start.is_guess and not is_noted:
            is_noted, written = True, section.signs.timestamps[0]
            file.note(
                f"{file.name}: {written!r} was read with the day first, as {start.date}: "
                "give --dates dmy to confirm that, or --dates mdy (in Python, dates=)"
            )
        yield Part(msgpack.encode((section.lines, start)), first)


def _games(sections: Iterable[_Section]) -> Iterator[_Section]:
    """The sections that are games or, if none is, the likeliest: reading says what they lack."""
    fallback: list[_Section] = []
    any_game = False
    for section in sections:
        if section.is_game():
            any_game = True
            yield section
        elif not any_game and (section.signs.has_round or not fallback):
            fallback.append(section)
    if not any_game:
        yield from fallback


def _sections(lines: Iterable[Line]) -> Iterator[_Section]:
    section = _Section()
    for line in lines:
        if (at := section.next_game_at(line)) is not None:
            rest = section.lines[at:]
            yield _Section(section.lines[:at]) if rest else section
            section = _Section(rest)
        section.add(line)
    if section.lines:
        yield section
