"""A file for each topic of `haggis stats`: a function from tables to a frame, and its `TOPIC`.

The file's name is the topic's. The command, `hr.plot` and the report all find it here.
Importing this package loads no Polars, so that help stays quick.
"""

from dataclasses import KW_ONLY, dataclass
from pkgutil import iter_modules
from typing import TYPE_CHECKING, Literal, Protocol, TypeAlias

if TYPE_CHECKING:
    import polars as pl

    from haggis_replay.analysis.groups import By
    from haggis_replay.analysis.tables.tables import Tables

Section: TypeAlias = Literal["players", "bets", "bombs", "points"]


class Question(Protocol):
    __name__: str

    def __call__(self, tables: "Tables", *, by: "By" = None) -> "pl.DataFrame": ...


@dataclass(frozen=True)
class Chart:
    """What a plot shows of an answer."""

    value: str
    """The column to plot. Its interval is in `_low` and `_high`."""
    axis_label: str
    _: KW_ONLY
    count: str
    """The column that says how much data stands behind a value."""
    first: str
    """The answer's first column that is not a key."""
    reference: float | None = None
    """Where to draw a line to compare with."""
    kind: Literal["intervals", "lanes", "lines", "matrix"] = "intervals"
    order: str = ""
    """Words for the order of the rows, where that is not the order of the keys."""


@dataclass(frozen=True)
class Topic:
    question: Question
    _: KW_ONLY
    title: str
    how_to_read: str
    chart: Chart
    section: Section
    place: int = 99
    """Where it comes in its section of the report."""
    needs: tuple[str, ...] = ()
    """The tables that it reads, of those that are made only when asked for."""
    by: tuple[str, ...] = ()
    """Keys that make this topic of a more general question. Any others come before them."""

    @property
    def function(self) -> str:
        return self.question.__name__

    def answer(self, tables: "Tables", by: "By" = None) -> "pl.DataFrame":
        from haggis_replay.analysis.groups import keys_of

        return self.question(tables, by=[*keys_of(by), *self.by])


def topic_modules() -> dict[str, str]:
    """The module of each topic."""
    return {m.name.replace("_", "-"): f"{__name__}.{m.name}" for m in iter_modules(__path__)}
