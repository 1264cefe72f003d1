"""`report`, `stats`, `compare`, `find` and `export`."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

import haggis_replay as hr
from haggis_replay.analysis.topics import TOPICS
from haggis_replay.cli.options import Batch, By, Format, OutputFormat, Paths, Plot, batch_command
from haggis_replay.cli.output import note, save_page, warnings_as_notes
from haggis_replay.errors import HaggisError, unknown

if TYPE_CHECKING:
    import polars as pl


@batch_command
def report(
    batch: Batch,
    paths: Paths,
    output: Annotated[
        str | None, Option("--output", "-o", metavar="FILE", help="Write a page with every plot.")
    ] = None,
) -> None:
    """Audit, then show standings, bets, bombs and points.

    Exits as the audit would.

    \b
    Examples:
      haggis report sample_logs/league
      haggis report sample_logs/league --player bold-late -o report.html
    """
    from haggis_replay.analysis.tables.overview import summary_of
    from haggis_replay.logs.atomic import check_page_output
    from haggis_replay.views.terminal.console import console
    from haggis_replay.views.terminal.report import print_report

    if output:
        check_page_output(output, paths)
    tables = _load(paths, ["moves", "tricks", *["hands"] * bool(output)], batch)
    if output:
        save_page(hr.report_html(tables), output)
        note(summary_of(tables))
    else:
        print_report(console(), tables)
    raise Exit(summary_of(tables).exit_code())


@batch_command
def stats(
    batch: Batch,
    topic: Annotated[str, Argument(metavar="TOPIC", help=f"One of: {', '.join(TOPICS)}.")],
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
    if topic not in TOPICS:
        raise HaggisError(unknown("topic", topic, TOPICS))
    question, keys = TOPICS[topic], ",".join(by or ())
    tables = _load(paths, question.tables_for(keys), batch)
    frame = question.answer(tables, keys or None)
    _present(tables, frame, output_format, plot, question.function, question.title)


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

    tables = _load(paths, (), batch)
    frame = hr.compare(tables, a, b, by=",".join(by or ()) or None)
    if output_format == Format.table:
        say(console(), comparison_verdict(frame, a, b), "bold")
        frame = frame.drop("better", "ahead", "behind", "rounds")
    _present(tables, frame, output_format, plot, "compare", f"{a} against {b}")


@batch_command
def find(
    batch: Batch,
    paths: Paths,
    bomb: Annotated[
        str | None, Option(metavar="TYPE", help="rainbow, JQ, JK, QK, JQK, suited or any.")
    ] = None,
    combination: Annotated[
        str | None,
        Option(
            metavar="KIND",
            help="single, pair, triple, larger_set, set, sequence, wide_sequence, bomb, "
            "or exact cards.",
        ),
    ] = None,
    lost_bet: Annotated[str | None, Option(metavar="SIZE", help="15, 30 or any.")] = None,
    won_bet: Annotated[str | None, Option(metavar="SIZE", help="15, 30 or any.")] = None,
    score_above: Annotated[int | None, Option(metavar="N", help="A round score above N.")] = None,
    output_format: OutputFormat = Format.table,
) -> None:
    """List moments, each with the command that opens it.

    All the conditions must hold for one player in one round.

    \b
    Examples:
      haggis find sample_logs/league --bomb suited --player bold-late
      haggis find sample_logs/league --lost-bet 30
    """
    from haggis_replay.engine.wording import count
    from haggis_replay.views.terminal.answers import print_answer, print_moments
    from haggis_replay.views.terminal.console import console

    moments = hr.find(
        _load(paths, ["moves"], batch),
        bomb=bomb,
        combination=combination,
        lost_bet=lost_bet,
        won_bet=won_bet,
        score_above=score_above,
    )
    if output_format == Format.table:
        print_moments(console(), moments)
    else:
        print_answer(console(), moments, output_format)
    note(f"{count(moments.height, 'moment')} found." if moments.height else "No moment matches.")


@batch_command
def export(
    batch: Batch,
    paths: Paths,
    output: Annotated[str, Option("--output", "-o", metavar="DIR", help="The folder to write.")],
    file_format: Annotated[
        str, Option("--format", metavar="parquet|csv", help="Only Parquet loads again.")
    ] = "parquet",
) -> None:
    """Write the tidy tables as Parquet or CSV.

    stats, compare, find and report read a Parquet export far faster than the logs.

    \b
    Example:
      haggis export sample_logs/league -o league-tables
    """
    with warnings_as_notes():
        rows = hr.export(paths, output, format=file_format, **batch)
    note(f"Wrote {output}: {', '.join(f'{n:,} {table}' for table, n in rows.items())}.")


def _load(paths: list[str], needs: Iterable[str], batch: Batch) -> "hr.Tables":
    from haggis_replay.analysis.tables.overview import omissions

    with warnings_as_notes():
        tables = hr.load(paths, preload=needs, **batch)
    for omission in omissions(tables):
        note(omission)
    return tables


def _present(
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
