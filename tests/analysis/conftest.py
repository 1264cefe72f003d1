"""What the tests of tables and of exports share."""

import datetime

import pytest

from haggis_replay.logs.names import renamed
from tests.helpers import (
    EXAMPLE,
    THREE,
    WALKOVER,
    game,
)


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
