"""What the tests of the reports share."""

import io
import re

from rich.console import Console

import haggis_replay as hr
from haggis_replay.views.reports import report_of
from haggis_replay.views.terminal.report import print_report
from tests.helpers import (
    EAST_WALKOVER,
    EXAMPLE,
    WALKOVER,
    game,
)

LONG = "Maximiliana Featherstonehaugh-Cholmondeley II"
COMEBACK = game(EXAMPLE, EAST_WALKOVER, target=100)


def printed(report, width):
    out = Console(file=io.StringIO(), width=width)
    print_report(out, report)
    return out.file.getvalue()


def said(logs, **options):
    """With one space between cells."""
    report = report_of(hr.load(logs, **options), for_page=False)
    return re.sub(" +", " ", printed(report, 1000)).replace(" \n", "\n")


def won_by(winner, number, *, bet="", **fields):
    moves = {"N": WALKOVER, "E": EAST_WALKOVER}[winner]
    return game(" / ".join(filter(None, [bet, moves])), target=50, id=f"{winner}{number}", **fields)
