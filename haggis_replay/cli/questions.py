"""What the commands that ask questions of tables share."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import haggis_replay as hr
from haggis_replay.cli.options import Batch, Format
from haggis_replay.cli.output import note

if TYPE_CHECKING:
    import polars as pl

    from haggis_replay.analysis.questions import Chart
    from haggis_replay.logs.outputs import Output

_FILTER_FLAGS = {"player_count": "--players", "rule_set": "--rule-set"}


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
    plot: "Output | None",
    chart: "Chart",
    title: str,
) -> None:
    from haggis_replay.analysis.display import for_people
    from haggis_replay.analysis.tables.overview import gaps, pooled
    from haggis_replay.views.terminal.answers import print_answer
    from haggis_replay.views.terminal.console import console

    for column, what in pooled(tables, frame.columns).items():
        note(f"This pools {what}: see {_FILTER_FLAGS[column]}, or --by {column}.")
    for gap in gaps(tables, frame.columns):
        note(gap)
    if frame.is_empty() and tables.games.height and tables.rounds.is_empty():
        note("No round was scored from its moves, and what is written does not answer this.")
    if plot:
        from haggis_replay.views.charts.canvas import save
        from haggis_replay.views.charts.plots import draw

        save(draw(chart, frame, title), plot)
        note(f"Wrote {plot}")
    print_answer(
        console(), for_people(frame) if output_format == Format.table else frame, output_format
    )
