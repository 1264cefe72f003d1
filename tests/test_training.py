import numpy as np
import pytest

from training.learner import Learner, Settings
from training.losses import belief_loss


def learner(widths, seed):
    settings = Settings(rows=20, widths=widths, rate=0.01, batch=4, passes=1)
    return Learner(settings, belief_loss, np.random.default_rng(seed))


def outputs(net, rows):
    sums = net[0][rows].sum(axis=0)
    for layer in net[1:]:
        sums = np.maximum(sums, 0) @ layer[:-1] + layer[-1]
    return sums


def test_a_wider_net_starts_with_the_outputs_of_the_one_it_is_given():
    narrow, wide = learner((64, 64, 64), seed=1), learner((192, 128, 64), seed=2)
    narrow.parameters[0] = np.random.default_rng(0).normal(0, 0.2, narrow.parameters.shape[1])
    wide.start_from(narrow.net)
    assert outputs(wide.trained_net(), [1, 5]) == pytest.approx(
        outputs(narrow.net, [1, 5]), abs=1e-4
    )
    assert wide.net[0][:, 64:].any()


def test_the_belief_loss_raises_the_real_hand_and_lowers_the_others():
    scores = np.zeros((4, 8), np.float32)
    assert belief_loss(scores, None, np.arange(1)) == pytest.approx(np.log(4))
    assert scores[:, 0].tolist() == [-0.75, 0.25, 0.25, 0.25]
