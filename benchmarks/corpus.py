"""Many distinct simulated games, made cheaply by renaming the suits of a few hundred."""

import json
import re
import subprocess
import sys
from collections.abc import Iterable
from itertools import chain, cycle, islice, permutations
from pathlib import Path

HAGGIS = [sys.executable, "-m", "haggis_replay"]
_LEGAL_CASES = Path(__file__).resolve().parents[2] / "shared/cases/legal/logs"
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
        pairs = zip(*(simulated(folder, n).read_bytes().splitlines() for n in (2, 3)), strict=True)
        _write_variants(chain.from_iterable(pairs), games, path)
    return path


def short_corpus(folder: Path, games: int) -> Path:
    """A `.jsonl` file of the legal conformance cases: short rounds, a third with only moves."""
    path = folder / f"short-games-{games}.jsonl"
    if not path.exists():
        cases = sorted(_LEGAL_CASES.iterdir())
        lines = (json.dumps(json.loads(case.read_bytes())).encode() for case in cases)
        _write_variants(lines, games, path)
    return path


def _write_variants(lines: Iterable[bytes], games: int, path: Path) -> None:
    """Write the games again and again, each time with their suits renamed and a new id."""
    seeds = list(map(_with_stand_ins, lines))
    tables = cycle(bytes.maketrans(_STAND_INS, bytes(suits)) for suits in permutations(_SUITS))
    variants = (
        re.sub(rb'"id": ?"', rb"\g<0>%d-" % number, seed.translate(table), count=1) + b"\n"
        for number, table in enumerate(tables)
        for seed in seeds
    )
    with path.open("wb") as file:
        file.writelines(islice(variants, games))


def _with_stand_ins(line: bytes) -> bytes:
    table = bytes.maketrans(_SUITS, _STAND_INS)
    return re.sub(rb"(?<=\d)[bygro]\b", lambda suit: suit[0].translate(table), line)
