"""`audit`."""

import json
import sys
from typing import Annotated

from typer import Exit, Option

import haggis_replay as hr
from haggis_replay.cli.options import Batch, Paths, batch_command
from haggis_replay.cli.output import note


@batch_command
def audit(
    batch: Batch,
    paths: Paths,
    as_json: Annotated[bool, Option("--json", help="One line of JSON for each game.")] = False,
    show_all: Annotated[bool, Option("--all", help="Print every finding, not 20 a code.")] = False,
    strict: Annotated[
        bool, Option("--strict", help="Fail on warnings, and on any form but the clean one.")
    ] = False,
) -> None:
    """Check every move and every score.

    Exits with 0 if all is well, 1 on an illegal move or a wrong score, and 2 if something could
    not be read.

    \b
    Example:
      haggis audit sample_logs/with_mistakes
    """
    from haggis_replay.audits.batches import Summary
    from haggis_replay.batch.selection import NOTHING_MATCHES

    summary = Summary()
    lines_in_view = as_json and sys.stdout.isatty()
    audits = hr.audit_all(paths, strict=strict, progress=not lines_in_view, **batch)
    if as_json:
        for result in audits:
            summary.add(result)
            sys.stdout.write(_json_line(result))
    else:
        from haggis_replay.views.terminal.audits import print_audits
        from haggis_replay.views.terminal.console import console

        print_audits(console(), audits, summary, show_all)
    if not (summary.statuses or summary.missing):
        note(NOTHING_MATCHES)
    raise Exit(summary.exit_code(strict=strict))


def _json_line(result: "hr.Audit") -> str:
    """Always ASCII, for any console. msgspec is the quicker, but cannot escape."""
    from msgspec.json import encode

    fields = result.to_dict()
    line = encode(fields).decode()
    return f"{line if line.isascii() else json.dumps(fields, separators=(',', ':'))}\n"
