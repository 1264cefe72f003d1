"""The errors that bad input raises. Their text is written for the person who gave the input."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_kept_notes: ContextVar[list[str]] = ContextVar("kept_notes")


class HaggisError(ValueError):
    """The error for any request that cannot be met, such as an unknown rule set or player.

    Args:
        lines: The lines of the message.

    Example:
        >>> try:
        ...     hr.read("sample_logs/two_players.json", game=0)
        ... except hr.HaggisError as error:
        ...     print(error)
        games count from 1, so there is no game 0
    """

    def __init__(self, *lines: str) -> None:
        super().__init__("\n".join(lines))
        self.lines = lines


class LogError(HaggisError):
    """The `HaggisError` for a log that cannot be read. It names the place and the cause.

    Args:
        lines: The lines of the message.

    Example:
        >>> try:
        ...     hr.read("absent.json")
        ... except hr.LogError as error:
        ...     print(error)
        absent.json: no such file or folder
    """


class Note(UserWarning):
    """The warning for something to know about a result, such as a guess that was made.

    Args:
        args: The message.

    Example:
        >>> import warnings
        >>> with warnings.catch_warnings(action="ignore", category=hr.Note):
        ...     hr.loads("Round,Zoë,Bo\\n1,71,15".encode("cp1252")).players
        ['Zoë', 'Bo']
    """

    def __init__(self, *args: object) -> None:
        super().__init__(*args)
        _kept_notes.get([]).append(str(self))


class UnreadableLogWarning(Note):
    """The warning that a game could not be read, and was left out."""


@contextmanager
def notes_kept() -> Iterator[list[str]]:
    """Collect the notes that this thread gives in the block, whether shown or silenced.

    `warnings.catch_warnings` would hold them back, and would mix in those of other threads.
    """
    token = _kept_notes.set(notes := list[str]())
    try:
        yield notes
    finally:
        _kept_notes.reset(token)


@contextmanager
def explained(problem: str, kind: type[HaggisError] = HaggisError) -> Iterator[None]:
    """Re-raise an error of the system, Polars or Numba as `kind`, saying "problem: cause".

    A closed pipe is left as it is, since a message could not be printed.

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
    """A message that `given` is not a known `what`, with the nearest choices.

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
    """A value quoted for a message, shortened if it is long. A table is named by its type.

    >>> import polars
    >>> brief("Ann"), brief(polars.DataFrame())
    ("'Ann'", 'a DataFrame')
    """
    if "\n" in (text := repr(value)):
        return f"a {type(value).__name__}"
    return text if len(text) <= 60 else text[:57] + "..."
