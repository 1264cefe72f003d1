"""Times commands and the baseline, and prints each result beside its target."""

import json
import os
import subprocess
from collections.abc import Callable, Sequence
from hashlib import file_digest
from pathlib import Path
from statistics import median
from tempfile import TemporaryFile
from time import perf_counter
from typing import NamedTuple


class Measured(NamedTuple):
    seconds: float
    megabytes: float
    """The peak resident size of the largest process."""
    output_digest: str


def run(command: Sequence[object], cores: int = 1) -> Measured:
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    with TemporaryFile() as output:
        start = perf_counter()
        process = subprocess.Popen(
            list(map(str, command)),
            stdout=output,
            stderr=subprocess.DEVNULL,
            preexec_fn=lambda: os.sched_setaffinity(0, allowed),
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = perf_counter() - start
        if status:
            raise SystemExit(f"{command} failed")
        output.seek(0)
        return Measured(seconds, usage.ru_maxrss / 1024, file_digest(output, "sha1").hexdigest())


def best_of(times: int, command: Sequence[object], cores: int = 1) -> Measured:
    return min(run(command, cores) for _ in range(times))


def seconds_for(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def baseline(path: Path) -> float:
    """The median of three runs of `json.loads` on each line, keeping nothing."""

    def parse() -> None:
        with path.open("rb") as file:
            for line in file:
                json.loads(line)

    return median(seconds_for(parse) for _ in range(3))


def side_by_side(games: Path, command: Sequence[object]) -> tuple[float, float]:
    """The baseline's seconds and the command's, taken in turn: the median ratio of three."""
    pairs = [(baseline(games), run(command).seconds) for _ in range(3)]
    return sorted(pairs, key=lambda pair: pair[1] / pair[0])[1]


def row(what: str, result: str, target: str = "", met: bool | None = None) -> None:
    verdict = {True: "met", False: "MISSED", None: ""}[met]
    print(f"| {what} | {result} | {target} | {verdict} |", flush=True)
