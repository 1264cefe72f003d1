"""Times commands and the baseline, and prints each result beside its target."""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from hashlib import file_digest
from itertools import chain, islice, repeat
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryFile
from time import perf_counter
from typing import NamedTuple

_LINES_A_PAUSE = 500


class Measured(NamedTuple):
    seconds: float
    cpu_seconds: float
    """Of the command and its workers together."""
    megabytes: float
    """The peak resident size of the largest process."""
    output_digest: str


def run(command: Sequence[object], cores: int = 1) -> Measured:
    launch = [sys.executable, "-I", Path(__file__).with_name("launcher.py"), cores, *command]
    with TemporaryFile() as output:
        done = subprocess.run(list(map(str, launch)), stdout=output, stderr=subprocess.PIPE)
        if done.returncode:
            raise SystemExit(f"{command} failed")
        seconds, cpu_seconds, kilobytes = map(float, done.stderr.split())
        output.seek(0)
        digest = file_digest(output, "sha1").hexdigest()
        return Measured(seconds, cpu_seconds, kilobytes / 1024, digest)


def best_of(times: int, command: Sequence[object], cores: int = 1) -> Measured:
    return min(run(command, cores) for _ in range(times))


def seconds_for(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def baseline(path: Path) -> float:
    """The median of three runs of `json.loads` on each line, keeping nothing."""
    return median(seconds_for(lambda: _parse(_lines(path))) for _ in range(3))


def side_by_side(games: Path, command: Sequence[object]) -> tuple[float, float]:
    """The baseline's seconds and the command's, on one core.

    A shared machine's speed drifts, so the command is paused twice a second to time some parsing.
    """
    cores, lines = os.sched_getaffinity(0), sum(1 for _ in _lines(games))
    os.sched_setaffinity(0, [min(cores)])
    endless = chain.from_iterable(map(_lines, repeat(games)))

    def sample() -> float:
        return seconds_for(lambda: _parse(islice(endless, _LINES_A_PAUSE)))

    start = perf_counter()
    parsing = [sample()]  # the command may end before its first pause
    process = subprocess.Popen(
        list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    while True:
        try:
            if process.wait(timeout=0.5):
                raise SystemExit(f"{command} failed")
            break
        except subprocess.TimeoutExpired:
            process.send_signal(signal.SIGSTOP)
            parsing.append(sample())
            process.send_signal(signal.SIGCONT)
    os.sched_setaffinity(0, cores)
    return fmean(parsing) * lines / _LINES_A_PAUSE, perf_counter() - start - sum(parsing)


def _lines(path: Path) -> Iterator[bytes]:
    with path.open("rb") as file:
        yield from file


def _parse(lines: Iterable[bytes]) -> None:
    for line in lines:
        json.loads(line)


def row(what: str, result: str, target: str = "", met: bool | None = None) -> None:
    verdict = {True: "met", False: "MISSED", None: ""}[met]
    print(f"| {what} | {result} | {target} | {verdict} |", flush=True)
