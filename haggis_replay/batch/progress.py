"""A progress bar for long work, in a terminal or a notebook, and nowhere else."""

from __future__ import annotations

import atexit
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Event, RLock, Thread
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

PATIENCE_SECONDS = 1.0
_SECONDS_A_FRAME = 0.2

_terminal = RLock()
_in_terminal: list[Progress] = []


@contextmanager
def progress_bar(
    wanted: bool, unit: str, total: Callable[[], int | None]
) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with each amount done. Quick work never loads the bar."""
    done, finished = 0, Event()

    def advance(amount: int) -> None:
        nonlocal done
        done += amount

    def draw() -> None:
        if finished.wait(PATIENCE_SECONDS):
            return
        bar, drawn = _bar(unit), done
        task = bar.add_task("", total=total(), completed=drawn)
        with suppress(OSError), (_cell_output if _in_notebook() else _last_line)(bar) as redraw:
            while not finished.wait(_SECONDS_A_FRAME):
                if done != drawn:  # a half-used iterator must not keep drawing over a prompt
                    bar.update(task, completed=(drawn := done))
                    redraw()

    def finish() -> None:
        finished.set()
        drawer.join()

    if not (wanted and (_in_notebook() or (sys.stderr and sys.stderr.isatty()))):
        yield advance
        return
    (drawer := Thread(target=draw, daemon=True)).start()
    atexit.register(finish)
    try:
        yield advance
    finally:
        finish()
        atexit.unregister(finish)


@contextmanager
def bars_hidden() -> Iterator[None]:
    """Clears the terminal's last line while something else is printed."""
    with _terminal:
        for bar in _in_terminal:
            bar.stop()
        yield
        for bar in _in_terminal:
            bar.start()


def _in_notebook() -> bool:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return hasattr(shell, "kernel")


def _bar(unit: str) -> Progress:
    from rich import progress
    from rich.console import Console

    class WithCursor(Console):
        def show_cursor(self, show: bool = True) -> bool:
            return False  # it would stay hidden if the work were killed

    amount = (
        [progress.DownloadColumn()] if unit == "B" else [progress.MofNCompleteColumn(), f"{unit}s"]
    )
    return progress.Progress(
        progress.BarColumn(30),
        progress.TaskProgressColumn(),
        *amount,
        progress.TimeRemainingColumn(),
        console=WithCursor(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )


@contextmanager
def _last_line(bar: Progress) -> Iterator[Callable[[], None]]:
    def redraw() -> None:
        with _terminal:
            bar.refresh()

    with _terminal:
        bar.start()
        _in_terminal.append(bar)
    try:
        yield redraw
    finally:
        with _terminal:
            _in_terminal.remove(bar)
            bar.stop()


@contextmanager
def _cell_output(bar: Progress) -> Iterator[Callable[[], None]]:
    """Standard error would leave a red box under the cell, and Rich's own way needs widgets."""
    display = sys.modules["IPython"].display.display
    output = display(bar.make_tasks_table(bar.tasks), display_id=True)
    try:
        yield lambda: output.update(bar.make_tasks_table(bar.tasks))
    finally:
        output.update({"text/plain": "", "text/html": ""}, raw=True)
