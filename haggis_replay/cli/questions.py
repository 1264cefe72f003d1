"""What the commands that ask questions of tables share."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import haggis_replay as hr
from haggis_replay.cli.options import Batch, Format
from haggis_replay.cli.output import note

if TYPE_CHECKING:
    import polars as pl


def load_tables(paths: list[str], needs: Iterable[str], batch: Batch) -> "hr.Tables":
    from haggis_replay.analysis.tables.overview import omissions

    tables = hr.load(paths, preload=needs, **batch)
    for omission in omissions(tables):
        note(omission)
    return tables


def present(
    tables: "hr.Tables",
    frame: "pl.DataFrame",
    output_format: Format,
    plot: str | None,
    question: str,
    title: str,
) -> None:
    from haggis_replay.analysis.tables.overview import gaps, pooling
    from haggis_replay.views.terminal.answers import print_answer
    from haggis_replay.views.terminal.console import console

    for caveat in (*pooling(tables, frame.columns), *gaps(tables, frame.columns)):
        note(caveat)
    if plot:
        from haggis_replay.views.charts.canvas import save
        from haggis_replay.views.charts.catalogue import draw

        save(draw(question, frame, title=title), plot)
        note(f"Wrote {plot}")
    print_answer(console(), frame, output_format)
