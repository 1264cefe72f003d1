"""Making users' text safe to print."""

import re

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def clean(text: object) -> str:
    r"""Return `text` with control characters escaped, so that a terminal cannot act on them.

    >>> print(clean("\x1b[31mred\n"))
    \x1b[31mred\n
    """
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], str(text))


def shorten(text: object, length: int) -> str:
    """Return `text` cleaned and cut to `length` in the middle, as names often differ at an end."""
    cleaned, tail = clean(text), (length - 1) // 2
    return (
        cleaned if len(cleaned) <= length else f"{cleaned[: length - 1 - tail]}…{cleaned[-tail:]}"
    )
