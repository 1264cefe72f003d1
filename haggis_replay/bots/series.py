"""A numbered series of games or deals between bots, spread over the workers."""

from collections.abc import Callable, Iterable, Iterator
from copy import deepcopy
from functools import partial
from numbers import Integral
from pickle import PicklingError
from time import process_time
from typing import TypeVar

from haggis_replay.batch.workers import Workers, progress_bar
from haggis_replay.bots.protocol import Bot
from haggis_replay.errors import HaggisError, brief

T = TypeVar("T")

_WORTH_PROCESSES = 200
_SECONDS_WORTH_PROCESSES = 10
_AT_A_TIME = 5
_CANNOT_BE_COPIED = "a bot holds something that cannot be copied to other workers: use one job"


def check_length(length: int, unit: str) -> None:
    if not isinstance(length, Integral):
        raise HaggisError(f"the number of {unit}s is a whole number, not {brief(length)}")
    if length < 1:
        raise HaggisError(f"the number of {unit}s is 1 or more, not {length}")


def series(
    play: Callable[[int], T], length: int, unit: str, bots: Iterable[Bot], workers: Workers
) -> Iterator[T]:
    """`play(1)`, `play(2)` and so on, in order."""
    # A caller's own bot may keep count, so a clock must not decide whether copies play for it.
    is_ours = all(type(bot).__module__.startswith(f"{__package__}.") for bot in bots)
    numbers = range(1, length + 1)
    if workers.jobs or workers.executor or length >= _WORTH_PROCESSES:
        results = _spread(play, numbers, workers)
    elif is_ours:
        results = _spread_if_slow(play, numbers, workers)
    else:
        results = map(play, numbers)
    with progress_bar(workers.progress, unit, lambda: length) as advance:
        for result in results:
            advance(1)
            yield result


def _spread_if_slow(play: Callable[[int], T], numbers: range, workers: Workers) -> Iterator[T]:
    yield play(numbers[0])  # not timed, since a bot may load or compile when it first plays
    start = process_time()
    for timed, number in enumerate(numbers[1:], 1):
        yield play(number)
        rest = numbers[timed + 1 :]
        if (process_time() - start) / timed * len(rest) > _SECONDS_WORTH_PROCESSES:
            yield from _spread(play, rest, workers)
            return


def _spread(play: Callable[[int], T], numbers: range, workers: Workers) -> Iterator[T]:
    size = _AT_A_TIME if len(numbers) >= _WORTH_PROCESSES else 1
    parts = (numbers[start : start + size] for start in range(0, len(numbers), size))
    task = partial(_played_on_a_copy if workers.executor else _played, play)
    try:
        for results in workers.map(task, parts, worth_processes=2):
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
