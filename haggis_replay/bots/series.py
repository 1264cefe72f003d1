"""A numbered series of games or deals between bots, spread over the workers."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from functools import partial
from pickle import PicklingError
from typing import TypeVar

from haggis_replay.batch.progress import progress_bar
from haggis_replay.batch.workers import Workers
from haggis_replay.errors import HaggisError

T = TypeVar("T")

_WORTH_PROCESSES = 200
_AT_A_TIME = 5
_CANNOT_BE_COPIED = "a bot holds something that cannot be copied to other workers: use one job"


def series(play: Callable[[int], T], length: int, unit: str, workers: Workers) -> Iterator[T]:
    """`play(1)`, `play(2)` and so on, in order."""
    numbers = range(1, length + 1)
    parts = (numbers[start : start + _AT_A_TIME] for start in range(0, length, _AT_A_TIME))
    task = partial(_played_on_a_copy if workers.executor else _played, play)
    try:
        with progress_bar(workers.progress, unit, lambda: length) as advance:
            for results in workers.map(task, parts, _WORTH_PROCESSES // _AT_A_TIME):
                advance(len(results))
                yield from results
    except PicklingError as error:
        raise HaggisError(_CANNOT_BE_COPIED) from error


def _played(play: Callable[[int], T], numbers: range) -> list[T]:
    return [play(number) for number in numbers]


def _played_on_a_copy(play: Callable[[int], T], numbers: range) -> list[T]:
    """The workers may be threads, which must not share a bot."""
    try:
        own = deepcopy(play)
    except TypeError as error:
        raise HaggisError(_CANNOT_BE_COPIED) from error
    return _played(own, numbers)
