"""Practice: the user's own errors as puzzles."""

import time
from collections import defaultdict
from typing import NamedTuple

import haggis_replay as hr
from haggis_replay.app.coaching import Coaching, Verdict
from haggis_replay.app.library import Library, NotFound
from haggis_replay.app.store import Attempt, Store
from haggis_replay.app.turns import Chosen, Data, Refused, legal_move, turn_data
from haggis_replay.app.user import User, user_games
from haggis_replay.play.board import Board
from haggis_replay.replays.annotations import Annotation
from haggis_replay.views.annotations import theme_words
from haggis_replay.views.pages.annotation import annotation_data

_SECONDS_BEFORE_RETURN = 300
"""How long a failed puzzle waits behind the new ones, so that its answer is not just recalled."""


class _Puzzle(NamedTuple):
    id: str
    game: str
    verdict: Verdict
    attempt: Attempt | None

    @property
    def is_due(self) -> bool:
        return not (self.attempt and self.attempt.solved)


class Practice:
    """The puzzles, and the user's attempts at them."""

    def __init__(self, library: Library, store: Store, coaching: Coaching) -> None:
        self._library, self._store, self._coaching = library, store, coaching

    def overview(self, game: str | None = None) -> Data:
        """How many puzzles there are, in all and by theme. `game` counts only that game's."""
        puzzles, by_theme = self._puzzles(game), defaultdict(list)
        for puzzle in puzzles:
            if puzzle.verdict.theme:
                by_theme[puzzle.verdict.theme].append(puzzle)
        themes = [
            {"theme": theme, "name": theme_words(theme).capitalize(), **_counts(each)}
            for theme, each in sorted(by_theme.items(), key=lambda item: -len(item[1]))
        ]
        return {**_counts(puzzles), "themes": themes}

    def next_puzzle(
        self, theme: str | None = None, game: str | None = None, skipped: str = ""
    ) -> Data:
        """The first puzzle that is due. Those `skipped`, ids with spaces between, come last."""
        due = [p for p in self._puzzles(game) if p.is_due and theme in (None, p.verdict.theme)]
        if not due:
            return {"puzzle": None}
        last_skip = {id: number for number, id in enumerate(skipped.split(), 1)}
        puzzle = min(due, key=lambda each: (last_skip.get(each.id, 0), _place_in_queue(each)))
        (board, _), verdict = self._position(puzzle), puzzle.verdict
        details = {"id": puzzle.id, "failed_before": puzzle.attempt is not None}
        return {"puzzle": turn_data(board, verdict.player, only=_task(verdict)) | details}

    def attempt(self, id: str, play: Chosen | None = None, give_up: bool = False) -> Data:
        """Grade an answer, or give up. Only now is the coach's answer sent."""
        game = id.partition("-")[0]
        if not (puzzle := next((each for each in self._puzzles(game) if each.id == id), None)):
            raise NotFound("That puzzle is no longer in the library.")
        board, original = self._position(puzzle)
        player, graded = original.player, original
        position = board.position.seen_by(player)
        if not give_up:
            move = legal_move(board, player, play or {})
            if (move.bet is not None) != (_task(puzzle.verdict) == "bet"):
                raise Refused(f"This puzzle asks for a {_task(puzzle.verdict)}.")
            self._coaching.require_expert()
            graded = hr.grade(board, move)
        solved = not graded.is_error
        with self._store.editing() as profile:
            profile.attempts[id] = Attempt(solved, time.time())
        return {
            "solved": solved,
            "lesson": annotation_data(graded, position),
            "original": annotation_data(original, position),
            "game": game,
            "round": original.round,
            "move": original.before,
        }

    def _puzzles(self, only_game: str | None) -> list[_Puzzle]:
        """A puzzle for each of the user's errors: the newest game first, and its worst first."""
        user, puzzles = User(self._store.profile(), self._library), []
        for entry, _, verdicts in user_games(user, self._coaching):
            if only_game in (None, entry.id):
                errors = (verdict for verdict in verdicts or () if verdict.is_error)
                for error in sorted(errors, key=lambda error: error.gravity, reverse=True):
                    id = f"{entry.id}-{error.round}-{error.move}-{error.kind}"
                    puzzles.append(_Puzzle(id, entry.id, error, user.profile.attempts.get(id)))
        return puzzles

    def _position(self, puzzle: _Puzzle) -> tuple[Board, Annotation]:
        """The board before the error, and what the coach said about it."""
        annotation = self._coaching.annotation(puzzle.game, puzzle.verdict)
        game = self._library.game(puzzle.game)
        return Board.from_game(game, round=annotation.round, move=annotation.before), annotation


def _counts(puzzles: list[_Puzzle]) -> Data:
    due = sum(puzzle.is_due for puzzle in puzzles)
    return {"due": due, "solved": len(puzzles) - due, "total": len(puzzles)}


def _place_in_queue(puzzle: _Puzzle) -> float:
    """A sort key: puzzles failed a while ago, then the new ones, then those just failed."""
    return puzzle.attempt.time + _SECONDS_BEFORE_RETURN - time.time() if puzzle.attempt else 0


def _task(verdict: Verdict) -> str:
    return "bet" if verdict.kind == "bet" else "play"
