"""Audit, statistics and export, on one core and two, up to 100,000 games."""

import subprocess
import sys
from pathlib import Path

from benchmarks.corpus import HAGGIS, corpus, short_corpus, sized, verdict
from benchmarks.timing import best_of, row, run, side_by_side


def one_core(folder: Path) -> None:
    size = sized(10_000)
    long, short = corpus(folder, size), short_corpus(folder, size)
    targets: list[tuple[Path, str, list[object], int]] = [
        (long, "audit", [], 8),
        (short, "audit", [], 8),
        (long, "audit --json", [], 8),
        (long, "stats points", [], 14),
        (long, "export", ["-o", folder / "export"], 50),
    ]
    for games, name, options, limit in targets:
        with games.open("rb") as file:
            moves = sum(line.count(b'"player"') for line in file)
        command = [*HAGGIS, *name.split(), games, *options, "--jobs", 1]
        parsing, seconds = side_by_side(games, command)
        speed = f"{seconds:.1f} s against {parsing:.2f} s; {moves / seconds:,.0f} moves/s"
        row(
            f"`{name}`, one core, {size:,} {'short games' if games == short else 'games'}",
            f"{seconds / parsing:.1f}× ({speed})",
            f"at most {limit}×",
            verdict(seconds <= limit * parsing),
        )


def two_cores(folder: Path) -> None:
    audit = [*HAGGIS, "audit", corpus(folder, size := sized(30_000)), "--json"]
    one, two = run([*audit, "--jobs", 1]), run([*audit, "--jobs", 2], cores=2)
    gain, same = one.seconds / two.seconds, one.output_digest == two.output_digest
    result = f"{gain:.2f}× one core, {'same' if same else 'different'} output"
    met = same and verdict(gain >= 1.6)
    row(f"`audit --json`, two cores, {size:,} games", result, "at least 1.6×", met)


def at_scale(folder: Path) -> None:
    size = sized(100_000)
    few, many, tables = corpus(folder, size // 10), corpus(folder, size), folder / "export"
    for name, limit in [("audit", 200), ("export", 1000)]:
        options = ["-o", tables] if name == "export" else []
        small, large = (run([*HAGGIS, name, games, *options], cores=2) for games in (few, many))
        growth = large.seconds / small.seconds
        result = f"{growth:.1f}× the time of {size // 10:,} ({large.seconds:.0f} s)"
        row(f"`{name}`, two cores, {size:,} games", result, "at most 11×", verdict(growth <= 11))
        memory = f"{large.megabytes:.0f} MB"
        row("Its largest process", memory, f"under {limit:,} MB", verdict(large.megabytes < limit))
    stats = [*HAGGIS, "stats", "points", "--format", "csv"]
    slow, quick = run([*stats, many], cores=2), best_of(2, [*stats, tables], cores=2)
    gain, same = slow.seconds / quick.seconds, slow.output_digest == quick.output_digest
    result = f"{gain:.0f}× faster ({quick.seconds:.1f} s), {'same' if same else 'different'} output"
    row("`stats points` on that export", result, "at least 20×", same and verdict(gain >= 20))


def start_up(folder: Path) -> None:
    commands: dict[str, list[object]] = {
        "imports": [sys.executable, "-c", "import typer, rich, msgspec"],
        "`--help`": [*HAGGIS, "--help"],
        "`audit` of one game": [*HAGGIS, "audit", corpus(folder, 1)],
    }
    trials = [[run(command).seconds for command in commands.values()] for _ in range(sized(25))]
    best = dict(zip(commands, map(min, zip(*trials, strict=True)), strict=True))
    imports = best.pop("imports")
    row("Importing typer, rich and msgspec", f"{imports:.3f} s")
    for name, seconds in best.items():
        traced = [sys.executable, "-X", "importtime", *map(str, commands[name][1:])]
        loaded = subprocess.run(traced, capture_output=True, text=True, check=True).stderr
        heavy = [library for library in ("polars", "matplotlib") if f" {library}\n" in loaded]
        result = (
            f"{seconds / imports:.2f}× ({seconds:.3f} s); loads {' and '.join(heavy) or 'neither'}"
        )
        target = "at most 2×; neither Polars nor matplotlib"
        row(name, result, target, seconds <= 2 * imports and not heavy)
