"""The processor time that the first use spends on compiling, beside the last release's."""

import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import repeat
from pathlib import Path
from shutil import unpack_archive
from tempfile import TemporaryDirectory

import haggis_replay as hr
from benchmarks.timing import row, run

_REPO = Path(__file__).resolve().parents[1]
_RELEASE = "bb04bf4"
_NOISE = 1.1
"""How much two measurements of the same compilation can differ."""


def first_use(folder: Path) -> None:
    games = [hr.read(_REPO / "sample_logs" / "two_players.json") for _ in range(2)]
    for number, game in enumerate(games):  # a round each, so that two workers have work
        game.rounds, game.totals = [game.rounds[number]], {}
        game.rounds[0].totals = {}
    hr.write(games, log := folder / "two-rounds.jsonl")
    commands = [["coach", log], ["review", log, "--cards", 12]]

    with ThreadPoolExecutor() as pool:  # all at once, since a shared machine's speed drifts
        sources, cores = [_release(folder), _REPO, _REPO], [1, 1, 2]
        before, one, two = pool.map(_compiling_seconds, sources, repeat(commands), cores)
    row(f"Compiling for `coach` and `review` at {_RELEASE}, one core", f"{before:.1f} s of CPU")
    result = f"{one:.1f} s, {1 - one / before:.0%} less"
    row("The same now", result, "a quarter less", one <= 0.75 * before)
    result = f"{two:.1f} s, {two / one:.2f}× one core"
    row("The same on two cores", result, "no more, within a tenth", two <= _NOISE * one)


def _release(folder: Path) -> Path:
    """A folder with the release's package, from the clone's history."""
    archive = folder.absolute() / "release.tar"
    command = ["git", "archive", "-o", str(archive), _RELEASE, "haggis_replay"]
    subprocess.run(command, cwd=_REPO, check=True)
    unpack_archive(archive, folder / "release")
    return folder / "release"


def _compiling_seconds(source: Path, commands: Sequence[Sequence[object]], cores: int) -> float:
    """How much more processor time the commands take with an empty cache than with a full one."""
    with TemporaryDirectory() as cache:
        settings = [f"PYTHONPATH={source}", f"NUMBA_CACHE_DIR={cache}"]
        haggis = ["env", *settings, sys.executable, "-P", "-m", "haggis_replay"]
        first, second = (
            sum(run([*haggis, *each, "--jobs", cores], cores).cpu_seconds for each in commands)
            for _ in range(2)
        )
    return first - second
