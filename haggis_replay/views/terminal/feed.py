"""Advice that arrives while the terminal viewer is open.

It is worked out in another process, since compiled code can be neither shared nor interrupted.
"""

import multiprocessing
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr, suppress
from multiprocessing.connection import Connection

from haggis_replay.errors import HaggisError
from haggis_replay.replays.timeline import Replay

Stages = Callable[[], Iterator[Replay]]


class Feed:
    def __init__(self, stages: Stages) -> None:
        context = multiprocessing.get_context("spawn")
        self._inbox, outbox = context.Pipe(duplex=False)
        self._process = context.Process(target=_send, args=(stages, outbox), daemon=True)
        with outbox, redirect_stderr(sys.__stderr__):  # Textual's stand-in has no descriptor
            self._process.start()
        self.problem: str | None = None

    @property
    def is_running(self) -> bool:
        return not self._inbox.closed

    def latest(self) -> Replay | None:
        """The newest replay since the last call, without waiting for one."""
        newest = None
        while self.is_running and self._inbox.poll():
            try:
                message = self._inbox.recv()
            except (EOFError, OSError):
                message = "its process died"
            if isinstance(message, Replay):
                newest = message
            else:
                self.problem = message
                self.close()
        return newest

    def close(self) -> None:
        self._process.kill()
        self._process.join()
        self._inbox.close()


def _send(stages: Stages, outbox: Connection) -> None:
    """Each replay, and then None or what went wrong."""
    warnings.simplefilter("ignore")  # they would be written over the viewer
    with suppress(BrokenPipeError):
        try:
            for replay in stages():
                outbox.send(replay)
            outbox.send(None)
        except HaggisError as error:
            outbox.send(str(error))
