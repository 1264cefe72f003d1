from random import Random

import pytest

import haggis_replay as hr
from haggis_replay.engine.expert.options import PlayerView
from haggis_replay.play.board import run_of
from tests.play.rounds import stripped

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("has_suits", [True, False])
def test_a_view_is_the_same_whichever_position_was_asked_for_before(has_suits):
    game = next(hr.simulate(players=3, rules="rulebook", target=1, seed=2))
    run = run_of(hr.Board.from_game(game if has_suits else stripped(game, Random(0))))
    assert run.lacks_suits != has_suits

    def seen(player_view, made):
        return [(view.now.tobytes(), view.tables) for view in player_view.views(made, 0)]

    reused = PlayerView(run, 0)
    for made in (0, 5, 6, 6, 20, 3, run.made):
        assert seen(reused, made) == seen(PlayerView(run, 0), made)
