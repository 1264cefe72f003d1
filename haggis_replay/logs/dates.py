"""Dates and times of day, read only where every way of reading them agrees."""

import re
from datetime import date, datetime
from itertools import product

_YEAR_FIRST = re.compile(
    r"(\d{4})(?:[-/. 年년]\s?(\d\d?)[-/. 月월]\s?(\d\d?)|(\d\d)(\d\d))(?![0-9])"
)
_MONTH_THEN_TIME = re.compile(r"\d{4}(?:[-/.]\d\d? \d| \d\d? \d\d?(?:[:.h]|\s*[ap]\.?m\b))", re.I)
_CLOCK = r"(\d\d?)(?:[:.h](\d\d)(?:[:.](\d\d)(?:[.,]\d+)?)?)?(?:\s*([ap])\.?\s?m\b\.?)?"
_TIME = re.compile(_CLOCK, re.I)
_TIME_IN_DATE = re.compile(rf"(?<=[\sT,])(?=\d\d?(?::\d\d|\s*[ap]\.?m\b)){_CLOCK}", re.I)
# These differ in every part, and lie over a week apart, so that a weekday cannot stand for a day.
_DEFAULTS = (datetime(2001, 1, 1), datetime(2004, 3, 20))
_LATEST_SHORT_YEAR = 2049


def read_date(typed: object) -> date | None:
    """The date that was meant; None if it is ambiguous, partial or no date.

    >>> read_date("14/03/2026"), read_date("03/04/2026"), read_date("March 2026")
    (datetime.date(2026, 3, 14), None, None)
    """
    text = str(typed).strip()
    if len(text) > 100 or _MONTH_THEN_TIME.match(text):
        return None
    try:
        if found := _YEAR_FIRST.match(text):
            return date(int(found[1]), int(found[2] or found[4]), int(found[3] or found[5]))
        readings = _readings(text) if isinstance(typed, str) else set()
    except (ValueError, ArithmeticError):
        return None
    if len(readings) != 1:
        return None
    day = readings.pop()
    # Haggis is of this century, so two digits that would put a game far ahead are no year.
    return day if str(day.year) in text or 2000 <= day.year <= _LATEST_SHORT_YEAR else None


def _readings(text: str) -> set[date]:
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
    """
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
