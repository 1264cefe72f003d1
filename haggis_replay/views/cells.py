"""An answer as people read it: each interval in the cell of its figure."""

from typing import TYPE_CHECKING, Any, NamedTuple

from haggis_replay.audits.result import Audit
from haggis_replay.views.text import clean

if TYPE_CHECKING:
    import polars as pl

_FRACTIONS = ("rate", "share", "break_even", "excess")


class Cells(NamedTuple):
    headings: list[str]
    is_number: list[bool]
    rows: list[list[str]]


def cells(frame: "pl.DataFrame") -> Cells:
    bounds = {f"{name}_{end}" for name in frame.columns for end in ("low", "high")}
    shown = [name for name in frame.columns if name not in bounds]
    return Cells(
        [clean(name.replace("_", " ")) for name in shown],
        [frame.schema[name].is_numeric() for name in shown],
        [[_cell(row, name) for name in shown] for row in frame.iter_rows(named=True)],
    )


def is_fraction(column: str) -> bool:
    return column.endswith(_FRACTIONS)


def label(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "-" if value is None else clean(value)


def _cell(row: dict[str, Any], name: str) -> str:
    value, low, high = row[name], row.get(f"{name}_low"), row.get(f"{name}_high")
    if not isinstance(value, float):
        return label(value)
    scale, digits, unit = (100, 0, "%") if is_fraction(name) else (1, 1, "")
    if low is not None and high is not None and 0 < (high - low) * scale < 3 / 10**digits:
        digits += 1  # or a narrow interval would round to nothing
    text = f"{value * scale:z.{digits}f}{unit}"
    if low is None or high is None:
        return text
    joint = " to " if low < 0 else "-"
    return f"{text} ({low * scale:z.{digits}f}{joint}{high * scale:z.{digits}f})"


def score_sheet(audit: Audit) -> Cells:
    players = audit.players
    rows = [
        [str(number), *(score_cell((r.scores or {}).get(p), r.written.get(p)) for p in players)]
        for number, r in enumerate(audit.rounds, 1)
    ]
    totals = ["total", *(label((audit.totals or {}).get(player)) for player in players)]
    return Cells(["round", *players], [False] + [True] * len(players), [*rows, totals])


def score_cell(score: int | None, written: int | None) -> str:
    if score is None:
        return "-" if written is None else f"{written} (unverified)"
    return str(score) if written in (None, score) else f"{score} (written {written})"
