"""What the tests of the analysis share."""

import datetime

import pytest

import haggis_replay as hr
from haggis_replay.logs.names import renamed
from tests.helpers import (
    EAST_WALKOVER,
    EXAMPLE,
    GREEN_AND_YELLOW,
    RED_AND_BLUE,
    THREE,
    WALKOVER,
    game,
    round_,
)

HANDS = [RED_AND_BLUE, GREEN_AND_YELLOW]


@pytest.fixture(scope="module")
def small():
    """North wins 77 to 9 in March, then 106 to 10 in April. East wins 91 to 10 in April."""
    march, april = datetime.date(2026, 3, 1), datetime.date(2026, 4, 1)
    return hr.load(
        [
            game(EXAMPLE, target="none", date=march, tags={"table": 1}),
            game(
                round_(f"N bet 15 / {WALKOVER}", hands=HANDS),
                target="none",
                date=april,
                tags={"table": 2},
            ),
            game(EAST_WALKOVER, target="none", date=april),
        ]
    )


def rows(frame, columns):
    return frame.select(columns.split()).rows()


@pytest.fixture
def logs(saved):
    day = datetime.date(2026, 3, 14)
    old_name = renamed(game(EXAMPLE, rules="rulebook"), {"North": "N.", "East": "East"}.get)
    return saved(
        [
            game(WALKOVER, date=day, tags={"table": 2, "winner": "x"}),
            game(THREE, players=3),
            old_name,
        ]
    )
