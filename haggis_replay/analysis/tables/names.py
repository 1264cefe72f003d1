"""One player under several names: merged where that is certain, and noted where it is not."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import combinations, islice

import polars as pl

from haggis_replay.logs.notation import name_key
from haggis_replay.replays.links import command_line

_MOST_NOTES = 10
_SHORTEST_NAME, _LONGEST_NAME = 3, 60
"""Of those compared. Initials are all one edit apart."""


def merged_names(results: pl.DataFrame, rename: Callable[[str], str] = str) -> dict[str, str]:
    """The names that change: by an alias, and then to the commonest spelling."""
    games = _games_played(results)
    spellings = defaultdict[str, Counter[str]](Counter)
    for name, played in games.items():
        # An alias's own spelling stands only where no game has another.
        spellings[name_key(rename(name))][rename(name)] += played if rename(name) == name else 0
    merged = {name: spellings[name_key(rename(name))].most_common(1)[0][0] for name in games}
    return {old: new for old, new in merged.items() if old != new}


def namesake_notes(
    results: pl.DataFrame, rename: Callable[[str], str], accounts: Mapping[str, str]
) -> Iterator[str]:
    """Names that are still apart after the aliases, and may be one player."""
    merged = merged_names(results, rename)
    results = results.select("game", pl.col("player").replace(merged))
    games = _games_played(results)
    account_of = {merged.get(name, name): account for name, account in accounts.items()}

    def never_met(a: str, b: str) -> bool:
        return not results.filter(pl.col("player").is_in([a, b]))["game"].is_duplicated().any()

    latest = {account: name for name, account in account_of.items() if name in games}
    for old, account in account_of.items():
        if old in games and (new := latest[account]) != old and never_met(old, new):
            yield f"{old} and {new} are one account of the site. {_how_to_merge(old, new)}"

    alike = (
        pair
        for pair in one_edit_apart(games)
        if not account_of.keys() >= set(pair) and never_met(*pair)
    )
    for pair in islice(alike, _MOST_NOTES):
        new, old = sorted(pair, key=lambda name: -games[name])
        yield f"{old} and {new} never met, and may be one player. {_how_to_merge(old, new)}"
    if next(alike, None):
        yield "More names than these are one letter apart."


def one_edit_apart(names: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Pairs that differ by a character added, changed, or swapped with the next.

    Numbered names, such as Player 1 and Player 2, are meant to differ.

    >>> list(one_edit_apart(["Anna", "Ana", "Tove", "Tvoe", "Bot 1", "Bot 2", "Bot 12"]))
    [('Anna', 'Ana'), ('Tove', 'Tvoe')]
    """
    keys = {name: name_key(name) for name in names}
    # Any such pair is equal once each has lost a character at most, so few pairs are compared.
    by_stem = defaultdict[str, list[str]](list)
    for name, key in keys.items():
        if _SHORTEST_NAME <= len(key) <= _LONGEST_NAME:
            for stem in dict.fromkeys(key[:i] + key[i + 1 :] for i in range(len(key) + 1)):
                by_stem[stem].append(name)
    seen = set()
    for group in by_stem.values():
        for a, b in combinations(group, 2):
            if (a, b) not in seen and _is_slip(keys[a], keys[b]):
                seen.add((a, b))
                yield a, b


def _games_played(results: pl.DataFrame) -> dict[str, int]:
    return dict(results.group_by("player", maintain_order=True).len().iter_rows())


def _is_slip(a: str, b: str) -> bool:
    if all(any(map(str.isdigit, key)) for key in (a, b)) and _digits(a) != _digits(b):
        return False
    start = next((i for i, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), len(a))
    a, b = a[start:], b[start:]
    swapped = a[:2] == b[1::-1] and a[2:] == b[2:]
    return len(a) != len(b) or a[1:] == b[1:] or swapped


def _digits(key: str) -> list[str]:
    return list(filter(str.isdigit, key))


def _how_to_merge(old: str, new: str) -> str:
    flag = command_line(["--alias", f"{old}={new}"])
    return f"To merge them: {flag} (in Python, aliases={ {old: new} })"
