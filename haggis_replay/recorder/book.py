"""A game being recorded, with each round checked. A change costs only the rounds from it on."""

from copy import copy
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import astuple

from haggis_replay.audits.check import CheckedRound, GameCheck
from haggis_replay.audits.findings import STATUS_OF_CODE, Finding
from haggis_replay.errors import HaggisError
from haggis_replay.logs.records import Game, Move, Round
from haggis_replay.logs.writer import round_text
from haggis_replay.play.board import Board
from haggis_replay.play.run import Run
from haggis_replay.rules.rulesets import rule_set
from haggis_replay.rules.standing import Scoreboard


class Page(NamedTuple):
    """One round."""

    record: Round
    text: str
    """As the file holds it."""
    findings: list[Finding]
    check: GameCheck
    """As it stood after this round."""

    @property
    def checked(self) -> CheckedRound:
        return self.check.rounds[-1]

    @property
    def run(self) -> Run:
        return self.checked.run

    @property
    def fault(self) -> Finding | None:
        return next((f for f in self.findings if STATUS_OF_CODE[f.code] == "illegal"), None)

    @property
    def mismatch(self) -> Finding | None:
        return next((f for f in self.findings if f.code == "score_mismatch"), None)


class Book:
    """Games are never changed in place, so a round that is the same object is the same round."""

    def __init__(self, game: Game, earlier: "Book | None" = None) -> None:
        self.game, self.rules = game, rule_set(game.rules)
        self._blank = GameCheck(game, self.rules, game.target)
        self.pages = earlier._pages_shared_with(game) if earlier else []
        self.first_changed = len(self.pages) + 1
        for number, record in enumerate(game.rounds[len(self.pages) :], self.first_changed):
            check = self._check_before(number).fork(game)
            findings = list(check.check_round(number, record))
            self.pages.append(Page(record, round_text(record), findings, check))

    @property
    def open_round(self) -> int:
        """The round that the next move belongs to. It may not have begun."""
        is_open = self.pages and not (self.pages[-1].run.points or self.pages[-1].record.scores)
        return len(self.pages) + (not is_open)

    @property
    def scoreboard(self) -> Scoreboard:
        return self._check_before(len(self.pages) + 1).scoreboard

    @property
    def is_over(self) -> bool:
        if self.game.conceded:
            return True
        return self.open_round > len(self.pages) and not copy(self.scoreboard).play_goes_on()

    @cached_property
    def turn(self) -> str:
        return self.turn_after(self.open_round, self.record(self.open_round).moves or [])

    def record(self, number: int) -> Round:
        """A round, which may be the one that comes next."""
        return self.pages[number - 1].record if number <= len(self.pages) else Round(moves=[])

    def turn_after(self, number: int, moves: list[Move]) -> str:
        """Whose turn it is in a round after these moves. After an illegal one, turns go round."""
        board, players = self.board(number, moves), self.game.players
        if board and board.turn:
            return board.turn
        turns = [move.player for move in moves if move.play or move.passed]
        return players[(players.index(turns[-1]) + 1) % len(players) if turns else 0]

    def board(self, number: int, moves: list[Move]) -> Board | None:
        """A round after these moves, unless it is illegal."""
        record, players = self.record(number), self.game.players
        plain = [Move(*astuple(move)) for move in moves]  # a subclass is far slower to check
        alone = Game(players=players, rounds=[Round(record.hands, record.haggis, plain)])
        try:
            return Board.from_game(alone, leader=self._leader(number), rules=self.rules.name)
        except HaggisError:
            return None

    def new_fault(self, earlier: "Book") -> Finding | None:
        """The first fault in a round that had none. After one, a round's moves go unchecked."""
        for index in range(self.first_changed - 1, len(self.pages)):
            old = earlier.pages[index].fault if index < len(earlier.pages) else None
            new = self.pages[index].fault
            if new and (not old or new.code == "bad_deal" != old.code):
                return new
        return None

    def _leader(self, number: int) -> str:
        """People lead by what they wrote, and a round that they gave up changes nothing."""
        last = self.pages[number - 2] if number > 1 else None
        was_given_up = last is not None and last.run.stops_early and not last.record.scores
        scoreboard = self._check_before(number - 1 if was_given_up else number).scoreboard
        return self.game.players[scoreboard.leader(scoreboard.written, self.rules) or 0]

    def _check_before(self, number: int) -> GameCheck:
        return self.pages[number - 2].check if number > 1 else self._blank

    def _pages_shared_with(self, game: Game) -> list[Page]:
        """Never the last of either game, which alone may be left open."""
        shared = []
        for page, record in zip(self.pages[:-1], game.rounds[:-1], strict=False):
            if page.record is not record:
                break
            shared.append(page)
        return shared
