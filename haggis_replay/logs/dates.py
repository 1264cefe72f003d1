"""Dates, read only where every way of reading them agrees."""

import re
from datetime import date, datetime
from itertools import product

_YEAR_FIRST = re.compile(
    r"(\d{4})(?:[-/. 年년]\s?(\d\d?)[-/. 月월]\s?(\d\d?)|(\d\d)(\d\d))(?![0-9])"
)
_DEFAULTS = (datetime(2001, 1, 1), datetime(2004, 3, 3))


def read_date(typed: object) -> date | None:
    """The date that was meant; None if it is ambiguous, partial or no date.

    >>> read_date("14/03/2026"), read_date("03/04/2026"), read_date("March 2026")
    (datetime.date(2026, 3, 14), None, None)
    """
    text = str(typed).strip()
    if len(text) > 100:
        return None
    try:
        if found := _YEAR_FIRST.match(text):
            return date(int(found[1]), int(found[2] or found[4]), int(found[3] or found[5]))
        readings = _readings(text) if isinstance(typed, str) else set()
    except (ValueError, ArithmeticError):
        return None
    return readings.pop() if len(readings) == 1 else None


def _readings(text: str) -> set[date]:
    from dateutil.parser import parse

    # A missing part comes from the default, so two defaults give two different readings.
    return {
        parse(text, default=default, dayfirst=day, yearfirst=year, ignoretz=True).date()
        for default, day, year in product(_DEFAULTS, (False, True), (False, True))
    }
