"""Many distinct simulated games, made cheaply by renaming the suits of a few hundred."""

import re
import subprocess
import sys
from itertools import islice, permutations
from pathlib import Path

HAGGIS = [sys.executable, "-m", "haggis_replay"]
_SUITS, _STAND_INS = b"bygro", bytes(range(1, 6))
_SEED_GAMES = 420  # of each size; with 120 renamings, enough for 100,800 games

quick = False
"""Set by `--quick`."""


def sized(full: int) -> int:
    """How many games or trials to use, where a full run has this many."""
    return full // 5 if quick else full


def verdict(met: bool) -> bool | None:
    """Targets are for the full sizes: with fewer games, starting up takes too large a share."""
    return None if quick else met


def simulated(folder: Path, players: int) -> Path:
    path = folder / f"seeds-{players}.jsonl"
    if not path.exists():
        options = ["--games", str(_SEED_GAMES), "--players", str(players), "-o", str(path)]
        subprocess.run([*HAGGIS, "simulate", *options], check=True, capture_output=True)
    return path


def corpus(folder: Path, games: int) -> Path:
    """A `.jsonl` file with full hands, in which every other game is for three players."""
    path = folder / f"games-{games}.jsonl"
    if not path.exists():
        pairs = zip(
            *(simulated(folder, n).read_bytes().splitlines(True) for n in (2, 3)), strict=True
        )
        seeds = [_with_stand_ins(line) for pair in pairs for line in pair]
        renamed = (
            seed.translate(bytes.maketrans(_STAND_INS, bytes(suits))).replace(b"sim-", b"%d-" % n)
            for n, suits in enumerate(permutations(_SUITS))
            for seed in seeds
        )
        with path.open("wb") as file:
            file.writelines(islice(renamed, games))
    return path


def _with_stand_ins(line: bytes) -> bytes:
    table = bytes.maketrans(_SUITS, _STAND_INS)
    return re.sub(rb"(?<=\d)[bygro]\b", lambda suit: suit[0].translate(table), line)
