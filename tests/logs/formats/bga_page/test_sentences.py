import pytest

import haggis_replay as hr
from tests.logs.formats.bga_page.helpers import PAGE


@pytest.mark.parametrize(
    "line",
    [
        "North discards 7",
        "North swaps 3, 4",
        "A penalty of 10 points",
        "Nroth plays 4",
        "North plays 4-",
        "North plays 4-11",
        "North: 5",
    ],
)
def test_an_unknown_line_with_cards_or_points_is_quoted(saved, line):
    with pytest.raises(hr.LogError, match=f'line 15, the site\'s move 2: the line "{line}"'):
        hr.read(saved(PAGE.replace("Move 3", f"{line}\nMove 3"), "a.txt"))


@pytest.mark.parametrize("line", ["North 2 days", "East 3 min", "North passes", "2", "East 4:05"])
def test_other_lines_are_skipped(saved, line):
    assert hr.read(saved(PAGE.replace("Move 3", f"{line}\nMove 3"))) == hr.read(saved(PAGE))
