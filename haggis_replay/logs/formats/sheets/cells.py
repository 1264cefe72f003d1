"""Rows of cells, which are all text, and what the text of one means."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from haggis_replay.errors import HaggisError, brief
from haggis_replay.logs.notation import name, name_key
from haggis_replay.logs.typed import read_figure

UNSAVED = "#UNSAVED"
"""Stands for a formula whose value the workbook does not hold."""
NO_SAVED_VALUE = "the formula has no saved value: open the workbook, and save it again"

_NUMBER = re.compile(r"'?([+-]?\d{1,15}(?:[.,]0{1,2})?|[+-]?\d(?:[.,]\d{1,15})?e[+-]?0?\d)")
_LIKE_A_FIGURE = re.compile(r"[(~+−-]?\d[\d.,+]*\)? ?(?:[*?!]+|pts?\.?|points?)?|=.+")
_FAILED = re.compile(rf"#[^\d].*[!?]|#N/?[AVD]|##+|#ERROR|{UNSAVED}|Err:\d+")
_ROUND = re.compile(r"(?:round|rnd|rd|r|hand|deal)?[ .#_]*(\d{1,6})(?:st|nd|rd|th|[.,]0*|[):])?")
_YES = "x y yes true 1 1st first out ✓ ✔ ✅ ☑ * wahr vrai vero verdadero verdadeiro waar prawda"
_NO = "n no false 0 2 3 2nd 3rd second third ☐ falsch faux falso onwaar fałsz"
_MARKS = dict.fromkeys(f"{_YES} sant sand sann tosi pravda igaz истина ja oui si sí".split(), True)
_MARKS |= dict.fromkeys(
    f"{_NO} falskt falsk usann epätosi nepravda hamis ложь nein non".split(), False
)
_DASHES = frozenset(["-", "–", "—", "−", "--", "/", "n/a"])


class Row(NamedTuple):
    number: int
    line: int | None
    """In a text file. It is past `number` once a cell has held a line break."""
    cells: dict[int, str]
    """Those that are not empty, by column from 0."""


class Worksheet(NamedTuple):
    name: str | None
    rows: Iterable[Row]
    problem: str | None = None


def cell_name(row: int, column: int) -> str:
    """
    >>> cell_name(7, 2), cell_name(1, 26)
    ('C7', 'AA1')
    """
    letters = ""
    while column >= 0:
        column, letter = divmod(column, 26)
        column, letters = column - 1, chr(ord("A") + letter) + letters
    return f"{letters}{row}"


def word(text: str) -> str:
    """A heading or a label, without the ways in which people dress one."""
    return " ".join(name_key(text).replace("_", " ").replace("-", " ").strip("*:.# ").split())


@lru_cache(maxsize=1 << 12)
def number(text: str) -> int | None:
    """A whole number as any locale writes it. `1,000` and `1.000` are none, being ambiguous.

    >>> number("71,00"), number("−8"), number("7.1E+01"), number("1.000")
    (71, -8, 71, None)
    """
    plain = name_key(text).replace("−", "-")
    found = _NUMBER.fullmatch(plain)
    value = float(found[1].replace(",", ".")) if found else None
    return int(value) if value is not None and value.is_integer() else None


def is_like_a_figure(text: str) -> bool:
    """Whether a number was meant, even if it is not a whole one or its formula failed."""
    return (
        number(text) is not None or bool(_LIKE_A_FIGURE.fullmatch(text.lower())) or has_failed(text)
    )


def has_failed(text: str) -> bool:
    """Whether this is what a spreadsheet shows for a formula with no value."""
    return bool(_FAILED.fullmatch(text))


def label(text: str) -> str:
    """
    >>> label("7.0"), label("007"), label("final")
    ('7', '007', 'final')
    """
    typed_so = number(text) is None or (text.isascii() and text.isdigit())
    return name(text) if typed_so else str(number(text))


def is_dash(text: str) -> bool:
    return text.lower() in _DASHES


def says_nothing(text: str) -> bool:
    return text == UNSAVED or is_dash(text)


def figure(text: str) -> int:
    if (value := number(text)) is not None:
        return read_figure(value)
    if text == UNSAVED:
        raise HaggisError(NO_SAVED_VALUE)
    advice = ": write 0, or leave the cell empty if it is not known" if is_dash(text) else ""
    raise HaggisError(f"{brief(text)} is not a whole number{advice}")


@lru_cache(maxsize=1 << 12)
def round_number(text: str) -> int | None:
    """
    >>> round_number("3"), round_number("Round 3"), round_number("3rd"), round_number("total")
    (3, 3, 3, None)
    """
    found = _ROUND.fullmatch(name_key(text))
    return int(found[1]) if found else number(text)


def mark(text: str) -> bool | None:
    """A tick or its absence, with the words that spreadsheets save for true and false."""
    key = name_key(text).replace("\ufe0f", "")
    return False if is_dash(key) else _MARKS.get(key if number(key) is None else str(number(key)))
