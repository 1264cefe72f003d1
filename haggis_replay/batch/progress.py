"""A progress bar for long work, in a terminal or a notebook, and nowhere else."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Timer
from typing import Any

PATIENCE_SECONDS = 1.0


@contextmanager
def progress_bar(
    wanted: bool, unit: str, total: Callable[[], int | None]
) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with each amount done. Quick work never loads the bar."""
    watched = wanted and ("ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty()))
    done, bars = 0, list[Any]()

    def advance(amount: int) -> None:
        nonlocal done
        done += amount
        for bar in bars:
            bar.update(done - bar.n)

    def show() -> None:
        from tqdm import tqdm

        size = total()
        bars.append(tqdm(total=size, initial=done, unit=unit, unit_scale=unit == "B", leave=False))

    timer = Timer(PATIENCE_SECONDS, show)
    timer.daemon = True
    if watched:
        timer.start()
    try:
        yield advance
    finally:
        if watched:
            timer.cancel()
            timer.join()
        for bar in bars:
            bar.close()
