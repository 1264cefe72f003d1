"""What a user can say about files that their content does not."""

from typing import NamedTuple


class ReadOptions(NamedTuple):
    encoding: str | None = None
    """Of text that is not Unicode. Without it, Windows-1252 is guessed."""
    running_totals: bool = False
    """Whether a score sheet's figures are totals so far, and not each round's scores."""


DEFAULTS = ReadOptions()
