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
      haggis compare bold-late cautious-early sample_logs/league
    """
    from haggis_replay.views.terminal.answers import comparison_verdict
    from haggis_replay.views.terminal.console import console, say

    tables = load_tables(paths, (), batch)
    frame = hr.compare(tables, a, b, by=",".join(by or ()) or None)
    if output_format == Format.table:
        say(console(), comparison_verdict(frame, a, b), "bold")
        frame = frame.drop("better", "ahead", "behind", "rounds")
    present(tables, frame, output_format, plot, "compare", f"{a} against {b}")
