"""`convert`."""

from typing import Annotated

from typer import Exit, Option

import haggis_replay as hr
from haggis_replay.cli.options import Batch, Force, Output, Paths, batch_command
from haggis_replay.cli.output import note


@batch_command
def convert(
    batch: Batch,
    paths: Paths,
    output: Output,
    anonymise: Annotated[
        bool,
        Option(
            "--anonymise", help="Replace names and ids; drop comments, tags and unknown fields."
        ),
    ] = False,
    fill_scores: Annotated[
        bool, Option("--fill-scores", help="Write the computed scores.")
    ] = False,
    force: Force = False,
) -> None:
    """Rewrite any logs as clean haggis-log/1.

    \b
    Example:
      haggis convert sample_logs/league --anonymise -o shared.jsonl
    """
    from haggis_replay.words import count

    done = hr.convert(
        paths, output, anonymise=anonymise, fill_scores=fill_scores, force=force, **batch
    )
    for change in done.notes:
        note(change)
    for failure in done.unreadable:
        note(f"unreadable, so left out: {failure}")
    where = "standard output" if str(output) == "-" else output
    note(f"Wrote {count(done.games, 'game')} to {where}.")
    raise Exit(2 if done.unreadable else 0)
