"""The blocks that a report is made of."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypeAlias

from haggis_replay.views.cells import Cells

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from haggis_replay.replays.timeline import Replay


@dataclass(frozen=True)
class Paragraph:
    text: str
    tone: Literal["plain", "soft", "error"] = "plain"
    link: str = ""
    """The `anchor` of a section that the text refers to."""


@dataclass(frozen=True)
class Table:
    cells: Cells


@dataclass(frozen=True)
class Plot:
    about: str
    draw: Callable[["Axes"], "Figure"]
    fallback: Cells | None = None
    """The table to show instead in a terminal."""


@dataclass(frozen=True)
class Definitions:
    """A list of terms, each with its meaning or value."""

    meanings: Mapping[str, str]


@dataclass(frozen=True)
class Rounds:
    """A row for each player in each round, with the round's number on the first of them."""

    cells: Cells
    first_source: int | None
    """The column at which the sources of points begin."""
    replay: "Replay | None" = None


@dataclass(frozen=True)
class Finding:
    """A finding of the audit, or one warning that was given in several places."""

    places: Sequence[str]
    severity: str
    code: str
    lines: Sequence[str]


@dataclass(frozen=True)
class Command:
    """A command line for the reader to copy."""

    purpose: str
    line: str


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence["Block"]
    is_folded: bool = False
    anchor: str = ""


@dataclass(frozen=True)
class Columns:
    """Sections that stand side by side where there is room."""

    sections: Sequence[Section]


Block: TypeAlias = (
    Paragraph | Table | Plot | Definitions | Rounds | Finding | Command | Section | Columns
)


@dataclass(frozen=True)
class Report:
    title: str
    blocks: Sequence[Block]
