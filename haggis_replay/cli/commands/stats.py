"""`stats`."""

from typing import Annotated

from typer import Argument

from haggis_replay.analysis.questions import topic_modules
from haggis_replay.cli.options import Batch, By, Format, OutputFormat, Paths, Plot, batch_command
from haggis_replay.cli.questions import load_tables, present
from haggis_replay.errors import HaggisError, unknown


@batch_command
def stats(
    batch: Batch,
    topic: Annotated[str, Argument(metavar="TOPIC", help=f"One of: {', '.join(topic_modules())}.")],
    paths: Paths,
    by: By = None,
    output_format: OutputFormat = Format.table,
    plot: Plot = None,
) -> None:
    """Answer one question, with 95% intervals.

    \b
    Examples:
      haggis stats bets sample_logs/league --by strength_band
      haggis stats points sample_logs/league --players 2 --plot points.png
    """
    from haggis_replay.analysis.groups import tables_for
    from haggis_replay.analysis.topics import TOPICS
    from haggis_replay.logs.outputs import Output

    if topic not in TOPICS:
        raise HaggisError(unknown("topic", topic, TOPICS))
    question, keys = TOPICS[topic], ",".join(by or ())
    plot_file = Output(plot, paths) if plot else None
    tables = load_tables(paths, [*question.needs, *tables_for(keys)], batch)
    frame = question.answer(tables, keys or None)
    present(tables, frame, output_format, plot_file, question.chart, question.title)
