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
        str | None,
        Option(
            "--output", "-o", metavar="FILE", help="Write a page, with plots and a game's replay."
        ),
    ] = None,
) -> None:
    """Report on one game, on one player, or on a league, with the audit.

    Exits as the audit would.

    \b
    Examples:
      haggis report sample_logs/two_players.json -o game.html
      haggis report sample_logs/two_players.json sample_logs/three_players.json --player North
      haggis report sample_logs/league
    """
    from haggis_replay.analysis.tables.overview import summary_of
    from haggis_replay.logs.outputs import Output
    from haggis_replay.views.reports.choice import report_of
    from haggis_replay.views.terminal.console import console, say
    from haggis_replay.views.terminal.report import print_report

    if output is not None:
        page = Output.page(output, paths)
        tables = load_tables(paths, ["moves", "tricks", "hands"], batch)
        save_page(hr.report_html(tables), page)
        note(summary_of(tables))
    else:
        tables, out = hr.load(paths, preload=["moves", "tricks"], **batch), console()
        print_report(out, report_of(tables, in_full=False))
        out.print()
        say(out, "For a page with plots and more, add -o report.html.", "dim")
    raise Exit(summary_of(tables).exit_code())
