"""Spreads a batch over processes: bytes go out in chunks, and results come back in order."""

from __future__ import annotations

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from itertools import chain, islice
from typing import TYPE_CHECKING, TypeVar

from haggis_replay.batch.progress import progress_bar
from haggis_replay.errors import HaggisError
from haggis_replay.logs.options import DEFAULTS, ReadOptions
from haggis_replay.logs.pieces import Piece, pieces, total_size
from haggis_replay.logs.records import Game
from haggis_replay.logs.sources.paths import Paths, path_list

if TYPE_CHECKING:  # a short audit has no use for it, and it is slow to load
    from concurrent.futures import Executor, Future
    from multiprocessing.connection import Connection

T = TypeVar("T")
R = TypeVar("R")

CHUNK_BYTES = 1 << 20
_CHUNK_GAMES = 2000
_GAMES_IN_MEMORY = 100
_CHUNKS_WORTH_PROCESSES = 16
"""Starting processes takes about as long as auditing half this many chunks."""


@dataclass(frozen=True)
class Workers:
    jobs: int | None = None
    """How many processes; None for all cores, if there is enough work to gain."""
    executor: Executor | None = None
    progress: bool = True

    def __post_init__(self) -> None:
        if self.jobs is not None and self.jobs < 1:
            raise HaggisError(f"jobs is 1 or more, not {self.jobs}")

    def over_logs(
        self, task: Callable[[list[Piece]], R], paths: Paths, options: ReadOptions = DEFAULTS
    ) -> Iterator[R]:
        paths, sizes = path_list(paths), deque[int]()

        def measured(chunk: list[Piece]) -> list[Piece]:
            sizes.append(sum(len(piece.data) for piece in chunk))
            return chunk

        with progress_bar(self.progress, "B", lambda: total_size(paths)) as advance:
            chunks = map(measured, _chunks(pieces(paths, options)))
            for result in self.map(task, chunks, _CHUNKS_WORTH_PROCESSES):
                advance(sizes.popleft())
                yield result

    def over_games(self, task: Callable[[list[Game]], R], games: list[Game]) -> Iterator[R]:
        """Games go to other processes only if asked: sending one costs more than its audit."""
        chunks = [games[i : i + _GAMES_IN_MEMORY] for i in range(0, len(games), _GAMES_IN_MEMORY)]
        with progress_bar(self.progress, "game", lambda: len(games)) as advance:
            results = self.map(task, chunks, worth_processes=len(chunks) + 1)
            for result, chunk in zip(results, chunks, strict=True):
                advance(len(chunk))
                yield result

    def map(self, task: Callable[[T], R], items: Iterable[T], worth_processes: int) -> Iterator[R]:
        """Like `map`. Unless `jobs` says otherwise, a few items are done in this process."""
        if self.executor:
            yield from _in_order(self.executor, task, items, 4 * (self.jobs or _cores()))
            return
        enough, items = _has_at_least(2 if self.jobs else worth_processes, items)
        if enough and (jobs := self.jobs or _cores()) > 1:
            with _processes(jobs) as executor:
                yield from _in_order(executor, task, items, 3 * jobs)
        else:
            yield from map(task, items)


def _has_at_least(count: int, items: Iterable[T]) -> tuple[bool, Iterator[T]]:
    """The answer, and all the items still to be gone through."""
    rest = iter(items)
    first = deque(islice(rest, count))
    return len(first) == count, chain((first.popleft() for _ in range(len(first))), rest)


def _chunks(found: Iterable[Piece]) -> Iterator[list[Piece]]:
    chunk, size = [], 0
    for piece in found:
        chunk.append(piece)
        size += len(piece.data)
        if size >= CHUNK_BYTES or len(chunk) == _CHUNK_GAMES:
            yield chunk
            chunk, size = [], 0
    if chunk:
        yield chunk


def _in_order(
    executor: Executor, task: Callable[[T], R], items: Iterable[T], in_flight: int
) -> Iterator[R]:
    from concurrent.futures import BrokenExecutor

    pending: deque[Future[R]] = deque()
    try:
        for number, item in enumerate(items):
            pending.append(executor.submit(_numbered, number, task, item))
            if len(pending) >= in_flight:
                yield result_of(pending.popleft())
        while pending:
            yield result_of(pending.popleft())
    except BrokenExecutor:
        raise HaggisError(
            "a worker process died, perhaps for lack of memory, so the work is incomplete: "
            "try fewer jobs"
        ) from None


def _numbered(_: int, task: Callable[[T], R], item: T) -> R:
    """Dask gives equal submissions one shared result, which a caller could not safely change."""
    return task(item)


def result_of(future: Future[R]) -> R:
    from concurrent.futures import wait

    # Ctrl-C cannot break a wait without a timeout, on Windows or once Polars is loaded.
    while wait([future], timeout=0.1).not_done:
        pass
    return future.result()


def _cores() -> int:
    import loky

    return int(loky.cpu_count())


def _start_worker(lifeline: Connection) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _processes(jobs: int) -> Iterator[Executor]:
    from multiprocessing import Pipe

    import loky

    # Nothing is ever sent. Every system closes our end when we die, even before a worker looks.
    lifeline, our_end = Pipe(duplex=False)
    with lifeline, our_end, ExitStack() as stack:
        with _terminal_signals_held():
            executor = loky.ProcessPoolExecutor(
                jobs,
                initializer=_start_worker,
                initargs=(lifeline,),
                env={"POLARS_MAX_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
            )
            stack.callback(executor.shutdown, kill_workers=True)
            executor.submit(int)  # the first task starts the workers
        yield executor


@contextmanager
def _terminal_signals_held() -> Iterator[None]:
    """Processes started meanwhile never get them, so none dies noisily while it loads Python."""
    if sys.platform == "win32":
        yield
        return
    from multiprocessing import resource_tracker

    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGHUP})
    try:
        resource_tracker.ensure_running()  # first, because starting it lets SIGINT through again
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
