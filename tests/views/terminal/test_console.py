from rich.console import Console

from haggis_replay.views.cells import Cells
from haggis_replay.views.terminal.console import Grid


def printed(cells, width):
    console = Console(width=width)
    with console.capture() as capture:
        console.print(Grid(cells))
    return [line.rstrip() for line in capture.get().splitlines()]


def test_a_wide_table_is_split_and_no_number_is_broken():
    row = ["Ann", "51% (40-62)", "12.5 (9.1-15.9)"]
    lines = printed(Cells(["player", "won", "score"], [False, True, True], [row]), width=25)
    assert [line for line in lines if "Ann" in line] == [
        "Ann     51% (40-62)",
        "Ann     12.5 (9.1-15.9)",
    ]


def test_a_table_without_headings_has_no_header():
    cells = Cells(["", ""], [False, False], [["margin", "points above the mean opponent"]])
    assert printed(cells, width=26) == ["margin  points above the", "        mean opponent"]
