"""What matches and simulations share: naming the bots, and spreading their games over workers."""

from collections.abc import Callable, Collection, Iterable, Iterator
from copy import deepcopy
from functools import partial
from itertools import count
from numbers import Integral
from pickle import PicklingError
from time import process_time
from typing import TypeAlias, TypeVar

from haggis_replay.batch.workers import Workers, progress_bar
from haggis_replay.bots import roster
from haggis_replay.bots.protocol import Bot, check_bot
from haggis_replay.engine.loading import load_engine
from haggis_replay.errors import HaggisError, brief
from haggis_replay.logs import notation

Lineup: TypeAlias = dict[str, Bot]
T = TypeVar("T")

_PARALLEL_LENGTH = 200
_PARALLEL_SECONDS = 10
"""A series goes to worker processes if it is this long, or will take this many seconds."""
_BATCH_SIZE = 5
_CANNOT_BE_COPIED = "a bot holds something that cannot be copied to other workers: use one job"


def resolve_bots(bots: Iterable[Bot | str]) -> list[Bot]:
    """The bots that a caller gave, checked, with each name replaced by its built-in bot."""
    if isinstance(bots, str) or not isinstance(bots, Iterable):
        raise HaggisError("give the bots as a list")
    return [roster.bot(bot) if isinstance(bot, str) else check_bot(bot) for bot in bots]


def lineup_of(bots: Iterable[Bot]) -> Lineup:
    """The bots under unique names: a second bot called `timid` plays as `timid-2`."""
    lineup: Lineup = {}
    for bot in bots:
        own, taken = notation.name(bot.name), set(map(notation.name_key, lineup))
        names = (own if number == 1 else f"{own}-{number}" for number in count(1))
        lineup[next(name for name in names if notation.name_key(name) not in taken)] = bot
    return lineup


def check_length(length: int, unit: str) -> None:
    if not isinstance(length, Integral):
        raise HaggisError(f"the number of {unit}s is a whole number, not {brief(length)}")
    if length < 1:
        raise HaggisError(f"the number of {unit}s is 1 or more, not {length}")


def series(
    play: Callable[[int], T], length: int, unit: str, bots: Collection[Bot], workers: Workers
) -> Iterator[T]:
    """Yield `play(1)` to `play(length)` in order, using worker processes where they pay."""
    # A caller's own bot may keep state, so timing must not decide whether it is copied.
    are_built_in = all(type(bot).__module__.startswith(f"{__package__}.") for bot in bots)
    if any(type(bot).__module__ == f"{__package__}.expert" for bot in bots):
        load_engine(progress=workers.progress)
    numbers = range(1, length + 1)
    if workers.jobs or workers.executor or length >= _PARALLEL_LENGTH:
        results = _spread(play, numbers, workers)
    elif are_built_in:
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
        if (process_time() - start) / timed * len(rest) > _PARALLEL_SECONDS:
            yield from _spread(play, rest, workers)
            return


def _spread(play: Callable[[int], T], numbers: range, workers: Workers) -> Iterator[T]:
    size = _BATCH_SIZE if len(numbers) >= _PARALLEL_LENGTH else 1
    parts = (numbers[start : start + size] for start in range(0, len(numbers), size))
    # An executor's workers may be threads, which must not share the bots.
    task = partial(_play_batch, play, copy_bots=bool(workers.executor))
    try:
        for results in workers.map(task, parts, worth_processes=2):
            yield from results
    except PicklingError as error:
        raise HaggisError(_CANNOT_BE_COPIED) from error


def _play_batch(play: Callable[[int], T], numbers: range, *, copy_bots: bool) -> list[T]:
    try:
        own = deepcopy(play) if copy_bots else play
    except TypeError as error:
        raise HaggisError(_CANNOT_BE_COPIED) from error
    return [own(number) for number in numbers]
