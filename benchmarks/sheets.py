"""Score sheets of up to 100,000 rows, as text and as a workbook."""

import csv
import random
from collections.abc import Iterator
from pathlib import Path

from benchmarks.corpus import HAGGIS
from benchmarks.timing import row, run

_ROUNDS_A_GAME, _PLAYERS = 8, 6


def sheets(folder: Path, most: int = 100_000) -> None:
    """Each figure is what a size adds to a sheet of one game, so start-up is left out."""
    for suffix, save in ((".csv", _save_text), (".xlsx", _save_workbook)):
        measured = []
        for size in (_ROUNDS_A_GAME, most // 4, most):
            save(path := folder / f"sheet-{size}{suffix}", _rows(size))
            measured.append(run([*HAGGIS, "audit", path, "--json", "--jobs", 1]))
        base, small, large = measured
        what = f"`audit --json` of {most:,} rows, `{suffix}`"
        growth = (large.seconds - base.seconds) / (small.seconds - base.seconds)
        result = f"{growth:.1f}× the time of {most // 4:,} ({large.seconds:.1f} s)"
        row(what, result, "at most 5×", growth <= 5)
        added = [each.megabytes - base.megabytes for each in (small, large)]
        result = f"{added[1]:.0f} MB more than one game, against {added[0]:.0f} MB"
        row("Its memory", result, "at most 5×", added[1] <= 5 * max(added[0], 1))


def _rows(size: int) -> Iterator[list[object]]:
    """Possible scores, drawn at random."""
    rng = random.Random(size)
    yield ["Game", "Rules", "Target", "Round", *(f"Bot {n}" for n in range(_PLAYERS))]
    for game in range(size // _ROUNDS_A_GAME):
        pair = rng.sample(range(_PLAYERS), 2)
        for number in range(1, _ROUNDS_A_GAME + 1):
            rng.shuffle(pair)
            cards = rng.randrange(37)
            scores = {pair[0]: 5 * rng.randint(1, 17) + cards, pair[1]: 36 - cards}
            terms = [game, "rulebook", "none"] if number == 1 else [None] * 3
            yield [*terms, number, *map(scores.get, range(_PLAYERS))]


def _save_text(path: Path, rows: Iterator[list[object]]) -> None:
    with path.open("w", newline="") as file:
        csv.writer(file).writerows(rows)


def _save_workbook(path: Path, rows: Iterator[list[object]]) -> None:
    from openpyxl import Workbook

    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    for cells in rows:
        sheet.append(cells)
    book.save(path)
