"""Takes each typed line, refuses what is illegal, saves, and says what came of it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TypeAlias

from haggis_replay.audits.audit import examine
from haggis_replay.errors import HaggisError
from haggis_replay.logs.origin import place
from haggis_replay.logs.records import Game, move_words
from haggis_replay.play.game import Overrides
from haggis_replay.play.run import Run
from haggis_replay.recorder.book import Book
from haggis_replay.recorder.edits import edit, without_last_entry
from haggis_replay.recorder.edits.change import Edit, round_with_moves
from haggis_replay.recorder.entries import read_entry
from haggis_replay.recorder.gamefile import GameFile
from haggis_replay.recorder.settlement import Settlement
from haggis_replay.recorder.tally import Question
from haggis_replay.replays.steps import Narrator, Step
from haggis_replay.replays.timeline import last_step
from haggis_replay.rules.standing import complete
from haggis_replay.words import figures

Reply: TypeAlias = str | Step | Settlement

_AFTER_FORCE = "Its later moves go unchecked and it is not scored: end it with scores or next."


class Scribe:
    def __init__(self, file: GameFile, book: Book) -> None:
        self.book, self._file = book, file
        self._earlier: list[tuple[Game, str]] = []
        """The game before each line typed since the file was opened, and the line."""
        self._refused: tuple[Edit, str] | None = None

    def prompt(self) -> str:
        book = self.book
        if book.is_over:
            return "game over"
        is_open = book.open_round == len(book.pages)
        task = _task(book.pages[-1].run) if is_open else "to lead"
        return f"round {book.open_round}: {book.turn} {task}"

    def enter(self, line: str, ask: Callable[[Question], None]) -> list[Reply]:
        """Act on a line. `ask` gets any questions that it leads to answered."""
        entry = read_entry(line, self.book.game.players)
        if entry.text.lower() == "undo" and entry.round is None:
            return [self._undo()]
        if entry.text.lower() == "moves":
            return list(self._listing(round_with_moves(self.book, entry)))
        if entry.text or not entry.forced:
            change, text = edit(self.book, entry, ask), entry.text
        elif self._refused:
            change, text = self._refused
        else:
            raise HaggisError("there is no refused move to force")
        old, book = self.book, Book(change.game, self.book)
        fault = book.new_fault(old)
        if fault and not entry.forced:
            self._refused = change, text
            why = fault.message
            if change.round and fault.move:
                why = f"{place('', round=fault.round, move=fault.move)} would be illegal: {why}"
            raise HaggisError(f"{why}. If it really happened, type force.")
        self._commit(book)
        self._earlier.append((old.game, text))
        if change.round:
            return [*change.said, *self._report(change.round, old)]
        return list(change.said) or [self._last_move(is_new_fault=bool(fault))]

    def _undo(self) -> str:
        game, what = self._earlier[-1] if self._earlier else without_last_entry(self.book.game)
        self._commit(Book(game, self.book))
        del self._earlier[-1:]
        return f"Undone: {what}"

    def _commit(self, book: Book) -> None:
        self._file.save(book)
        self.book, self._refused = book, None

    def _listing(self, number: int) -> Iterator[str]:
        record = self.book.record(number)
        yield f"Round {number}{':' if record.moves else ' has no moves.'}"
        for player, hand in record.hands.items():
            yield f"      {player}'s hand: {hand}"
        if record.haggis:
            yield f"      The haggis: {record.haggis}"
        fault = self.book.pages[number - 1].fault if record.moves else None
        for index, move in enumerate(record.moves or (), 1):
            parts = [move_words(move), move.declared and f"as {move.declared}"]
            parts += ["(illegal)" if fault and fault.move == index else None]
            parts += [move.comment and f"# {move.comment}"]
            yield f"{index:4}  {' '.join(filter(None, parts))}"

    def _last_move(self, is_new_fault: bool) -> Reply:
        page = self.book.pages[-1]
        if page.run.illegal and is_new_fault:
            return f"Kept, so the round is illegal. {_AFTER_FORCE}"
        if page.run.illegal:
            return "Kept, unchecked."
        step = Narrator(page.checked, len(self.book.pages)).steps()[-1]
        findings = tuple(finding for finding in page.findings if finding.move == step.move)
        return replace(step, findings=findings, ending=self._ending() if step.scores else ())

    def _report(self, number: int, old: Book) -> Iterator[str]:
        """How a round stands after a change to it."""
        book, page = self.book, self.book.pages[number - 1]
        before = old.pages[number - 1] if number <= len(old.pages) else None
        points = page.checked.points
        is_rescored = page.record.scores is not old.record(number).scores
        has_new_points = points != (before and before.checked.points)
        if page.fault and page.fault != (before and before.fault):
            at = f" at move {page.fault.move}" if page.fault.move else ""
            yield f"Round {number} is illegal{at}: {page.fault.message}."
        elif before and before.fault and not page.fault:
            yield f"Round {number} is legal now."
        if points and has_new_points:
            yield f"Round {number} scores {figures(book.game.players, list(map(sum, points)))}."
        if page.record.scores and (is_rescored or has_new_points):
            yield from self._verdict(number)
        if has_new_points or (is_rescored and page.record.scores and not (points or page.mismatch)):
            if ending := self._ending():
                yield from ending
            elif totals := complete(book.scoreboard.computed):
                yield f"Totals: {figures(book.game.players, totals)}."

    def _verdict(self, number: int) -> Iterator[str]:
        page = self.book.pages[number - 1]
        if not page.mismatch:
            verdict = "agree" if page.checked.points else "are noted, unchecked"
            yield f"Round {number}: the scores {verdict}."
            return
        if not page.checked.points:
            yield f"Round {number} is noted, but cannot be right. {page.mismatch.message}"
            yield f"To put it right, type round {number} scores and the figures."
            return
        yield f"Round {number} differs. {page.mismatch.message}"
        # Only the whole game can show that other rules were played.
        for finding in examine(self.book.game, Overrides()).audit.findings:
            if (finding.code, finding.round) == ("score_mismatch", number):
                yield from (f"Likely cause: {slip.message}." for slip in finding.diagnosis)
                if not finding.diagnosis and number == len(self.book.pages):
                    yield f"For a new round, type undo, then round {number + 1} scores ..."

    def _ending(self) -> tuple[str, ...]:
        scoreboard = self.book.scoreboard
        if scoreboard.reached_target(scoreboard.computed) or scoreboard.reached_target(
            scoreboard.written
        ):
            return last_step(self.book.game).ending
        return ()


def _task(run: Run) -> str:
    if run.illegal:
        return "(unchecked)"
    if run.state.giver is not None:
        return "to give the trick"
    return "to play" if run.state.trick else "to lead"
