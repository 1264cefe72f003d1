"""Coaches the library's games in the background, and keeps the results.

The work is done by another process, at a low priority and one round at a time. So it never holds
up a request, and a game that has just been opened waits for one round at most.
"""

import os
import sys
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import BrokenExecutor, Executor, wait
from contextlib import suppress
from dataclasses import replace
from operator import attrgetter
from typing import NamedTuple, TypeVar

from haggis_replay.advice.annotate import Annotator
from haggis_replay.advice.coach import Coach
from haggis_replay.advice.replay import with_rounds
from haggis_replay.app.library import Library, NotFound
from haggis_replay.app.store import Cache, Store
from haggis_replay.audits.audit import AuditedGame, audit_game
from haggis_replay.batch.workers import process_pool
from haggis_replay.engine.loading import load_engine
from haggis_replay.errors import HaggisError, cause_of
from haggis_replay.play.game import Overrides
from haggis_replay.replays.annotations import ERROR_GRADES, AnnotatedRound, Annotation
from haggis_replay.replays.timeline import Replay, build_replay
from haggis_replay.views.annotations import summary

T = TypeVar("T")

_EXPERT = ("rules", "play", "engine", "replays", "advice")
"""The packages that decide what the coach says."""
_DECISION = attrgetter("player", "round", "move", "kind")
_NICENESS = 5
_LOADING = "The expert is getting ready. The first time takes longer, since it compiles."


class NotReady(HaggisError):
    """The error for a request that needs the expert before it has loaded."""


class Verdict(NamedTuple):
    """The part of an annotation that lists and statistics need."""

    player: str
    round: int
    move: int
    kind: str
    grade: str
    loss: float
    gravity: tuple[int, float]
    theme: str | None
    summary: str
    """For an error, what it cost and what was better."""

    @property
    def is_error(self) -> bool:
        return self.grade in ERROR_GRADES


class Coached(NamedTuple):
    """A game's replay with the rounds that have been coached so far."""

    replay: Replay
    done: int
    total: int
    problem: str | None


class Coaching:
    """The background coach. `wanted` gives the ids of the games to coach even if not opened."""

    def __init__(self, library: Library, store: Store, wanted: Callable[[], Iterable[str]]) -> None:
        self.is_ready = False
        self.failure: str | None = None
        """Why the expert could not be loaded or could not go on, if so."""
        self.revision = 0
        self._library, self._wanted = library, wanted
        self._cache = Cache(store, "coaching", _EXPERT)
        self._opened: list[str] = []
        self._verdicts: dict[str, list[Verdict] | None] = {}
        self._unfinished: dict[str, list[AnnotatedRound]] = {}
        self._problems: dict[str, str] = {}
        self._has_work, self._stopping = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._has_work.set()
        self._thread.join(timeout=3)

    @property
    def message(self) -> str | None:
        """What a request that needs the expert is waiting for; None once it is ready."""
        return None if self.is_ready else self.failure or _LOADING

    def require_expert(self) -> None:
        """Raise `NotReady` unless the expert has loaded."""
        if message := self.message:
            raise NotReady(message)

    def wake(self) -> None:
        """Look again for games to coach."""
        self._has_work.set()

    def prefer(self, id: str) -> None:
        """Coach this game before all others."""
        self._opened = [id, *(other for other in self._opened if other != id)]
        self.wake()

    def waiting(self) -> list[str]:
        """The ids of the games that are still to be coached, in the order that they will be."""
        entries = self._library.entries
        listed = (id for id in dict.fromkeys([*self._opened, *self._wanted()]) if id in entries)
        return [id for id in listed if id not in self._problems and self.verdicts(id) is None]

    def verdicts(self, id: str) -> list[Verdict] | None:
        """The unforced decisions of a game; None until all of it is coached."""
        if id not in self._verdicts:
            self._verdicts.setdefault(id, self._cache.get(f"{id}.verdicts", list[Verdict]))
        return self._verdicts[id]

    def annotation(self, id: str, verdict: Verdict) -> Annotation:
        """All that the coach said about one decision."""
        for round_ in self._rounds(id):
            for each in round_.annotations:
                if _DECISION(each) == _DECISION(verdict):
                    return each
        raise NotFound("That game is being coached again.")

    def coached(self, id: str, audited: AuditedGame) -> Coached:
        """A game's replay, with as much coaching as there is so far."""
        annotator, rounds = Annotator.of_game(Coach(), audited), self._rounds(id)
        *_, replay = with_rounds(build_replay(audited), annotator, rounds)
        total = annotator.round_count
        if len(rounds) < total:
            replay = replace(replay, story=(), stories={})
        return Coached(replay, len(rounds), total, self.failure or self._problems.get(id))

    def _rounds(self, id: str) -> list[AnnotatedRound]:
        so_far = list(self._unfinished.get(id, ()))
        if self.verdicts(id) is None:
            return so_far
        if (saved := self._cache.get(f"{id}.rounds", list[AnnotatedRound])) is None:
            self._verdicts[id] = None  # someone has cleared the cache, so coach the game again
            self.wake()
        return saved or []

    def _run(self) -> None:
        try:
            while True:
                with process_pool(1) as worker:
                    # The worker compiles, since that would slow every request here.
                    self._call(worker, _prepare_worker)
                    load_engine(progress=False)
                    self.is_ready = True
                    with suppress(BrokenExecutor):  # it died on some game, so start another
                        self._coach_all(worker)
        except _Stopping:
            pass
        except Exception as error:
            self.failure = f"The expert has stopped: {cause_of(error) or error}"

    def _coach_all(self, worker: Executor) -> None:
        while True:
            self._has_work.clear()
            if self._stopping.is_set():
                raise _Stopping
            if waiting := self.waiting():
                self._coach_next_round(waiting[0], worker)
            else:
                self._has_work.wait()

    def _coach_next_round(self, id: str, worker: Executor) -> None:
        try:
            audited = audit_game(self._library.game(id), Overrides())
            tasks = list(Annotator.of_game(Coach(), audited).tasks())
            rounds = self._unfinished.setdefault(id, [])
            if len(rounds) < len(tasks):
                rounds.append(self._call(worker, Coach().evaluate, tasks[len(rounds)]))
            if len(rounds) == len(tasks):
                self._save(id, rounds)
        except Exception as error:  # one bad game must not stop the others
            if id not in self._library.entries:  # it was removed or changed meanwhile
                return
            self._problems[id] = f"The coach stopped: {cause_of(error) or error}"
            if isinstance(error, BrokenExecutor):
                raise
        finally:
            self.revision += 1

    def _save(self, id: str, rounds: list[AnnotatedRound]) -> None:
        graded = (each for round_ in rounds for each in round_.annotations)
        verdicts = [_verdict(each) for each in graded if each.grade != "forced"]
        self._cache.put(f"{id}.rounds", rounds)
        self._cache.put(f"{id}.verdicts", verdicts)
        self._verdicts[id] = verdicts
        del self._unfinished[id]

    def _call(self, worker: Executor, function: Callable[..., T], *arguments: object) -> T:
        future = worker.submit(function, *arguments)
        while wait([future], timeout=0.1).not_done:
            if self._stopping.is_set():
                raise _Stopping
        return future.result()


class _Stopping(BaseException):
    """Ends the work in hand, without being taken for a game's fault."""


def _verdict(each: Annotation) -> Verdict:
    graded = each.player, each.round, each.move, each.kind, each.grade, each.loss, each.gravity
    return Verdict(*graded, each.theme, summary(each) if each.is_error else "")


def _prepare_worker() -> None:
    load_engine(progress=False)
    if sys.platform != "win32":
        os.nice(_NICENESS)
