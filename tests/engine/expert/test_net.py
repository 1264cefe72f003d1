import numpy as np
import pytest

from haggis_replay.engine.expert.beliefs import BELIEF_ROWS
from haggis_replay.engine.expert.features import CRITIC_ROWS, PLAYER_ROWS
from haggis_replay.engine.expert.net import load_nets, weights_path

pytestmark = pytest.mark.slow


def test_the_weights_are_small_plain_arrays_that_fit_the_features():
    paths = [weights_path(seats) for seats in (2, 3)]
    assert sum(path.stat().st_size for path in paths) <= 3_000_000
    for seats, path in zip((2, 3), paths, strict=True):
        assert f"python -m training --players {seats}" in str(np.load(path)["made_by"])
        assert [len(net[0]) for net in load_nets(seats)] == [PLAYER_ROWS, CRITIC_ROWS, BELIEF_ROWS]
