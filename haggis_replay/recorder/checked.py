"""A game being recorded, with the audit of each round kept up to date."""

from copy import copy
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import astuple

from haggis_replay.audits.check import AuditedRound, GameCheck
from haggis_replay.audits.findings import STATUS_OF_CODE, Finding
from haggis_replay.errors import HaggisError
from haggis_replay.logs.records import Game, Move, Round
from haggis_replay.logs.writer import round_text
from haggis_replay.play.board import Board
from haggis_replay.play.run import Run
from haggis_replay.rules.rulesets import rule_set
from haggis_replay.rules.standing import Scoreboard


class CheckedRound(NamedTuple):
    """One round of the game being recorded, with its audit."""

    record: Round
    text: str
    """The round as JSON, kept so that saving does not format it again."""
    findings: list[Finding]
    check: GameCheck
    """The state of the game's audit after this round."""

    @property
    def audited(self) -> AuditedRound:
        return self.check.rounds[-1]

    @property
    def run(self) -> Run:
        return self.audited.run

    @property
    def fault(self) -> Finding | None:
        """The finding that makes the round illegal, if any."""
        return next((f for f in self.findings if STATUS_OF_CODE[f.code] == "illegal"), None)

    @property
    def mismatch(self) -> Finding | None:
        """The finding that the written scores are wrong, if any."""
        return next((f for f in self.findings if f.code == "score_mismatch"), None)


class CheckedGame:
    """A game with each round audited.

    Rounds that are the same objects as in `earlier` are not audited again, so a line takes no
    longer late in a game. This relies on edits never changing a record in place.
    """

    def __init__(self, game: Game, earlier: "CheckedGame | None" = None) -> None:
        self.game, self.rules = game, rule_set(game.rules)
        self._first_check = GameCheck(game, self.rules, game.target)
        self.rounds = earlier._rounds_shared_with(game) if earlier else []
        self.first_changed = len(self.rounds) + 1
        for number, record in enumerate(game.rounds[len(self.rounds) :], self.first_changed):
            check = self._check_before(number).fork(game)
            findings = list(check.check_round(number, record))
            self.rounds.append(CheckedRound(record, round_text(record), findings, check))

    @property
    def open_round(self) -> int:
        """The number of the round that the next move belongs to. It may not have begun."""
        is_open = self.rounds and not (self.rounds[-1].run.points or self.rounds[-1].record.scores)
        return len(self.rounds) + (not is_open)

    @property
    def scoreboard(self) -> Scoreboard:
        return self._check_before(len(self.rounds) + 1).scoreboard

    @property
    def is_over(self) -> bool:
        if self.game.conceded:
            return True
        return self.open_round > len(self.rounds) and not copy(self.scoreboard).play_goes_on()

    @cached_property
    def turn(self) -> str:
        """The player whose turn it is."""
        return self.turn_after(self.open_round, self.record(self.open_round).moves or [])

    def record(self, number: int) -> Round:
        """Return a round's record, or an empty one for the round that comes next."""
        return self.rounds[number - 1].record if number <= len(self.rounds) else Round(moves=[])

    def turn_after(self, number: int, moves: list[Move]) -> str:
        """Return whose turn it is after `moves`. After an illegal move, it is the next seat."""
        board, players = self.board(number, moves), self.game.players
        if board and board.turn:
            return board.turn
        turns = [move.player for move in moves if move.play or move.passed]
        return players[(players.index(turns[-1]) + 1) % len(players) if turns else 0]

    def board(self, number: int, moves: list[Move]) -> Board | None:
        """Return the board of a round after `moves`, or None if they are illegal."""
        record, players = self.record(number), self.game.players
        plain = [Move(*astuple(move)) for move in moves]  # subclasses are slow to validate
        alone = Game(players=players, rounds=[Round(record.hands, record.haggis, plain)])
        try:
            return Board.from_game(alone, leader=self._leader(number), rules=self.rules.name)
        except HaggisError:
            return None

    def new_fault(self, earlier: "CheckedGame") -> Finding | None:
        """Return the first fault that `earlier` did not have.

        A round that is already illegal is not checked further, except for its deal.
        """
        for index in range(self.first_changed - 1, len(self.rounds)):
            old = earlier.rounds[index].fault if index < len(earlier.rounds) else None
            new = self.rounds[index].fault
            if new and (not old or (new.code == "bad_deal" and old.code != "bad_deal")):
                return new
        return None

    def _leader(self, number: int) -> str:
        """Return who leads a round by the written totals. An abandoned round does not count."""
        last = self.rounds[number - 2] if number > 1 else None
        was_abandoned = last is not None and last.run.stops_early and not last.record.scores
        scoreboard = self._check_before(number - 1 if was_abandoned else number).scoreboard
        return self.game.players[scoreboard.leader(scoreboard.written, self.rules) or 0]

    def _check_before(self, number: int) -> GameCheck:
        return self.rounds[number - 2].check if number > 1 else self._first_check

    def _rounds_shared_with(self, game: Game) -> list[CheckedRound]:
        """Return the unchanged rounds, except the last of each game, which may be unfinished."""
        shared = []
        for round_, record in zip(self.rounds[:-1], game.rounds[:-1], strict=False):
            if round_.record is not record:
                break
            shared.append(round_)
        return shared
