"""`export`."""

from typing import Annotated

from typer import Option

import haggis_replay as hr
from haggis_replay.cli.options import Batch, Paths, batch_command
from haggis_replay.cli.output import note


@batch_command
def export(
    batch: Batch,
    paths: Paths,
    output: Annotated[str, Option("--output", "-o", metavar="DIR", help="The folder to write.")],
    file_format: Annotated[
        str, Option("--format", metavar="parquet|csv", help="Only Parquet loads again.")
    ] = "parquet",
    chances: Annotated[
        bool, Option("--chances", help="Add the expert's chance of going out first to hands.")
    ] = False,
) -> None:
    """Write the tidy tables as Parquet or CSV.

    stats, compare, find and report read a Parquet export far faster than the logs.

    \b
    Example:
      haggis export sample_logs/league -o league-tables
    """
    rows = hr.export(paths, output, format=file_format, chances=chances, **batch)
    note(f"Wrote {output}. Rows: {', '.join(f'{table} {n:,}' for table, n in rows.items())}.")
