"""The errors that bad input raises. Their text is written for the person who gave the input."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_kept_notes: ContextVar[list[str]] = ContextVar("kept_notes")


class HaggisError(ValueError):
    """A request that cannot be met, such as an unknown rule set, player or column."""

    def __init__(self, *lines: str) -> None:
        super().__init__("\n".join(lines))
        self.lines = lines


class LogError(HaggisError):
    """A log that cannot be read."""


class Note(UserWarning):
    """Something to know about a result, such as a guess that was made. The work goes on."""

    def __init__(self, *args: object) -> None:
        super().__init__(*args)
        _kept_notes.get([]).append(str(self))


class UnreadableLogWarning(Note):
    """A game could not be read, and the work went on without it."""


@contextmanager
def notes_kept() -> Iterator[list[str]]:
    """Lists the notes that this thread gives meanwhile, whether they are shown or silenced.

    `warnings.catch_warnings` would hold them back, and would mix in those of other threads.
    """
    token = _kept_notes.set(notes := list[str]())
    try:
        yield notes
    finally:
        _kept_notes.reset(token)


@contextmanager
def explained(problem: str, kind: type[HaggisError] = HaggisError) -> Iterator[None]:
    """Turn an error of the system, Polars or Numba into ours: the problem, then its cause.

    A closed pipe is left as it is, since nobody is there to be told.

    >>> with explained("league.jsonl: cannot be read"):
    ...     raise PermissionError(13, "Permission denied")
    Traceback (most recent call last):
    haggis_replay.errors.HaggisError: league.jsonl: cannot be read: permission denied
    """
    try:
        yield
    except BrokenPipeError:
        raise
    except BaseException as error:  # a panic in Polars is no Exception
        if (cause := cause_of(error)) is None:
            raise
        raise kind(f"{problem}: {cause}") from error


def cause_of(error: BaseException) -> str | None:
    """One line for an error of the system, Polars or Numba. None for any other."""
    if isinstance(error, OSError) and error.strerror:
        return error.strerror[0].lower() + error.strerror[1:]
    if isinstance(error, MemoryError):
        return "there is not enough memory"
    library = type(error).__module__.partition(".")[0]  # by name, so that none is loaded for this
    if isinstance(error, OSError) or library in ("polars", "pyo3_runtime", "numba"):
        return str(error).strip().partition("\n")[0] or type(error).__name__
    return None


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
    """Quote a value in a message, however long it is. A table is named by its type.

    >>> import polars
    >>> brief("Ann"), brief(polars.DataFrame())
    ("'Ann'", 'a DataFrame')
    """
    if "\n" in (text := repr(value)):
        return f"a {type(value).__name__}"
    return text if len(text) <= 60 else text[:57] + "..."
