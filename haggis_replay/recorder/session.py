"""A recording session: it takes typed lines, refuses illegal ones, and saves the log."""

import datetime
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from typing import TypeAlias

from haggis_replay.audits.audit import audit_game
from haggis_replay.errors import HaggisError, LogError
from haggis_replay.logs import limits
from haggis_replay.logs.jsontext import JsonOrigin
from haggis_replay.logs.notation import name_key
from haggis_replay.logs.origin import place
from haggis_replay.logs.outputs import Output
from haggis_replay.logs.pieces import pieces
from haggis_replay.logs.reader import read
from haggis_replay.logs.records import Game, move_words
from haggis_replay.logs.validate import read_rules, read_target
from haggis_replay.logs.writer import game_text
from haggis_replay.play.game import Overrides
from haggis_replay.play.run import Run
from haggis_replay.recorder.checked import CheckedGame
from haggis_replay.recorder.edits import Edit, edit, round_with_moves, without_last_entry
from haggis_replay.recorder.entries import read_entry
from haggis_replay.recorder.score import Question, Settlement, read_player_names
from haggis_replay.replays.steps import Step, round_steps
from haggis_replay.replays.timeline import game_ending
from haggis_replay.rules.rulesets import rule_set
from haggis_replay.rules.standing import SHORT_GAME, complete
from haggis_replay.words import figures

_ARCHIVES = (b"\x1f\x8b", b"PK")

Reply: TypeAlias = str | Step | Settlement

_AFTER_FORCE = "Its later moves go unchecked and it is not scored: end it with scores or next."


class GameFile:
    """The file that a game is recorded in."""

    def __init__(self, name: str) -> None:
        self.name, self._output = name, Output.resumed(name)
        if not name.lower().endswith((".json", ".jsonl")):
            advice = ": resume a copy from haggis convert" if self.has_game else ""
            raise HaggisError(
                f"{name} is left alone, as a log's name must end in .json or .jsonl{advice}"
            )

    @property
    def has_game(self) -> bool:
        return self._output.path.exists() and self._output.path.stat().st_size > 0

    def start(self, players: str, rules: str | None, target: str | None) -> CheckedGame:
        """Save a new game with no rounds, and return it."""
        now = datetime.datetime.now()
        game = Game(
            id=f"{self._output.path.stem}-{now:%Y%m%d-%H%M%S}",
            date=now.date(),
            time=f"{now:%H:%M}",
            players=read_player_names(players),
            rules=read_rules(rules or "basic"),
            target=read_target(target or SHORT_GAME),
        )
        self.save(checked := CheckedGame(game))
        return checked

    def resume(self, players: str | None, rules: str | None, target: str | None) -> CheckedGame:
        """Return the file's game. Any players, rules or target that are given must match it."""
        game, given = self._read(), Overrides.of(rules, target)
        own_rules, own_players = rule_set(game.rules), ",".join(game.players)
        if (
            _name_keys(players or own_players) != _name_keys(own_players)
            or given.rules not in (None, own_rules)
            or given.target not in (None, game.target or SHORT_GAME)
        ):
            setup = f"{own_players}, rules {own_rules.name}, target {game.target or SHORT_GAME}"
            raise HaggisError(f"{self.name} already holds another game ({setup}): name a new file")
        return CheckedGame(game)

    def save(self, checked: CheckedGame) -> None:
        text = game_text(checked.game, [round_.text for round_ in checked.rounds])
        if self.name.lower().endswith(".jsonl"):
            text = re.sub(r"\n *", "", text.replace(",\n", ", \n")) + "\n"
        if len(content := text.encode()) > limits.MAX_BYTES:
            raise HaggisError(f"{self.name} would be {limits.TOO_LARGE}")
        with self._output.replacing() as file:
            file.write(content)

    def _read(self) -> Game:
        """Return the game, refusing a file that would lose something when it is saved again."""
        path, advice = self._output.path, "resume a copy from haggis convert"
        if len(list(islice(pieces(path), 2))) > 1:
            raise HaggisError(f"{self.name} holds several games: record each in a file of its own")
        game = read(path)
        if not isinstance(game.origin, JsonOrigin) or path.read_bytes().startswith(_ARCHIVES):
            raise LogError(
                f"{self.name} is not a plain haggis-log/1 file, and is left alone: {advice}"
            )
        if game.origin.lost:
            raise LogError(f"saving {self.name} would lose {game.origin.lost}: {advice}")
        return game


class Session:
    """A game being recorded, independent of how its lines are typed or its replies shown."""

    def __init__(self, file: GameFile, checked: CheckedGame) -> None:
        self.checked, self._file = checked, file
        self._history: list[tuple[Game, str]] = []
        """For `undo`: each line typed in this session, with the game as it was before it."""
        self._refused: tuple[Edit, str] | None = None
        """For `force`: the edit that was just refused, and its line."""

    def prompt(self) -> str:
        """Return a prompt such as "round 2: East to play"."""
        checked = self.checked
        if checked.is_over:
            return "game over"
        is_open = checked.open_round == len(checked.rounds)
        action = _next_action(checked.rounds[-1].run) if is_open else "to lead"
        return f"round {checked.open_round}: {checked.turn} {action}"

    def enter(self, line: str, ask: Callable[[Question], None]) -> list[Reply]:
        """Apply a line, save the game, and return the replies.

        A refused line raises HaggisError. `ask` gets the questions of `score` answered.
        """
        entry = read_entry(line, self.checked.game.players)
        if entry.text.lower() == "undo" and entry.round is None:
            return [self._undo()]
        if entry.text.lower() == "moves":
            return list(self._listing(round_with_moves(self.checked, entry)))
        if entry.text.lower() in ("total", "totals"):
            return [self._totals(entry.round)]
        if entry.text or not entry.forced:
            change, text = edit(self.checked, entry, ask), entry.text
        elif self._refused:
            change, text = self._refused
        else:
            raise HaggisError("there is no refused move to force")
        old, checked = self.checked, CheckedGame(change.game, self.checked)
        fault = checked.new_fault(old)
        if fault and not entry.forced:
            self._refused = change, text
            why = fault.message
            if change.round and fault.move:
                why = f"{place('', round=fault.round, move=fault.move)} would be illegal: {why}"
            raise HaggisError(f"{why}. If it really happened, type force.")
        self._commit(checked)
        self._history.append((old.game, text))
        if change.round:
            return [*change.replies, *self._report(change.round, old)]
        return list(change.replies) or [self._last_move(is_new_fault=bool(fault))]

    def _undo(self) -> str:
        game, what = self._history[-1] if self._history else without_last_entry(self.checked.game)
        self._commit(CheckedGame(game, self.checked))
        del self._history[-1:]
        return f"Undone: {what}"

    def _commit(self, checked: CheckedGame) -> None:
        self._file.save(checked)
        self.checked, self._refused = checked, None

    def _listing(self, number: int) -> Iterator[str]:
        """Yield a round's deal and numbered moves."""
        record = self.checked.record(number)
        yield f"Round {number}{':' if record.moves else ' has no moves.'}"
        for player, hand in record.hands.items():
            yield f"      {player}'s hand: {hand}"
        if record.haggis:
            yield f"      The haggis: {record.haggis}"
        fault = self.checked.rounds[number - 1].fault if record.moves else None
        for index, move in enumerate(record.moves or (), 1):
            parts = [move_words(move), move.declared and f"as {move.declared}"]
            parts += ["(illegal)" if fault and fault.move == index else None]
            parts += [move.comment and f"# {move.comment}"]
            yield f"{index:4}  {' '.join(filter(None, parts))}"

    def _last_move(self, is_new_fault: bool) -> Reply:
        """Return the reply to the move that was just added."""
        round_ = self.checked.rounds[-1]
        if round_.run.illegal and is_new_fault:
            return f"Kept, so the round is illegal. {_AFTER_FORCE}"
        if round_.run.illegal:
            return "Kept, unchecked."
        step = round_steps(round_.audited, len(self.checked.rounds))[-1]
        findings = tuple(finding for finding in round_.findings if finding.move == step.move)
        return replace(step, findings=findings, ending=self._ending() if step.scores else ())

    def _report(self, number: int, old: CheckedGame) -> Iterator[str]:
        """Yield what an edit changed about a round: its legality, scores and totals."""
        checked, round_ = self.checked, self.checked.rounds[number - 1]
        before = old.rounds[number - 1] if number <= len(old.rounds) else None
        points = round_.audited.points
        is_rescored = round_.record.scores is not old.record(number).scores
        has_new_points = points != (before and before.audited.points)
        if round_.fault and round_.fault != (before and before.fault):
            at = f" at move {round_.fault.move}" if round_.fault.move else ""
            yield f"Round {number} is illegal{at}: {round_.fault.message}."
        elif before and before.fault and not round_.fault:
            yield f"Round {number} is legal now."
        if points and has_new_points:
            yield f"Round {number} scores {figures(checked.game.players, list(map(sum, points)))}."
        if round_.record.scores and (is_rescored or has_new_points):
            yield from self._score_check(number)
        if has_new_points or (
            is_rescored and round_.record.scores and not (points or round_.mismatch)
        ):
            if ending := self._ending():
                yield from ending
            elif complete(checked.scoreboard.computed):
                yield self._totals()
        if round_.record.totals is not old.record(number).totals and round_.record.totals:
            wrong = (f.message for f in round_.findings if f.code == "total_mismatch")
            yield f"After round {number}: {next(wrong, 'the totals agree')}."

    def _totals(self, number: int | None = None) -> str:
        """Return the computed totals in words: as they stand, or after one round."""
        checked = self.checked
        if number is not None and not 1 <= number <= len(checked.rounds):
            raise HaggisError(f"there is no round {number}")
        totals = checked.rounds[number - 1].audited.after if number else checked.scoreboard.computed
        if not (known := complete(totals)):
            return "The totals are not known, since a round has no scores."
        return f"Totals: {figures(checked.game.players, known)}."

    def _score_check(self, number: int) -> Iterator[str]:
        """Yield whether a round's written scores are right, and the likely cause if not."""
        round_ = self.checked.rounds[number - 1]
        if not round_.mismatch:
            verdict = "agree" if round_.audited.points else "are noted, unchecked"
            yield f"Round {number}: the scores {verdict}."
            return
        if not round_.audited.points:
            yield f"Round {number} is noted, but cannot be right. {round_.mismatch.message}"
            yield f"To put it right, type round {number} scores and the figures."
            return
        yield f"Round {number} differs. {round_.mismatch.message}"
        # Diagnosing other rules needs the whole game, not just this round.
        for finding in audit_game(self.checked.game, Overrides()).audit.findings:
            if (finding.code, finding.round) == ("score_mismatch", number):
                yield from (f"Likely cause: {cause.message}." for cause in finding.diagnosis)
                if not finding.diagnosis and number == len(self.checked.rounds):
                    yield f"For a new round, type undo, then round {number + 1} scores ..."

    def _ending(self) -> tuple[str, ...]:
        """Return the lines that say who won, or none before the target is reached."""
        scoreboard = self.checked.scoreboard
        if scoreboard.reached_target(scoreboard.computed) or scoreboard.reached_target(
            scoreboard.written
        ):
            return game_ending(self.checked.game)
        return ()


def _name_keys(players: str) -> list[str]:
    return list(map(name_key, players.split(",")))


def _next_action(run: Run) -> str:
    if run.illegal:
        return "(unchecked)"
    if run.state.giver is not None:
        return "to give the trick"
    return "to play" if run.state.trick else "to lead"
