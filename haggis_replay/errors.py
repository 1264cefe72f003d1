"""The errors that bad input raises. Their text is written for the person who gave the input."""

from collections.abc import Iterable


class HaggisError(ValueError):
    """A request that cannot be met, such as an unknown rule set, player or column."""

    def __init__(self, *lines: str) -> None:
        super().__init__("\n".join(lines))
        self.lines = lines


class LogError(HaggisError):
    """A log that cannot be read."""


class Note(UserWarning):
    """Something to know about a result, such as a guess that was made. The work goes on."""


class UnreadableLogWarning(Note):
    """A game could not be read, and the work went on without it."""


def unknown(what: str, given: object, choices: Iterable[str]) -> str:
    """Say that `given` is not a known `what`, and name the nearest choices.

    >>> unknown("rule set", "rulbook", ["basic", "rulebook"])
    "unknown rule set 'rulbook': did you mean rulebook?"
    """
    from difflib import get_close_matches

    by_key = {choice.casefold(): choice for choice in choices}
    problem = f"unknown {what} {brief(given)}"
    if near := get_close_matches(str(given)[:80].casefold(), by_key):
        return f"{problem}: did you mean {' or '.join(by_key[key] for key in near)}?"
    if not by_key:
        return f"{problem}: there are none"
    listed = list(by_key.values())
    return f"{problem}: choose from {', '.join(listed[:30])}{', ...' if listed[30:] else ''}"


def brief(value: object) -> str:
    """Quote a value in a message, however long it is."""
    text = repr(value)
    return text if len(text) <= 60 else text[:57] + "..."
