"""The options for reading files. Public functions take keywords, and pass this object on."""

from collections.abc import Mapping
from typing import NamedTuple


class ReadOptions(NamedTuple):
    """What a user can say about the files that their content does not show."""

    encoding: str | None = None
    """The encoding of files that are not Unicode. By default Windows-1252 is guessed."""
    running_totals: bool = False
    """True if a score sheet's figures are the totals so far, not each round's scores."""
    dates: str | None = None
    """The order of day and month in dates such as 03/04/2026: "dmy" or "mdy"."""
    columns: Mapping[str, str] | None = None
    """The meaning of each heading of a score sheet that is not known: {"Giro": "round"}."""

    @property
    def date_orders(self) -> list[str]:
        """The order of day and month in a list, or an empty list if none was given."""
        return [self.dates] if self.dates else []


DEFAULTS = ReadOptions()
