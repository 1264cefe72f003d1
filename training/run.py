"""One training run: self-play and learning in turn."""

from pathlib import Path
from time import process_time

import numpy as np

from haggis_replay.bots.expert.features import CRITIC_ROWS, PLAYER_ROWS
from haggis_replay.bots.expert.judge import new_desks
from haggis_replay.logs.outputs import replacing
from training.deals import deal
from training.learner import Learner
from training.lessons import OPTIONS, lesson
from training.selfplay import MOST_STEPS, STEP, play_rounds

ROUNDS_A_TURN = 128
WIDTHS = (256, 128, 64)
_KEPT_LESSONS = 1 << 16


class Run:
    def __init__(self, seats: int, seed: int) -> None:
        self.seats, self.seed = seats, seed
        self.rounds, self.seconds = 0, 0.0
        random = np.random.default_rng([seed, seats])
        self.player = Learner(PLAYER_ROWS, WIDTHS, random, batch=128, passes=1.0)
        self.critic = Learner(CRITIC_ROWS, WIDTHS, random, batch=256, passes=2.5)
        self._desks, self._steps = new_desks(), np.zeros(MOST_STEPS, STEP)
        self._lessons = np.zeros(_KEPT_LESSONS, lesson(OPTIONS)), np.zeros(_KEPT_LESSONS, lesson(1))
        self._written = 0

    def take_turn(self, rate: float) -> None:
        start, before = process_time(), self._written
        random = np.random.default_rng([self.seed, self.seats, self.rounds])
        nets, deals = (self.player.net, self.critic.net), deal(ROUNDS_A_TURN, self.seats, random)
        seed, room = int(random.integers(1 << 32)), (self._desks, self._steps)
        self._written = play_rounds(*nets, deals, seed, *room, *self._lessons, before)
        for learner, lessons in zip((self.player, self.critic), self._lessons, strict=True):
            new = self._written - before
            learner.study(lessons[: self._written], new, self.seats, rate, random)
        self.rounds += ROUNDS_A_TURN
        self.seconds += process_time() - start

    def save(self, path: Path) -> None:
        """The lessons are dropped, so that a run goes on alike whether or not it stops here."""
        self._written = 0
        steps = self.player.steps, self.critic.steps
        counts = np.array([self.seats, self.seed, self.rounds, *steps])
        memories = {"player": self.player.memory, "critic": self.critic.memory}
        with replacing(path) as file:
            np.savez(file, allow_pickle=False, counts=counts, seconds=self.seconds, **memories)

    def resume(self, path: Path) -> None:
        with np.load(path) as saved:
            seats, seed, self.rounds, self.player.steps, self.critic.steps = saved[
                "counts"
            ].tolist()
            if (seats, seed) != (self.seats, self.seed):
                raise SystemExit(f"{path} is a run for {seats} players with seed {seed}")
            self.seconds = float(saved["seconds"])
            self.player.memory[:], self.critic.memory[:] = saved["player"], saved["critic"]
