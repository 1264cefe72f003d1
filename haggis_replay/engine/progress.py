"""A progress bar for long work, in a terminal or a notebook, and nowhere else."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

PATIENCE_SECONDS = 1.0


@contextmanager
def progress_bar(
    wanted: bool, unit: str, total: Callable[[], int | None]
) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with each amount done. Quick work never loads the bar."""
    watched = wanted and ("ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty()))
    start, done, bar = monotonic(), 0, None

    def advance(amount: int) -> None:
        nonlocal done, bar
        done += amount
        if bar is not None:
            bar.update(amount)
        elif watched and monotonic() - start >= PATIENCE_SECONDS:
            from tqdm import tqdm

            bar = tqdm(total=total(), initial=done, unit=unit, unit_scale=unit == "B", leave=False)

    try:
        yield advance
    finally:
        if bar is not None:
            bar.close()
