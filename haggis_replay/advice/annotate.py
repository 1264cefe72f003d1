"""The pipeline under `coach` and `review`: select games, audit each once, evaluate its rounds.

The two commands differ only in their `Evaluator`.
"""

import pickle
import warnings
import weakref
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from tempfile import SpooledTemporaryFile
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Protocol

from haggis_replay.audits.audit import AuditedGame, audit_game
from haggis_replay.audits.duplicates import Duplicates
from haggis_replay.batch.selection import (
    NOTHING_MATCHES,
    GameHeader,
    Selection,
    given_logs,
    undated_note,
)
from haggis_replay.batch.workers import Workers, progress_bar
from haggis_replay.engine.loading import load_engine
from haggis_replay.errors import HaggisError, Note, explained
from haggis_replay.logs.names import renamed
from haggis_replay.logs.options import ReadOptions
from haggis_replay.logs.origin import place
from haggis_replay.logs.paths import Paths
from haggis_replay.logs.reader import read_game, read_games
from haggis_replay.logs.records import Game
from haggis_replay.play.game import Overrides
from haggis_replay.play.run import Run
from haggis_replay.replays.annotations import AnnotatedRound, Annotation
from haggis_replay.rules.rulesets import rule_set
from haggis_replay.rules.standing import Standing
from haggis_replay.words import count

if TYPE_CHECKING:
    import polars as pl

ROUND_COLUMNS = {"source": str, "index": int, "round": int}
_BYTES_IN_MEMORY = 1 << 24
_ROUNDS_WORTH_PROCESSES = 24


class Task(NamedTuple):
    """One round for an evaluator. It may be sent to another process."""

    run: Run
    standing: Standing
    players: Collection[str]
    """Whose decisions were asked for."""


class AnnotatedGame(NamedTuple):
    """An audited game, with what an evaluator said about its rounds."""

    number: int
    """The game's number in the batch."""
    audited: AuditedGame
    players: list[str]
    """Whose decisions were asked for."""
    rounds: Sequence[AnnotatedRound] = ()

    @property
    def annotations(self) -> list[Annotation]:
        """The annotations of the players who were asked for."""
        return [a for each in self.rounds for a in each.annotations if a.player in self.players]

    def row(self, round: int, fields: Mapping[str, Any]) -> dict[str, Any]:
        """An output row: the fields, with the columns that identify the game and the round."""
        origin = self.audited.game.origin
        where = {"source": origin.source, "index": origin.index, "round": round}
        return {**where, **fields, "game": self.number}


class Evaluator(Protocol):
    """A way to value and grade decisions. It loads compiled code only in `evaluate`."""

    name: ClassVar[str]
    """Its command, and its flag in `haggis replay`."""
    omitted: ClassVar[str]
    """How a note about something left out begins."""
    columns: ClassVar[Mapping[str, type]]
    """The names and types of `fields`."""

    def skip_reason(self, run: Run, selection: Selection) -> str | None:
        """Why a round cannot be evaluated, as words that follow "with"; None if it can."""

    def evaluate(self, task: Task) -> AnnotatedRound:
        """The annotations of one round."""

    def fields(self, annotation: Annotation) -> dict[str, Any]:
        """This evaluator's own columns of an output row."""

    def story(self, game: AnnotatedGame) -> list[str]:
        """Sentences that sum up the game, if the evaluator has any."""


class _Entry(NamedTuple):
    """What stays in memory about a selected game."""

    offset: int
    """Where the game is in the temporary file."""
    rounds: list[int]
    """The numbers of the rounds to evaluate."""
    skip_reasons: list[str]
    illegal_moves: list[str]
    """The place of each illegal move that cuts one of those rounds short."""


class Annotator:
    """The games that are selected for an evaluator. Make one with `of_logs` or `of_game`.

    A later record may be a fuller copy of an earlier one, so all games are read before any is
    evaluated. They wait in a temporary file, so that memory does not grow with the batch.
    """

    def __init__(self, evaluator: Evaluator, selection: Selection) -> None:
        self.evaluator, self._selection = evaluator, selection
        self._entries: dict[int, _Entry] = {}
        self._duplicates = 0
        self._store = SpooledTemporaryFile(_BYTES_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self._store.close)

    @classmethod
    def of_game(cls, evaluator: Evaluator, audited: AuditedGame) -> "Annotator":
        """For every round and player of one game that is already audited."""
        annotator = cls(evaluator, Selection.of())
        annotator._entries[1] = annotator._stored(audited, None)
        return annotator

    @classmethod
    def of_logs(
        cls,
        evaluator: Evaluator,
        paths: Paths | Game | Iterable[Game],
        selection: Selection,
        overrides: Overrides,
        options: ReadOptions,
        *,
        game: int | None = None,
        round: int | None = None,
    ) -> "Annotator":
        """For the games that pass the filters, each once. It warns of whatever is left out."""
        annotator, duplicates = cls(evaluator, selection), Duplicates()
        entries = {}
        for record in _games(paths, game, options):
            rules = (overrides.rules or rule_set(record.rules)).name
            wanted = selection.matches(GameHeader(record.players, rules, record.tags, record.date))
            audited = audit_game(renamed(record, selection.rename), overrides)
            entry = annotator._stored(audited, round) if wanted else None
            number = duplicates.add(audited.audit)
            if entry:
                entries[number] = entry
        selection.check_names()
        has_rounds = any(entry.rounds or entry.skip_reasons for entry in entries.values())
        if round is not None and entries and not has_rounds:
            raise HaggisError(f"no game has a round {round}")
        annotator._entries = {n: e for n, e in entries.items() if n not in duplicates.superseded}
        annotator._duplicates = len(entries) - len(annotator._entries)
        for omission in annotator.omissions():
            warnings.warn(omission, Note, stacklevel=3)
        return annotator

    @property
    def game_count(self) -> int:
        return len(self._entries)

    @property
    def round_count(self) -> int:
        return sum(len(entry.rounds) for entry in self._entries.values())

    @property
    def columns(self) -> dict[str, type]:
        """The names and types of the columns of `rows`."""
        return {**ROUND_COLUMNS, "move": int, "player": str, **self.evaluator.columns, "game": int}

    def omissions(self) -> Iterator[str]:
        """A sentence for each reason that something is left out."""
        label, entries = self.evaluator.omitted, self._entries.values()
        if not (entries or self._duplicates):
            yield NOTHING_MATCHES
        if self._selection.undated:
            yield undated_note(self._selection.undated)
        if self._duplicates:
            yield f"{label}: {count(self._duplicates, 'duplicate record')}."
        for why, rounds in Counter(why for e in entries for why in e.skip_reasons).items():
            games = sum(why in entry.skip_reasons for entry in entries)
            yield f"{label}: {count(rounds, 'round')} of {count(games, 'game')}, with {why}."
        for where in (where for entry in entries for where in entry.illegal_moves):
            yield f"{label}: an illegal move and the rest of its round, at {where}."

    def selected(self) -> Iterator[AnnotatedGame]:
        """Each selected game, with no round annotated yet."""
        for number, entry in self._entries.items():
            self._store.seek(entry.offset)
            yield AnnotatedGame(number, *pickle.load(self._store))

    def rounds(self, workers: Workers) -> Iterator[AnnotatedRound]:
        """Evaluate every selected round, in order."""
        if self.round_count:
            load_engine(progress=workers.progress)
        with progress_bar(workers.progress, "round", lambda: self.round_count) as advance:
            evaluate = self.evaluator.evaluate
            for annotated in workers.map(evaluate, self.tasks(), _ROUNDS_WORTH_PROCESSES):
                advance(1)
                yield annotated

    def games(self, workers: Workers) -> Iterator[AnnotatedGame]:
        """Evaluate every selected game, in order."""
        rounds = self.rounds(workers)
        for game in self.selected():
            own = islice(rounds, len(self._entries[game.number].rounds))
            yield game._replace(rounds=list(own))
        next(rounds, None)  # lets the workers and the progress bar end

    def rows(self, game: AnnotatedGame) -> Iterator[dict[str, Any]]:
        """An output row for each annotation of a game."""
        for each in game.annotations:
            fields = {"move": each.move, "player": each.player, **self.evaluator.fields(each)}
            yield game.row(each.round, fields)

    def frame(self, workers: Workers) -> "pl.DataFrame":
        """Evaluate every selected game, and return all the rows."""
        return frame_of(map(self.rows, self.games(workers)), self.columns)

    def tasks(self) -> Iterator[Task]:
        """A task for every selected round, in order."""
        for game in self.selected():
            for number in self._entries[game.number].rounds:
                run = game.audited.rounds[number - 1].run
                yield Task(run, game.audited.standing(number), game.players)

    def _stored(self, audited: AuditedGame, only_round: int | None) -> _Entry:
        """Write a game to the temporary file, and return its entry."""
        game, entry = audited.game, _Entry(self._store.tell(), [], [], [])
        for number, checked in enumerate(audited.rounds, 1):
            if only_round not in (None, number):
                continue
            if reason := self.evaluator.skip_reason(checked.run, self._selection):
                entry.skip_reasons.append(reason)
                continue
            entry.rounds.append(number)
            if checked.run.refused_move:
                where = game.origin.source, game.origin.index, number, checked.run.made + 1
                entry.illegal_moves.append(place(*where))
        with explained("the games cannot be kept in a temporary file"):
            players = list(filter(self._selection.is_chosen, game.players))
            pickle.dump((audited, players), self._store)
            self._store.flush()
        return entry


def frame_of(
    parts: Iterable[Iterable[dict[str, Any]]], columns: Mapping[str, type]
) -> "pl.DataFrame":
    """One frame from groups of rows. Only one group is held as dicts at a time."""
    import polars as pl

    frames = (pl.DataFrame(list(rows), columns) for rows in parts)
    return pl.concat([pl.DataFrame(schema=columns), *frames], rechunk=True)


def _games(
    paths: Paths | Game | Iterable[Game], only: int | None, options: ReadOptions
) -> Iterable[Game]:
    """All the given games, or the one with the number `only`."""
    given = given_logs(paths)
    if games := [game for game in given if isinstance(game, Game)]:
        if only is not None and not 1 <= only <= len(games):
            raise HaggisError(f"there is no game {only}: the last is game {len(games)}")
        return games if only is None else [games[only - 1]]
    names = list(map(str, given))
    if only is None:
        return read_games(names, options)
    return [read_game(names[0] if len(names) == 1 else names, options, only)]
