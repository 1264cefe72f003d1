"""Reads dates and times of day, for every format. An ambiguous one is refused, never guessed."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import date, datetime
from itertools import product
from typing import Literal, TypeAlias

DateOrder: TypeAlias = Literal["dmy", "mdy"]

_YEAR_FIRST = re.compile(
    r"(\d{4})(?:[-/. 年년]\s?(\d\d?)[-/. 月월]\s?(\d\d?)|(\d\d)(\d\d))(?![0-9])"
)
_YEAR_LAST = re.compile(r"(\d\d?) ?([-/.]) ?(\d\d?) ?\2 ?(\d{4}|(?<!-)\d\d)\.?(?: ?\w\.)?")
_MONTH_THEN_TIME = re.compile(r"\d{4}(?:[-/.]\d\d? \d| \d\d? \d\d?(?:[:.h]|\s*[ap]\.?m\b))", re.I)
_CLOCK = r"(\d\d?)(?:[:.h](\d\d)(?:[:.](\d\d)(?:[.,]\d+)?)?)?(?:\s*([ap])\.?\s?m\b\.?)?"
_TIME = re.compile(_CLOCK, re.I)
_TIME_IN_DATE = re.compile(rf"(?<=[\sT,])(?=\d\d?(?::\d\d|\s*[ap]\.?m\b)){_CLOCK}", re.I)
# dateutil's defaults. They differ in every part, and by over a week, so a weekday alone is no date.
_DEFAULTS = (datetime(2001, 1, 1), datetime(2004, 3, 20))
_LATEST_SHORT_YEAR = 2049


def read_date(typed: object, orders: Sequence[DateOrder] = ()) -> date | None:
    """The date in a text. None if it is ambiguous, partial or not a date.

    Give `orders` if a date in numbers is known to have one of them: see `possible_orders`.

    >>> read_date("14/03/2026"), read_date("03/04/2026"), read_date("March 2026")
    (datetime.date(2026, 3, 14), None, None)
    >>> read_date("03/04/26", ["dmy"]), read_date("03/04/26", ["dmy", "mdy"])
    (datetime.date(2026, 4, 3), None)
    """
    text = str(typed).strip()
    if len(text) > 100 or _MONTH_THEN_TIME.match(text):
        return None
    try:
        if found := _YEAR_FIRST.match(text):
            return date(int(found[1]), int(found[2] or found[4]), int(found[3] or found[5]))
        if orders and (by_order := _dates_by_order(text)):
            readings = {by_order[order] for order in orders if order in by_order}
        else:
            readings = _readings(text) if isinstance(typed, str) else set()
    except (ValueError, ArithmeticError):
        return None
    if len(readings) != 1:
        return None
    day = readings.pop()
    # Haggis is of this century, so a two-digit year must be too, and not far ahead.
    return day if str(day.year) in text or 2000 <= day.year <= _LATEST_SHORT_YEAR else None


def possible_orders(dates: Iterable[str]) -> list[DateOrder]:
    """The orders of day and month that fit all the dates of one source. Empty if they conflict.

    >>> possible_orders(["12/11/2024", "13/11/2024"]), possible_orders(["12/11/2024", "soon"])
    (['dmy'], ['dmy', 'mdy'])
    """
    orders: list[DateOrder] = ["dmy", "mdy"]
    for by_order in filter(None, map(_dates_by_order, dates)):
        orders = [order for order in orders if order in by_order]
    return orders


def _dates_by_order(text: str) -> dict[DateOrder, date]:
    """The valid readings of a date such as `9/11/2024`. Empty for a text of any other form."""
    dates: dict[DateOrder, date] = {}
    if found := _YEAR_LAST.fullmatch(text):
        first, second, year = map(int, found.group(1, 3, 4))
        year += 2000 if len(found[4]) == 2 else 0
        with suppress(ValueError):
            dates["dmy"] = date(year, second, first)
        with suppress(ValueError):
            dates["mdy"] = date(year, first, second)
    return dates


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
