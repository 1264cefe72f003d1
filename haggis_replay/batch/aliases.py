"""Names that the user says are one player, given directly or kept in a file."""

import codecs
import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from haggis_replay.errors import HaggisError, brief, explained
from haggis_replay.logs.notation import name, name_key

_LARGEST_FILE = 1 << 20


def resolved(pairs: Mapping[str, str]) -> dict[str, str]:
    """New names by the keys of old ones, with each chain followed to its end.

    >>> resolved({"A.": "Ann", "ann": "Anna"})
    {'a.': 'Anna', 'ann': 'Anna'}
    """
    steps = {name_key(old): name(new) for old, new in pairs.items()}
    ends = {}
    for start, new in steps.items():
        passed = {name_key(new)}
        while steps.get(name_key(new), new) != new:
            key, new = name_key(new), steps[name_key(new)]
            if name_key(new) in passed - {key}:
                raise HaggisError(f"the aliases of {brief(new)} go round in a circle")
            passed.add(name_key(new))
        ends[start] = new
    return ends


def read_aliases(path: str | os.PathLike[str]) -> dict[str, str]:
    """A line is OLD=NEW. Empty lines, and those that start with # and a space, are skipped."""
    pairs: dict[str, str] = {}
    for number, line in _lines(path):
        if not (pair := split_pair(line)):
            raise HaggisError(f"{path}, line {number}: an alias is OLD=NEW, not {brief(line)}")
        old, new = map(name, pair)
        if pairs.setdefault(name_key(old), new) != new:
            raise HaggisError(f"{path}, line {number}: {brief(old)} already has another alias")
    return pairs


def split_pair(text: str) -> tuple[str, str] | None:
    """The two sides of KEY=VALUE. A name may itself start with "="."""
    key, _, value = text[1:].partition("=")
    return (text[0] + key, value) if value.strip() else None


def _lines(path: str | os.PathLike[str]) -> Iterator[tuple[int, str]]:
    with explained(f"{path}: cannot be read"), Path(os.path.expanduser(path)).open("rb") as file:  # noqa: PTH111
        data = file.read(_LARGEST_FILE + 1)
    if len(data) > _LARGEST_FILE:
        raise HaggisError(f"{path}: this is too large to be a file of aliases")
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if is_utf16 else "utf-8-sig")
    except UnicodeError:
        raise HaggisError(f"{path}: a file of aliases must be saved as UTF-8 text") from None
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        is_comment = line.startswith("# ") or (line.startswith("#") and "=" not in line)
        if line and not is_comment:
            yield number, line
