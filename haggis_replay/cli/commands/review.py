"""`review`."""

import json
import sys
from typing import Annotated

from typer import Option

from haggis_replay.cli.options import Batch, Paths, batch_command
from haggis_replay.cli.output import note


@batch_command
def review(
    batch: Batch,
    paths: Paths,
    round: Annotated[int | None, Option(metavar="N", min=1, help="Only this round.")] = None,
    cards: Annotated[
        int, Option(metavar="N", min=1, help="Value moves with at most N cards in both hands.")
    ] = 24,
    deals: Annotated[
        int, Option(metavar="N", min=0, help="Deals to sample for each costly move; 0 for none.")
    ] = 30,
    as_json: Annotated[bool, Option("--json", help="One line of JSON for each decision.")] = False,
) -> None:
    """Show what each move cost in two-player games.

    \b
    Example:
      haggis review sample_logs/two_players.json --player North
    """
    import polars as pl

    from haggis_replay.advice.review import SCHEMA, Review
    from haggis_replay.batch.workers import Workers
    from haggis_replay.views.terminal.advice import print_review
    from haggis_replay.views.terminal.console import console

    workers = Workers(batch.pop("jobs"), progress=not (as_json and sys.stdout.isatty()))
    work = Review(paths, round=round, cards=cards, deals=deals, **batch)
    for omission in work.omissions():
        note(omission)
    if as_json:
        for row in work.rows(workers):
            print(json.dumps(row), flush=True)
    else:
        reviewed = pl.DataFrame(list(work.rows(workers)), SCHEMA)
        options = {key: batch.get(key) for key in ("rules", "target", "encoding")}
        print_review(console(), reviewed, work.games, options)
