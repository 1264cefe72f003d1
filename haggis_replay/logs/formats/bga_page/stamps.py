"""When a game began, from its headings, which follow the user's locale."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from datetime import date

from haggis_replay.logs.dates import read_time

_AFTERNOON = {"午前": "am", "上午": "am", "오전": "am", "午後": "pm", "下午": "pm", "오후": "pm"}
STAMP = re.compile(
    r"(?:(?P<date>\D{0,30}\d.{0,50}?)(?:,? (?:at |à |um )?|T))??"
    rf"(?P<half>{'|'.join(_AFTERNOON)})? ?"
    r"(?P<time>\d\d?[:.h]\d\d(?:[:.]\d\d)?(?: ?[AaPp]\.? ?[Mm]\.?)?)"
)
_YEAR_LAST = re.compile(r"(\d\d?) ?([-/.]) ?(\d\d?) ?\2 ?(\d{4}|(?<!-)\d\d)\.?(?: ?\w\.)?")


def beginning(stamps: Sequence[str]) -> tuple[str | None, str | None]:
    """The first heading's date and time. A date that stays in doubt is given as it was written."""
    plain = ["".join(c for c in s if unicodedata.category(c) != "Cf") for s in stamps]
    found = [STAMP.fullmatch(stamp) for stamp in plain]
    if not found or not found[0]:
        return (plain[0] or None) if plain else None, None
    written, half, time = found[0].group("date", "half", "time")
    clock = read_time(f"{time} {_AFTERNOON.get(half, '')}")
    if first := _YEAR_LAST.fullmatch(written or ""):
        dates = [_YEAR_LAST.fullmatch(stamp["date"] or "") for stamp in found if stamp]
        month_first = _is_month_first([(d[1], d[3]) for d in dates if d], time)
        if month_first is not None or first[1] == first[3]:
            month, day = (first[1], first[3]) if month_first else (first[3], first[1])
            year = int(first[4]) + (2000 if len(first[4]) == 2 else 0)
            with suppress(ValueError):
                written = date(year, int(month), int(day)).isoformat()
    return written, clock


def _is_month_first(pairs: Sequence[tuple[str, str]], time: str) -> bool | None:
    """Any date that can be read only one way settles it. Failing that, only the US style does."""
    settled = {int(b) > 12 for a, b in pairs if (int(a) > 12) != (int(b) > 12)}
    if settled:
        return settled.pop() if len(settled) == 1 else None
    unpadded = not any(number.startswith("0") for pair in pairs for number in pair)
    return True if unpadded and time.endswith(("AM", "PM")) else None
