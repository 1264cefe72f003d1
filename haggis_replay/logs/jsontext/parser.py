"""JSON as people save it: comments and trailing commas pass, anything doubtful does not."""

import json
import re
from typing import Any, NoReturn

from haggis_replay.errors import brief
from haggis_replay.logs import limits
from haggis_replay.logs.jsontext import scanner
from haggis_replay.logs.origin import Malformed

_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")
_HINTS = {
    "'": "JSON needs double quotes",
    "“": "JSON needs straight quotes",
    "”": "JSON needs straight quotes",
    "\\": "a backslash is written \\\\",
    "": "the text stops there, so the file may be cut short",
}


def parse(data: bytes) -> Any:
    """The value of some UTF-8 text."""
    try:
        value = _loads(data.decode())
    except json.JSONDecodeError:
        value = _loads_with_slack(data)
    if scanner.is_too_deep(data):
        raise Malformed(limits.TOO_DEEP)
    return value


def _loads_with_slack(data: bytes) -> Any:
    try:
        return _loads(scanner.without_slack(data).decode())
    except json.JSONDecodeError as error:
        rest = error.doc[error.pos :].lstrip()
        reason = f"not valid JSON at column {error.colno}: {error.msg.removesuffix(' at').lower()}"
        if rest:
            reason += f", near {brief(rest[:30].splitlines()[0])}"
        if hint := _HINTS.get(rest[:1]):
            reason += f" ({hint})"
        raise Malformed(reason, line=error.lineno) from None


def _loads(text: str) -> Any:
    try:
        value = json.loads(
            text,
            object_pairs_hook=_object,
            parse_int=_integer,
            parse_float=_finite,
            parse_constant=_not_a_number,
        )
        if _SURROGATE_ESCAPE.search(text):
            json.dumps(value, ensure_ascii=False).encode()
    except RecursionError:
        raise Malformed(limits.TOO_DEEP) from None
    except UnicodeEncodeError:
        raise Malformed("a \\u escape stands for half a character") from None
    except _BadNumber as error:
        found = re.search(rf"[:,\[]\s*({re.escape(str(error))})", text)
        line = text.count("\n", 0, found.start(1)) + 1 if found else None
        reason = f"{brief(str(error))} is not a number that a log can hold"
        raise Malformed(reason, line=line) from None
    except _RepeatedKey as error:
        raise Malformed(str(error), line=_line_of_repeat(text)) from None
    return value


class _BadNumber(Exception):
    pass


class _RepeatedKey(Exception):
    pass


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        earlier: dict[str, Any] = {}
        for key, value in pairs:
            if key in earlier:
                both = f"{brief(earlier[key])} and {brief(value)}"
                raise _RepeatedKey(f"{brief(key)} is given twice, as {both}")
            earlier[key] = value
    return fields


def _line_of_repeat(text: str) -> int | None:
    seen = set()
    for path, line in scanner.lines_of_values(text.encode()):
        if path in seen:
            return line + 1
        seen.add(path)
    return None


def _integer(digits: str) -> int:
    return int(digits) if len(digits) <= 100 else _not_a_number(digits)


def _finite(digits: str) -> float:
    return float(digits) if abs(float(digits)) < float("inf") else _not_a_number(digits)


def _not_a_number(text: str) -> NoReturn:
    raise _BadNumber(text)
