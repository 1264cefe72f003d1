"""Running work in other processes, with results in order and a progress bar.

Workers are sent unparsed bytes, since sending a parsed game costs more than parsing it.
"""

from __future__ import annotations

import os
import signal
import sys
import threading
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, suppress
from dataclasses import dataclass
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from haggis_replay.errors import HaggisError
from haggis_replay.logs.options import DEFAULTS, ReadOptions
from haggis_replay.logs.paths import Paths, path_list
from haggis_replay.logs.pieces import Piece, pieces, total_size
from haggis_replay.logs.records import Game

if TYPE_CHECKING:  # these are slow to import, and a short audit does not need them
    from concurrent.futures import Executor, Future
    from multiprocessing.connection import Connection

    from tqdm import tqdm

T = TypeVar("T")
R = TypeVar("R")

CHUNK_BYTES = 1 << 20
_CHUNK_GAMES = 2000
_CHUNK_LOADED_GAMES = 100
_CHUNKS_WORTH_PROCESSES = 16
"""Starting processes takes about as long as auditing half this many chunks."""
_ITEMS_AHEAD = 8
BAR_DELAY_SECONDS = 1.0

_open_bars: list[tqdm[Any]] = []
_background_items: Iterator[Any] = iter(())
"""In the process of a `BackgroundIterator`, the items still to be computed."""


@dataclass(frozen=True)
class Workers:
    """How a call runs its work: the `jobs`, `executor` and `progress` arguments together."""

    jobs: int | None = None
    """How many processes to use. None means every core, if there is enough work."""
    executor: Executor | None = None
    progress: bool = True

    def __post_init__(self) -> None:
        if self.jobs is not None and self.jobs < 1:
            raise HaggisError(f"jobs is 1 or more, not {self.jobs}")

    def over_logs(
        self, task: Callable[[list[Piece]], R], paths: Paths, options: ReadOptions = DEFAULTS
    ) -> Iterator[R]:
        """Yield the result of `task` for each chunk of the files, in order."""
        paths, sizes = path_list(paths), deque[int]()

        def measured(chunk: list[Piece]) -> list[Piece]:
            sizes.append(sum(len(piece.data) for piece in chunk))
            return chunk

        # One chunk has no progress to show, and importing the bar would slow a short command.
        has_several, chunks = _has_at_least(2, map(measured, _chunks(pieces(paths, options))))
        with progress_bar(self.progress and has_several, "B", lambda: total_size(paths)) as advance:
            for result in self.map(task, chunks, _CHUNKS_WORTH_PROCESSES):
                advance(sizes.popleft())
                yield result

    def over_games(self, task: Callable[[list[Game]], R], games: list[Game]) -> Iterator[R]:
        """Yield the result of `task` for each chunk of games that are in memory.

        Other processes are used only on request, since sending a game costs more than its audit.
        """
        chunks = [
            games[i : i + _CHUNK_LOADED_GAMES] for i in range(0, len(games), _CHUNK_LOADED_GAMES)
        ]
        with progress_bar(self.progress, "game", lambda: len(games)) as advance:
            results = self.map(task, chunks, worth_processes=len(chunks) + 1)
            for result, chunk in zip(results, chunks, strict=True):
                advance(len(chunk))
                yield result

    def map(self, task: Callable[[T], R], items: Iterable[T], worth_processes: int) -> Iterator[R]:
        """Yield the result of `task` for each item, in order.

        Unless `jobs` is set, processes are started only for `worth_processes` items or more.
        """
        if self.executor:
            yield from _in_order(self.executor, task, items, 4 * (self.jobs or _cores()))
            return
        enough, items = _has_at_least(2 if self.jobs else worth_processes, items)
        if enough and (jobs := self.jobs or _cores()) > 1:
            with process_pool(jobs) as executor:
                yield from _in_order(executor, task, items, 3 * jobs)
        else:
            yield from map(task, items)


class BackgroundIterator(Generic[T]):
    """Runs a generator in another process, so that its newest item can be taken without waiting.

    Unlike a thread, a process can be stopped in the middle of compiled code. No item may be None.
    """

    def __init__(self, generate: Callable[[], Iterator[T]]) -> None:
        self.problem: str | None = None
        """Why the generator stopped early, if it did."""
        self._stack = ExitStack()
        with redirect_stderr(sys.__stderr__):  # a full-screen app's stderr has no descriptor
            self._executor = self._stack.enter_context(process_pool(1))
        self._pending = deque([self._executor.submit(_first_background_item, generate)])

    @property
    def is_running(self) -> bool:
        return bool(self._pending)

    def latest(self) -> T | None:
        """Return the newest item since the last call, or None if there is none yet."""
        newest: T | None = None
        try:
            with _worker_deaths_explained():
                while self._pending and self._pending[0].done():
                    if (item := self._pending.popleft().result()) is None:
                        self.close()
                        return newest
                    newest = item
                    while len(self._pending) < _ITEMS_AHEAD:
                        self._pending.append(self._executor.submit(_next_background_item))
        except HaggisError as error:
            self.problem = str(error)
            self.close()
        return newest

    def close(self) -> None:
        self._pending.clear()
        self._stack.close()


def _first_background_item(generate: Callable[[], Iterator[Any]]) -> Any:
    global _background_items
    warnings.simplefilter("ignore")  # they would be printed over the caller's screen
    _background_items = generate()
    return _next_background_item()


def _next_background_item() -> Any:
    return next(_background_items, None)


@contextmanager
def progress_bar(
    wanted: bool, unit: str, total: Callable[[], int | None], title: str = ""
) -> Iterator[Callable[[int], object]]:
    """Yield a function to call with each amount of work done. The unit "B" is for bytes.

    The bar appears after a delay, only in a terminal or a notebook, and is erased at the end.
    """
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    in_notebook = hasattr(shell, "kernel")
    if not (wanted and (in_notebook or (sys.stderr and sys.stderr.isatty()))):
        yield lambda _: None
        return
    from tqdm import tqdm

    with tqdm(
        desc=title,
        total=total(),
        unit=unit,
        unit_scale=unit == "B",
        # A notebook shows standard error in a red box, and tqdm's own widget needs ipywidgets.
        file=sys.stdout if in_notebook else sys.stderr,
        delay=BAR_DELAY_SECONDS,
        miniters=0,
        leave=False,
    ) as bar:
        _open_bars.append(bar)
        try:
            yield bar.update
        finally:
            _open_bars[:] = [other for other in _open_bars if other is not bar]


def clear_progress_bars() -> None:
    """Erase any bar, so that a line can be printed. It comes back at its next update."""
    for bar in _open_bars:
        bar.clear()


def _has_at_least(count: int, items: Iterable[T]) -> tuple[bool, Iterator[T]]:
    """Return whether there are at least `count` items, and an iterator over all of them."""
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
    """Yield results in order, with at most `in_flight` items submitted at a time."""
    pending: deque[Future[R]] = deque()
    with _worker_deaths_explained():
        for number, item in enumerate(items):
            pending.append(executor.submit(_numbered, number, task, item))
            if len(pending) >= in_flight:
                yield wait_for_result(pending.popleft())
        while pending:
            yield wait_for_result(pending.popleft())


@contextmanager
def _worker_deaths_explained() -> Iterator[None]:
    from concurrent.futures import BrokenExecutor

    try:
        yield
    except BrokenExecutor:
        raise HaggisError(
            "a worker process died, perhaps for lack of memory, so the work is incomplete: "
            "try fewer jobs"
        ) from None


def _numbered(_: int, task: Callable[[T], R], item: T) -> R:
    """Run a task. The number stops Dask from giving equal submissions one shared result."""
    return task(item)


def wait_for_result(future: Future[R]) -> R:
    """Return a future's result, waiting in a way that Ctrl-C can interrupt."""
    from concurrent.futures import wait

    # Ctrl-C cannot interrupt a wait without a timeout, on Windows or once Polars is loaded.
    while wait([future], timeout=0.1).not_done:
        pass
    return future.result()


def _cores() -> int:
    import loky

    return int(loky.cpu_count())


def _start_worker(parent_pipe: Connection) -> None:
    """Make a worker ignore Ctrl-C, and exit when its parent dies."""

    def exit_with_parent() -> None:
        with suppress(EOFError, OSError):
            parent_pipe.recv_bytes()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()


@contextmanager
def process_pool(jobs: int) -> Iterator[Executor]:
    """Yield a pool of new processes. They are never forked, as Polars hangs after a fork."""
    from multiprocessing import Pipe

    import loky

    # Nothing is sent on this pipe. The system closes our end when we die, which workers notice.
    parent_pipe, our_end = Pipe(duplex=False)
    with parent_pipe, our_end, ExitStack() as stack:
        with _terminal_signals_blocked():
            executor = loky.ProcessPoolExecutor(
                jobs,
                initializer=_start_worker,
                initargs=(parent_pipe,),
                env={"POLARS_MAX_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
            )
            stack.callback(executor.shutdown, kill_workers=True)
            executor.submit(int)  # the first task starts the workers
        yield executor


@contextmanager
def _terminal_signals_blocked() -> Iterator[None]:
    """Block SIGINT and SIGHUP, so that new processes cannot die noisily while Python starts."""
    if sys.platform == "win32":
        yield
        return
    from multiprocessing import resource_tracker

    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGHUP})
    try:
        resource_tracker.ensure_running()  # first, because starting it unblocks SIGINT
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
