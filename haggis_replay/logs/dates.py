"""Reads dates and times of day, for every format. An ambiguous one is refused, never guessed."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date, datetime
from itertools import product

from haggis_replay.logs.notation import unaccented

ORDERS = ("dmy", "mdy")
"""The orders of day, month and year that a date in numbers may have, if its year is last."""

_MONTHS = (
    "january gennaio januar janner janvier enero",
    "february febbraio februar fevrier febrero",
    "march marzo marz maerz mrz mars",
    "april aprile avril abril",
    "may maggio mai mayo",
    "june giugno juni juin junio",
    "july luglio juli juillet julio",
    "august agosto aout",
    "september settembre septembre septiembre",
    "october ottobre oktober octobre octubre",
    "november novembre noviembre",
    "december dicembre dezember decembre diciembre",
)
_YEAR_FIRST = re.compile(
    r"(\d{4})(?:[-/. 年년]\s?(\d\d?)[-/. 月월]\s?(\d\d?)|(\d\d)(\d\d))(?![0-9])"
)
_WEEKDAY, _THEN_TIME = r"(?:[^\W\d]+\.?,? ){0,2}", r"(?:,? (?:\w+ )?\d\d?[:.h]\d\d.*)?"
_NUMBERS = r"(\d\d?) ?([-/. ]) ?(\d\d?) ?\2 ?(\d{4}|\d\d)"
_YEAR_LAST = re.compile(rf"{_WEEKDAY}{_NUMBERS}\.?(?: ?\w\.)?{_THEN_TIME}")
_WORDS = r"(\d\d?)(?:\.|°|o|er)?[-/ ]?(?:de )?([a-z]{3,})\.?[-/ ]?(?:del? )?(\d{4}|\d\d)"
_MONTH_IN_WORDS = re.compile(rf"{_WEEKDAY}{_WORDS}{_THEN_TIME}")
_MONTH_THEN_TIME = re.compile(r"\d{4}(?:[-/.]\d\d? \d| \d\d? \d\d?(?:[:.h]|\s*[ap]\.?m\b))", re.I)
_CLOCK = r"(\d\d?)(?:[:.h](\d\d)(?:[:.](\d\d)(?:[.,]\d+)?)?)?(?:\s*([ap])\.?\s?m\b\.?)?"
_TIME = re.compile(_CLOCK, re.I)
_TIME_IN_DATE = re.compile(rf"(?<=[\sT,])(?=\d\d?(?::\d\d|\s*[ap]\.?m\b)){_CLOCK}", re.I)
# dateutil's defaults. They differ in every part, and by over a week, so a weekday alone is no date.
_DEFAULTS = (datetime(2001, 1, 1), datetime(2004, 3, 20))
_LATEST_SHORT_YEAR = 2049


def read_date(typed: object, orders: Sequence[str] = ()) -> date | None:
    """The date in a text. None if it is ambiguous, partial or not a date.

    `orders` are those that a date in numbers may have: see `possible_orders`. A date that can be
    read only one way is read that way, whatever they are.

    >>> read_date("14/03/2026"), read_date("03/04/2026"), read_date("March 2026")
    (datetime.date(2026, 3, 14), None, None)
    >>> read_date("03/04/26", ["dmy"]), read_date("03/04/26", ["dmy", "mdy"])
    (datetime.date(2026, 4, 3), None)
    >>> read_date("14-Mar-26") == read_date("sabato 14 marzo 2026") == read_date("14. März 2026")
    True
    """
    text = str(typed).strip()
    if len(text) > 100 or _MONTH_THEN_TIME.match(text):
        return None
    try:
        if found := _YEAR_FIRST.match(text):
            return date(int(found[1]), int(found[2] or found[4]), int(found[3] or found[5]))
        by_order = _dates_by_order(text)
        readings = {by_order[order] for order in orders if order in by_order}
        # With no order known, a short year could also be the first number.
        readings = readings or {day for day in by_order.values() if str(day.year) in text}
        if not readings and isinstance(typed, str):
            readings = _with_month_in_words(text) or _readings(text)
    except (ValueError, ArithmeticError):
        return None
    if len(readings) != 1:
        return None
    day = readings.pop()
    # Haggis is of this century, so a two-digit year must be too, and not far ahead.
    return day if str(day.year) in text or 2000 <= day.year <= _LATEST_SHORT_YEAR else None


def why_no_date(typed: object) -> str:
    """What is wrong with a date that `read_date` refused, and what to do about it."""
    if _dates_by_order(str(typed).strip()):
        return (
            "can be read in more than one way, so it stays unknown: "
            "write YYYY-MM-DD, or give --dates dmy or --dates mdy (in Python, dates=)"
        )
    return "is not one whole, unambiguous date, so it stays unknown: write YYYY-MM-DD"


def date_in_title(title: str) -> str | None:
    """The words of a title that are a whole date, even an ambiguous one.

    >>> date_in_title("Night 3 (08.01.2026)"), date_in_title("March 2026")
    ('08.01.2026', None)
    """
    words = re.sub(r"[()_]", " ", title[:100]).split()
    spans = ((a, a + size) for size in range(1, 6) for a in range(len(words) - size + 1))
    texts = (" ".join(words[a:b]) for a, b in spans)
    return next(filter(_is_whole_date, texts), None)


def _is_whole_date(text: str) -> bool:
    """Whether some words of a title are a date. In `Week 2 15 January`, the 2 is no year."""
    has_year = re.search(r"\d{4}", text) or _MONTH_IN_WORDS.fullmatch(unaccented(text).lower())
    return bool(_dates_by_order(text) or (has_year and read_date(text)))


def possible_orders(dates: Iterable[str]) -> list[str]:
    """The orders of day and month that fit all the dates of one source. Empty if they conflict.

    >>> possible_orders(["12/11/2024", "13/11/2024"]), possible_orders(["12/11/2024", "soon"])
    (['dmy'], ['dmy', 'mdy'])
    >>> possible_orders(["26/01/08", "26/01/15"])  # the year may be first
    []
    """
    found = [each for each in map(_YEAR_LAST.fullmatch, dates) if each]
    if len({each[1] for each in found}) < len({each[4] for each in found if len(each[4]) == 2}):
        return []
    readings = list(filter(None, (_dates_by_order(each[0]) for each in found)))
    return [order for order in ORDERS if all(order in each for each in readings)]


def _dates_by_order(text: str) -> dict[str, date]:
    """The valid readings of a date such as `9/11/2024`. Empty for a text of any other form."""
    dates = {}
    if found := _YEAR_LAST.fullmatch(text):
        first, second, year = int(found[1]), int(found[3]), _year(found[4])
        with suppress(ValueError):
            dates["dmy"] = date(year, second, first)
        with suppress(ValueError):
            dates["mdy"] = date(year, first, second)
    return dates


def _with_month_in_words(text: str) -> set[date]:
    """The readings of a day, a month's name or the start of it, and a year."""
    if not (found := _MONTH_IN_WORDS.fullmatch(unaccented(text).lower())):
        return set()
    months = (n for n, names in enumerate(_MONTHS, 1) if f" {found[2]}" in f" {names}")
    return {date(_year(found[3]), month, int(found[1])) for month in months}


def _year(digits: str) -> int:
    return int(digits) + (2000 if len(digits) == 2 else 0)


def _readings(text: str) -> set[date]:
    """Every date that dateutil can make of a text, whatever the order of its parts."""
    from dateutil.parser import parse

    # A missing part comes from the default, so two defaults give two different readings.
    return {
        parse(text, default=default, dayfirst=day, yearfirst=year, ignoretz=True).date()
        for default, day, year in product(_DEFAULTS, (False, True), (False, True))
    }


def read_time(typed: object) -> str | None:
    """A time of day on the 24-hour clock, with its seconds if it has them; else None.

    >>> read_time("7:30 pm"), read_time("19.30"), read_time("19:30:05"), read_time("19")
    ('19:30', '19:30', '19:30:05', None)
    """
    return _clock(_TIME.fullmatch(typed.strip())) if isinstance(typed, str) else None


def time_in_date(typed: object) -> str | None:
    """The time of day that follows a date, or None.

    >>> time_in_date("2026-03-14T19:30:05+01:00"), time_in_date("14.03.2026")
    ('19:30:05', None)
    """
    return _clock(_TIME_IN_DATE.search(str(typed)))


def _clock(found: re.Match[str] | None) -> str | None:
    if not found or not (found[2] or found[4]):
        return None
    hour, minute, second = (int(part or 0) for part in found.group(1, 2, 3))
    if hour > (12 if found[4] else 23) or minute > 59 or second > 59:
        return None
    if found[4]:
        hour = hour % 12 + (12 if found[4] in "pP" else 0)
    return f"{hour:02}:{minute:02}:{second:02}" if found[3] else f"{hour:02}:{minute:02}"
