"""`find`."""

from typing import Annotated

from typer import Option

import haggis_replay as hr
from haggis_replay.cli.options import Batch, Format, OutputFormat, Paths, batch_command
from haggis_replay.cli.output import note
from haggis_replay.cli.questions import load_tables


@batch_command
def find(
    batch: Batch,
    paths: Paths,
    bomb: Annotated[
        str | None, Option(metavar="TYPE", help="rainbow, JQ, JK, QK, JQK, suited, 3579 or any.")
    ] = None,
    combination: Annotated[
        str | None,
        Option(
            metavar="KIND",
            help="single, pair, triple, larger_set, set, sequence, wide_sequence, bomb, "
            "exact cards, or bare ranks.",
        ),
    ] = None,
    lost_bet: Annotated[str | None, Option(metavar="SIZE", help="5, 15, 30 or any.")] = None,
    won_bet: Annotated[str | None, Option(metavar="SIZE", help="5, 15, 30 or any.")] = None,
    score_above: Annotated[int | None, Option(metavar="N", help="A round score above N.")] = None,
    output_format: OutputFormat = Format.table,
) -> None:
    """List moments, each with the command that opens it.

    All the conditions must hold for one player in one round.

    \b
    Examples:
      haggis find sample_logs/league --bomb suited --player bomber
      haggis find sample_logs/league --lost-bet 30
    """
    from haggis_replay.views.terminal.answers import print_answer, print_moments
    from haggis_replay.views.terminal.console import console
    from haggis_replay.words import count

    moments = hr.find(
        load_tables(paths, ["moves"], batch),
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
