"""A training run, which alternates self-play and learning, and can be saved and resumed."""

from functools import partial
from pathlib import Path
from time import process_time

import numpy as np

from haggis_replay.engine.encoding import Records
from haggis_replay.engine.expert.beliefs import BELIEF_ROWS
from haggis_replay.engine.expert.features import CRITIC_ROWS, PLAYER_ROWS
from haggis_replay.engine.expert.net import Nets, read_nets
from haggis_replay.engine.expert.one_ply import new_workspaces
from haggis_replay.logs.outputs import replacing
from training.learner import Learner, Settings
from training.losses import belief_loss, value_loss
from training.selfplay import (
    BELIEF_EVERY,
    HANDS,
    MAX_STEPS,
    OPTIONS,
    STEP,
    deal,
    example_dtype,
    play_rounds,
)

ROUNDS_PER_ITERATION = 128
_PLAYER = Settings(PLAYER_ROWS, (512, 128, 64), rate=7e-4, batch=256, passes=1)
_CRITIC = Settings(CRITIC_ROWS, (512, 128, 64), rate=7e-4, batch=512, passes=2)
_BELIEF = Settings(BELIEF_ROWS, (192, 64, 64), rate=2e-3, batch=128, passes=1)
_BUFFER_SIZE = 1 << 16


def _buffer(outcomes: int) -> Records:
    return np.zeros(_BUFFER_SIZE, example_dtype(outcomes))


class Trainer:
    """The state of a training run: each net's learner, and its recent examples."""

    def __init__(self, seats: int, seed: int) -> None:
        self.seats, self.seed = seats, seed
        self.rounds, self.seconds = 0, 0.0
        random, for_values = np.random.default_rng([seed, seats]), partial(value_loss, seats=seats)
        self.learners = {
            "player": Learner(_PLAYER, for_values, random),
            "critic": Learner(_CRITIC, for_values, random),
            "belief": Learner(_BELIEF, belief_loss, random),
        }
        self._workspaces, self._steps = new_workspaces(), np.zeros(MAX_STEPS, STEP)
        self._examples = _buffer(OPTIONS), _buffer(1), _buffer(HANDS)
        self._decisions = 0

    def start_from(self, weights: Path) -> None:
        """Begin with the nets in a file of weights, where it has them."""
        for name, net in read_nets(weights).items():
            self.learners[name].start_from(net)

    def iterate(self, share_of_rate: float) -> None:
        """Play a batch of rounds, then train each net at this share of its learning rate."""
        start, before = process_time(), self._decisions
        random = np.random.default_rng([self.seed, self.seats, self.rounds])
        nets = self.learners["player"].net, self.learners["critic"].net
        deals = deal(ROUNDS_PER_ITERATION, self.seats, random)
        seed, scratch = int(random.integers(1 << 32)), (self._workspaces, self._steps)
        self._decisions = play_rounds(*nets, deals, seed, *scratch, self._examples, before)
        for learner, examples, every in zip(
            self.learners.values(), self._examples, (1, 1, BELIEF_EVERY), strict=True
        ):
            new = (self._decisions - before) // every
            learner.train(examples[: self._decisions // every], new, share_of_rate, random)
        self.rounds += ROUNDS_PER_ITERATION
        self.seconds += process_time() - start

    def nets(self) -> Nets:
        return Nets(**{name: learner.trained_net() for name, learner in self.learners.items()})

    def save(self, path: Path) -> None:
        """Write a checkpoint. The examples are dropped, so that resuming changes nothing."""
        self._decisions = 0
        steps = (learner.steps for learner in self.learners.values())
        counts = np.array([self.seats, self.seed, self.rounds, *steps])
        parameters = {name: learner.parameters for name, learner in self.learners.items()}
        with replacing(path) as file:
            np.savez(file, allow_pickle=False, counts=counts, seconds=self.seconds, **parameters)

    def resume(self, path: Path) -> None:
        with np.load(path) as saved:
            seats, seed, self.rounds, *steps = saved["counts"].tolist()
            if (seats, seed) != (self.seats, self.seed):
                raise SystemExit(f"{path} is a run for {seats} players with seed {seed}")
            self.seconds = float(saved["seconds"])
            for (name, learner), taken in zip(self.learners.items(), steps, strict=True):
                learner.parameters[:], learner.steps = saved[name], taken
