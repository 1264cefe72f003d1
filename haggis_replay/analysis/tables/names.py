"""Players' names: merges the spellings of one name, and notes names that may be one player."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import combinations, islice

import polars as pl

from haggis_replay.logs.notation import name_key
from haggis_replay.words import command_line

_MOST_NOTES = 10
_SHORTEST_NAME, _LONGEST_NAME = 3, 60
"""The lengths of name that are compared. Initials would all be one edit apart."""


def merged_names(results: pl.DataFrame, rename: Callable[[str], str] = str) -> dict[str, str]:
    """The new name of each player whose name changes, by an alias or to its commonest spelling."""
    games = _games_played(results)
    spellings = defaultdict[str, Counter[str]](Counter)
    for name, played in games.items():
        # An alias's spelling is used only if no game spells that name another way.
        spellings[name_key(rename(name))][rename(name)] += played if rename(name) == name else 0
    merged = {name: spellings[name_key(rename(name))].most_common(1)[0][0] for name in games}
    return {old: new for old, new in merged.items() if old != new}


def similar_name_notes(
    results: pl.DataFrame, rename: Callable[[str], str], accounts: Mapping[str, str]
) -> Iterator[str]:
    """Notes on the names that may be one player, but that no alias merges."""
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
    """The pairs of names that differ by one character added, changed or swapped with the next.

    Numbered names, such as Player 1 and Player 2, are meant to differ.

    >>> list(one_edit_apart(["Anna", "Ana", "Tove", "Tvoe", "Bot 1", "Bot 2", "Bot 12"]))
    [('Anna', 'Ana'), ('Tove', 'Tvoe')]
    """
    keys = {name: name_key(name) for name in names}
    # Such names are equal after deleting at most one character from each. Indexing the deletions
    # avoids comparing every pair of names.
    by_stem = defaultdict[str, list[str]](list)
    for name, key in keys.items():
        if _SHORTEST_NAME <= len(key) <= _LONGEST_NAME:
            for stem in dict.fromkeys(key[:i] + key[i + 1 :] for i in range(len(key) + 1)):
                by_stem[stem].append(name)
    seen = set()
    for group in by_stem.values():
        for a, b in combinations(group, 2):
            if (a, b) not in seen and _is_typo(keys[a], keys[b]):
                seen.add((a, b))
                yield a, b


def _games_played(results: pl.DataFrame) -> dict[str, int]:
    return dict(results.group_by("player", maintain_order=True).len().iter_rows())


def _is_typo(a: str, b: str) -> bool:
    from rapidfuzz.distance import OSA  # takes 20 ms to import, and is seldom needed

    digits_a, digits_b = (list(filter(str.isdigit, name)) for name in (a, b))
    is_numbered = digits_a and digits_b and digits_a != digits_b
    return not is_numbered and OSA.distance(a, b) == 1


def _how_to_merge(old: str, new: str) -> str:
    flag = command_line(["--alias", f"{old}={new}"])
    return f"To merge them: {flag} (in Python, aliases={ {old: new} })"
