"""`report`."""

from typing import Annotated

from typer import Exit, Option

import haggis_replay as hr
from haggis_replay.cli.options import Batch, Paths, batch_command
from haggis_replay.cli.output import note, save_page
from haggis_replay.cli.questions import load_tables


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
    from haggis_replay.logs.outputs import check_page_output
    from haggis_replay.views.terminal.console import console
    from haggis_replay.views.terminal.report import print_report

    if output:
        check_page_output(output, paths)
    tables = load_tables(paths, ["moves", "tricks", *["hands"] * bool(output)], batch)
    if output:
        save_page(hr.report_html(tables), output)
        note(summary_of(tables))
    else:
        print_report(console(), tables)
    raise Exit(summary_of(tables).exit_code())
