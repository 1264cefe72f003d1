"""`compare`."""

from typing import Annotated

from typer import Argument

import haggis_replay as hr
from haggis_replay.cli.options import Batch, By, Format, OutputFormat, Paths, Plot, batch_command
from haggis_replay.cli.questions import load_tables, present


@batch_command
def compare(
    batch: Batch,
    a: Annotated[str, Argument(metavar="A", help="A player.")],
    b: Annotated[str, Argument(metavar="B", help="Another player.")],
    paths: Paths,
    by: By = None,
    output_format: OutputFormat = Format.table,
    plot: Plot = None,
) -> None:
    """Say whether one player is really better than another.

    \b
    Example:
      haggis compare gambler bomber sample_logs/league
    """
    from haggis_replay.analysis.comparison import CHART, verdict
    from haggis_replay.logs.outputs import Output
    from haggis_replay.views.terminal.console import console, say

    plot_file = Output(plot, paths) if plot else None
    tables = load_tables(paths, (), batch)
    frame = hr.compare(tables, a, b, by=",".join(by or ()) or None)
    if output_format == Format.table:
        say(console(), verdict(frame, a, b), "bold")
        frame = frame.drop("better", "ahead", "behind", "rounds", "p_value")
    present(tables, frame, output_format, plot_file, CHART, f"{a} against {b}")
