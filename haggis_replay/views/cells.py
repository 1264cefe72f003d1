"""Frames as tables of text for readers: headings, labels, and figures with their intervals."""

import re
from collections.abc import Mapping
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from haggis_replay.audits.audit import Audit
from haggis_replay.views.text import clean

if TYPE_CHECKING:
    import polars as pl

UNKNOWN = "-"
_HEADINGS = {
    "a_per_round": "first player's points a round",
    "b_per_round": "second player's points a round",
    "break_even": "rate that breaks even",
    "cards_caught": "cards",
    "caught": "rounds caught",
    "decided": "games with a winner",
    "first_leader": "led first",
    "loss_each": "loss per decision",
    "mean_rank_sum": "mean sum of ranks",
    "mean_total": "mean score",
    "out_first": "went out first",
    "over_bombed": "over-bombed",
    "over_bombed_rate": "share over-bombed",
    "out_first_rate": "share out first",
    "per_bet": "points a bet",
    "p_value": "p-value",
    "per_catch": "cards a catch",
    "per_gift": "points a gift",
    "per_round": "points a round",
    "player_count": "players",
    "receiver": "given to",
    "rounds_bombed": "rounds with a bomb",
    "score_position": "before the round",
    "sigma": "uncertainty",
    "strength_band": "hand",
    "tens_per_hand": "tens a hand",
    "unbet": "with no bet",
    "unforced": "decisions",
    "won_game": "won the game",
    "won_round": "won the round",
    "won_trick": "won the trick",
}
_IDENTIFIER = re.compile("[a-z_]+")
"""Tells a source of points, such as `going_out`, from a source that is a file name."""
_FRACTIONS = ("rate", "share", "break_even", "excess")
_NUMERIC_KEYS = ("bet", "game", "player_count", "round", "seat", "strength")


class Cells(NamedTuple):
    """A table of text, ready for a terminal or a page."""

    headings: list[str]
    is_number: list[bool]
    rows: list[list[str]]
    keys: int = 1
    """How many columns, from the left, identify a row."""


def cells(frame: "pl.DataFrame", headings: Mapping[str, str] | None = None) -> Cells:
    """The frame as text, with each interval beside its figure. `headings` renames columns."""
    bounds = {f"{name}_{end}" for name in frame.columns for end in ("low", "high")}
    shown = [name for name in frame.columns if name not in bounds]
    is_number = {name: frame.schema[name].is_numeric() for name in shown}
    keys = takewhile(lambda name: not is_number[name] or name in _NUMERIC_KEYS, shown)
    return Cells(
        [(headings or {}).get(name) or heading(name) for name in shown],
        list(is_number.values()),
        [list(row) for row in zip(*(figures(frame, name) for name in shown), strict=True)],
        max(1, len(list(keys))),
    )


def is_fraction(column: str) -> bool:
    """Whether the column is shown as a percentage."""
    return column.endswith(_FRACTIONS)


def figures(frame: "pl.DataFrame", name: str) -> list[str]:
    """A column's values as text, all to one precision and with their intervals."""
    if not frame.schema[name].is_float():
        return [label(value, name) for value in frame[name]]
    scale, digits, unit = (100, 0, "%") if is_fraction(name) else (1, 1, "")
    nothing = [None] * frame.height
    lows, highs = (frame.get_column(f"{name}_{end}", default=nothing) for end in ("low", "high"))
    widths = [b - a for a, b in zip(lows, highs, strict=True) if a is not None and b is not None]
    if any(0 < width * scale < 3 / 10**digits for width in widths):
        digits += 1  # otherwise both ends of a narrow interval would round to the same figure

    def cell(value: float | None, low: float | None, high: float | None) -> str:
        if value is None:
            return UNKNOWN
        text = f"{value * scale:z.{digits}f}{unit}"
        if low is None or high is None:
            return text
        separator = " to " if low < 0 else "-"
        return f"{text} ({low * scale:z.{digits}f}{separator}{high * scale:z.{digits}f})"

    return list(map(cell, frame[name], lows, highs))


def score_sheet(audit: Audit) -> Cells:
    """An audited game's scores, with a row for each round and one for the totals."""
    players = audit.players
    rows = [
        [str(number), *(score_cell((r.scores or {}).get(p), r.written.get(p)) for p in players)]
        for number, r in enumerate(audit.rounds, 1)
    ]
    totals = ["total", *(label((audit.totals or {}).get(player)) for player in players)]
    return Cells(["round", *players], [False] + [True] * len(players), [*rows, totals])


def score_cell(score: int | None, written: int | None) -> str:
    """A score as text, with the written score if that differs or is the only one."""
    if score is None:
        return UNKNOWN if written is None else f"{written} (unverified)"
    return str(score) if written in (None, score) else f"{score} (written {written})"


def heading(column: str) -> str:
    """The heading that readers see for a column.

    >>> heading("per_round"), heading("games_won"), heading("written_per_round")
    ('points a round', 'games won', 'written points a round')
    """
    first, _, rest = column.partition("_")
    if column not in _HEADINGS and rest in _HEADINGS:
        return clean(f"{first} {_HEADINGS[rest]}")
    return clean(_HEADINGS.get(column, column.replace("_", " ")))


def label(value: object, column: str = "") -> str:
    """A value as text. Underscores become spaces in our own terms, but not in users' names."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if column in ("source", "combination", "theme") and _IDENTIFIER.fullmatch(str(value)):
        return str(value).replace("_", " ")
    return UNKNOWN if value is None else clean(value)
