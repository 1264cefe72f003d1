"""A training run, which alternates self-play and learning, and can be saved and resumed."""

from pathlib import Path
from time import process_time

import numpy as np

from haggis_replay.engine.expert.features import CRITIC_ROWS, PLAYER_ROWS
from haggis_replay.engine.expert.one_ply import new_workspaces
from haggis_replay.logs.outputs import replacing
from training.learner import Learner
from training.selfplay import MAX_STEPS, OPTIONS, STEP, deal, example_dtype, play_rounds

ROUNDS_PER_ITERATION = 128
WIDTHS = (256, 128, 64)
_BUFFER_SIZE = 1 << 16


class Trainer:
    """The state of a training run: both nets, and their recent examples."""

    def __init__(self, seats: int, seed: int) -> None:
        self.seats, self.seed = seats, seed
        self.rounds, self.seconds = 0, 0.0
        random = np.random.default_rng([seed, seats])
        self.player = Learner(PLAYER_ROWS, WIDTHS, random, batch=128, passes=1.0)
        self.critic = Learner(CRITIC_ROWS, WIDTHS, random, batch=256, passes=2.5)
        self._workspaces, self._steps = new_workspaces(), np.zeros(MAX_STEPS, STEP)
        self._examples = [np.zeros(_BUFFER_SIZE, example_dtype(n)) for n in (OPTIONS, 1)]
        self._written = 0

    def iterate(self, rate: float) -> None:
        """Play a batch of rounds, then train both nets at this learning rate."""
        start, before = process_time(), self._written
        random = np.random.default_rng([self.seed, self.seats, self.rounds])
        nets = self.player.net, self.critic.net
        deals = deal(ROUNDS_PER_ITERATION, self.seats, random)
        seed, scratch = int(random.integers(1 << 32)), (self._workspaces, self._steps)
        for_player, for_critic = self._examples
        self._written = play_rounds(*nets, deals, seed, *scratch, for_player, for_critic, before)
        for learner, examples in zip((self.player, self.critic), self._examples, strict=True):
            new = self._written - before
            learner.train(examples[: self._written], new, self.seats, rate, random)
        self.rounds += ROUNDS_PER_ITERATION
        self.seconds += process_time() - start

    def save(self, path: Path) -> None:
        """Write a checkpoint. The examples are dropped, so that resuming changes nothing."""
        self._written = 0
        steps = self.player.steps, self.critic.steps
        counts = np.array([self.seats, self.seed, self.rounds, *steps])
        parameters = {"player": self.player.parameters, "critic": self.critic.parameters}
        with replacing(path) as file:
            np.savez(file, allow_pickle=False, counts=counts, seconds=self.seconds, **parameters)

    def resume(self, path: Path) -> None:
        with np.load(path) as saved:
            counts = saved["counts"].tolist()
            seats, seed, self.rounds, self.player.steps, self.critic.steps = counts
            if (seats, seed) != (self.seats, self.seed):
                raise SystemExit(f"{path} is a run for {seats} players with seed {seed}")
            self.seconds = float(saved["seconds"])
            self.player.parameters[:], self.critic.parameters[:] = saved["player"], saved["critic"]
