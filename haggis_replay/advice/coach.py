"""Coaches many games, and gives the result as frames."""

import warnings
from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple, Unpack

from msgspec.structs import replace

from haggis_replay.advice.annotate import Chosen, Survey
from haggis_replay.advice.hint import with_known_hands
from haggis_replay.advice.luck import CoachedRound, Task, coach_round
from haggis_replay.advice.story import story
from haggis_replay.audits.audit import Audit, audit_game
from haggis_replay.batch.selection import Filters, Selection, given_logs
from haggis_replay.batch.workers import Workers, progress_bar
from haggis_replay.errors import HaggisError, Note
from haggis_replay.logs.options import ReadOptions
from haggis_replay.logs.origin import place
from haggis_replay.logs.paths import Paths
from haggis_replay.logs.reader import read
from haggis_replay.logs.records import Game
from haggis_replay.play.game import Overrides, standing_before
from haggis_replay.play.run import Run
from haggis_replay.replays.annotations import Lesson

if TYPE_CHECKING:
    import polars as pl

_PLACE = {"source": str, "index": int, "round": int}
COLUMNS = (
    _PLACE
    | {"move": int}
    | dict.fromkeys(["player", "kind", "played_move", "best_move"], str)
    | dict.fromkeys(["played_value", "best_value", "loss", "out_first"], float)
    | dict.fromkeys(["grade", "theme", "reason"], str)
    | {"game": int}
)
LUCK_COLUMNS = (
    _PLACE
    | {"player": str, "score": int}
    | dict.fromkeys(["margin", "deal", "play", "rest"], float)
    | {"opponents_known": bool, "game": int}
)
_ROUNDS_WORTH_PROCESSES = 24


class CoachedGame(NamedTuple):
    number: int
    """In the batch."""
    chosen: Chosen
    audit: Audit
    rounds: list[CoachedRound]

    @property
    def lessons(self) -> list[Lesson]:
        """Of the players who were asked about."""
        return [x for each in self.rounds for x in each.lessons if x.player in self.chosen.players]

    def story(self) -> list[str]:
        player = self.chosen.players[0] if len(self.chosen.players) == 1 else None
        return story(self.audit, self.chosen.game.conceded, self.rounds, player)

    def rows(self) -> Iterator[dict[str, Any]]:
        for lesson in self.lessons:
            yield self._place(lesson.round) | {
                "move": lesson.move,
                "player": lesson.player,
                "kind": lesson.kind,
                "played_move": lesson.played.words,
                "best_move": lesson.best.words,
                "played_value": lesson.played.value,
                "best_value": lesson.best.value,
                "loss": lesson.loss,
                "out_first": lesson.best.out_first,
                "grade": lesson.grade,
                "theme": lesson.theme,
                "reason": lesson.reason,
                "game": self.number,
            }

    def luck_rows(self) -> Iterator[dict[str, Any]]:
        for round_ in self.rounds:
            for split in round_.splits:
                if split.player in self.chosen.players:
                    yield self._place(round_.number) | split._asdict() | {"game": self.number}

    def _place(self, round: int) -> dict[str, Any]:
        origin = self.chosen.game.origin
        return {"source": origin.source, "index": origin.index, "round": round}


class Course:
    """The games to coach. What is left out is reported at once, in notes."""

    def __init__(
        self,
        paths: Paths | Game | Iterable[Game],
        *,
        game: int | None = None,
        deep: bool = False,
        rules: str | None = None,
        target: int | str | None = None,
        encoding: str | None = None,
        running_totals: bool = False,
        **filters: Unpack[Filters],
    ) -> None:
        self._deep, self._overrides = deep, Overrides.of(rules, target)
        selection, options = Selection.of(**filters), ReadOptions(encoding, running_totals)
        given = paths if game is None else _one_game(paths, game, options)
        obstacle = partial(_obstacle, selection)
        self.games = Survey(given, obstacle, selection, self._overrides, options)
        self.omissions = list(self.games.omissions("Not coached"))
        for omission in self.omissions:
            warnings.warn(omission, Note, stacklevel=3)

    def coached(self, workers: Workers, *, everybody: bool) -> Iterator[CoachedGame]:
        """With `everybody`, the opponents of those asked about are judged too, to tell luck."""
        rounds = self.rounds(workers, everybody=everybody)
        for number, chosen in self.games.items():
            own, origin = list(islice(rounds, len(chosen.rounds))), chosen.game.origin
            for each in own:
                if each.illegal_move:
                    at = place(origin.source, origin.index, each.number, each.illegal_move)
                    note = f"Not coached: an illegal move and the rest of its round, at {at}."
                    warnings.warn(note, Note, stacklevel=2)
            yield CoachedGame(number, chosen, self._audit(chosen.game), own)
        next(rounds, None)  # lets the workers and the progress bar end

    def rounds(self, workers: Workers, *, everybody: bool) -> Iterator[CoachedRound]:
        with progress_bar(workers.progress, "round", lambda: self.games.rounds) as advance:
            for coached in workers.map(
                coach_round, self._tasks(everybody), _ROUNDS_WORTH_PROCESSES
            ):
                advance(1)
                yield coached

    def _audit(self, game: Game) -> Audit:
        return audit_game(game, self._overrides).audit

    def _tasks(self, everybody: bool) -> Iterator[Task]:
        for game, rules, players, numbers in self.games.values():
            aimed = replace(game, target=self._overrides.target or game.target)
            asked = game.players if everybody else players
            target = self._audit(game).target
            for number in numbers:
                setting = standing_before(aimed, number, rules)
                yield Task(
                    game.rounds[number - 1],
                    game.players,
                    rules,
                    setting,
                    None if target == "none" else target,
                    asked,
                    self._deep,
                )


def coach(
    paths: Paths | Game | Iterable[Game],
    *,
    game: int | None = None,
    deep: bool = False,
    rules: str | None = None,
    target: int | str | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
    encoding: str | None = None,
    running_totals: bool = False,
    **filters: Unpack[Filters],
) -> "pl.DataFrame":
    """A row for each bet, play, pass and gift, judged on what its player could see.

    `game` picks one game, counting from 1, and `deep` rolls out every close choice. What cannot be
    coached is reported in a note.
    """
    course = Course(
        paths,
        game=game,
        deep=deep,
        rules=rules,
        target=target,
        encoding=encoding,
        running_totals=running_totals,
        **filters,
    )
    games = course.coached(Workers(jobs, executor, progress), everybody=False)
    return frame_of((each.rows() for each in games), COLUMNS)


def luck(
    paths: Paths | Game | Iterable[Game],
    *,
    game: int | None = None,
    deep: bool = False,
    rules: str | None = None,
    target: int | str | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
    encoding: str | None = None,
    running_totals: bool = False,
    **filters: Unpack[Filters],
) -> "pl.DataFrame":
    """Each known hand's margin for each round, split into `deal`, `play` and `rest`.

    It takes what `coach` takes, and does the same work.
    """
    course = Course(
        paths,
        game=game,
        deep=deep,
        rules=rules,
        target=target,
        encoding=encoding,
        running_totals=running_totals,
        **filters,
    )
    games = course.coached(Workers(jobs, executor, progress), everybody=True)
    return frame_of((each.luck_rows() for each in games), LUCK_COLUMNS)


def frame_of(parts: Iterable[Iterable[dict[str, Any]]], columns: dict[str, Any]) -> "pl.DataFrame":
    import polars as pl

    frames = (pl.DataFrame(list(rows), columns) for rows in parts)
    return pl.concat([pl.DataFrame(schema=columns), *frames], rechunk=True)


def _one_game(paths: Paths | Game | Iterable[Game], number: int, options: ReadOptions) -> Game:
    given = given_logs(paths)
    games = [game for game in given if isinstance(game, Game)]
    if not games:
        names = list(map(str, given))
        return read(names[0] if len(names) == 1 else names, game=number, **options._asdict())
    if not 1 <= number <= len(games):
        raise HaggisError(f"there is no game {number}: the last is game {len(games)}")
    return games[number - 1]


def _obstacle(selection: Selection, run: Run) -> str | None:
    if run.bad_deal:
        return "an illegal deal"
    if not run.made:
        return "an illegal first move" if run.refused_move else "no moves"
    if not any(map(selection.is_chosen, with_known_hands(run).record.hands)):
        return "no hand known" + (" of those asked about" if selection.names else "")
    return None
