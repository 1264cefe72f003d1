import pytest

import haggis_replay as hr
from tests.logs.formats.bga_page.helpers import log


@pytest.mark.parametrize(
    ("lines", "declared"),
    [
        (["North plays 7-J-8-8-9-9"], ["7-9"]),
        (["North plays 5-5-J-6-Q-K"], ["5-6"]),
        (["North plays J-7-8"], ["6-8"]),
        (["North plays J-7-Q"], ["6-8"]),
        (["North plays 9-10-J"], ["9-J"]),
        (["North plays 5-5-Q-K as a sequence", "East plays 8-8-J-Q"], ["5-6", "8-9"]),
        (["North plays 5-5-Q-K as a set", "East plays 8-8-J-Q"], ["set", "set"]),
        (["North plays 2-3-4", "East plays 7-J-Q", "North plays J-Q"], [None, "7-9", None]),
        (["North plays 2-2-2", "East plays J-Q-7"], [None, "set"]),
        (["North plays 3-J-Q-K as a sequence", "East plays 5-6-7-8"], ["3-6", None]),
        (["North plays 3-J-Q-K as a sequence"], ["3-4"]),
        (["North plays 3-J-Q"], [None]),
    ],
)
def test_the_order_and_the_trick_show_the_reading(saved, lines, declared):
    game = hr.read(saved(log("East bets 5 points", *lines), "a.txt"))
    assert [move.declared for move in game.rounds[0].moves[1:]] == declared
    assert hr.audit(game).status == "ok"
