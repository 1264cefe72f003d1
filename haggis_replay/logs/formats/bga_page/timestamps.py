"""The date and time in a move's heading, which follow the locale of the user's browser."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from haggis_replay.logs.dates import ORDERS, possible_orders, read_date, read_time

_HALVES = {"am": "午前 上午 오전 π.μ. ص", "pm": "午後 下午 오후 μ.μ. م"}
_HALF = "|".join(map(re.escape, " ".join(_HALVES.values()).split()))
# A date may have dots too, so a time is looked for at the end first, and starts after a space.
_TIME = (
    rf"(?P<before>{_HALF})? ?(?<![\d./-])(?P<hour>\d\d?)(?:[:.]| ?h ?)(?P<minute>\d\d)"
    rf"(?:(?:[:.]| min )(?P<second>\d\d))?(?: ?(?P<after>[AaPp]\.? ?[Mm]\.?|{_HALF})| s| ч\.| Uhr)?"
)
_DATE_FIRST = re.compile(
    rf"(?:(?P<date>\D{{0,30}}\d.{{0,50}}?)(?:[,،]? (?:at |à |um |klo |kl\. )?|T))??{_TIME}"
)
_TIME_FIRST = re.compile(rf"{_TIME},? (?P<date>\d\d?/\d\d?/\d{{4}})")
_YEARS = range(2010, 2101)
"""A year outside these is of another calendar, such as the Buddhist one."""
_LONGEST_TIME = len("12:00:00 AM")


class Start(NamedTuple):
    """When a game began."""

    date: str | None
    """As YYYY-MM-DD or, if it cannot be read, as it was written."""
    time: str | None
    is_guess: bool = False
    """Whether the day was taken to come first only because of the locale's habits."""
    is_other_calendar: bool = False


def is_timestamp(text: str) -> bool:
    return bool(_match(text))


def start_of(timestamps: Sequence[str], given_orders: Sequence[str]) -> Start:
    """The date and time of the first of a log's timestamps. The others may settle its date."""
    if not timestamps or not (first := _match(timestamps[0])):
        return Start(next(iter(timestamps), None) or None, None)
    half = first["before"] or first["after"] or ""
    half = next((key for key, words in _HALVES.items() if half in words.split()), half)
    clock = ":".join(filter(None, first.group("hour", "minute", "second")))
    written, time = first["date"], read_time(f"{clock} {half}")
    if not written:
        return Start(None, time)
    dated = (_match(text) for text in timestamps if len(text) > _LONGEST_TIME)
    dates = [each["date"] for each in dated if each and each["date"]]
    orders = given_orders or possible_orders(dates)
    day, is_guess = read_date(written, orders), False
    if not day and len(orders) == len(ORDERS):
        if not half or re.search(r"\d\. ?\d", written):
            day, is_guess = read_date(written, ["dmy"]), True
        # Only the US locale writes numbers with no leading zero, and AM or PM in capitals.
        elif half in ("AM", "PM") and not re.search(r"\b0\d ?[-/]|[^ -~]", " ".join(dates)):
            day = read_date(written, ["mdy"])
    if day and day.year not in _YEARS:
        return Start(written, time, is_other_calendar=True)
    return Start(day.isoformat(), time, is_guess) if day else Start(written, time)


def _match(text: str) -> re.Match[str] | None:
    if not text.isascii():  # some locales add invisible marks of writing direction
        text = "".join(c for c in text if unicodedata.category(c) != "Cf")
    return _DATE_FIRST.fullmatch(text) or _TIME_FIRST.fullmatch(text)
