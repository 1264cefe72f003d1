"""Loads bots from users' own files, which the command line names as `file.py:name`."""

import os
import sys
from contextlib import redirect_stdout
from functools import cache
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from random import Random
from types import ModuleType

from haggis_replay.bots.protocol import BOT_ERRORS, Bot, check_bot, describe_error, seeded
from haggis_replay.bots.roster import bot
from haggis_replay.errors import HaggisError, unknown
from haggis_replay.logs.records import Move
from haggis_replay.play.board import Board


def bot_named(given: str) -> Bot:
    """The bot for a command-line argument: a built-in name, or `file.py:name`."""
    path, _, name = given.rpartition(":")
    if given.lower().endswith((".py", ".py:")):
        raise HaggisError(f"name the bot in the file too, as in {given.rstrip(':')}:MyBot")
    return Plugin(path, name) if path else bot(given)


class _PrintsToStderr:
    """Wraps a bot so that it prints to standard error, since standard output may carry games."""

    def __init__(self, inner: Bot) -> None:
        self._bot, self.name = inner, inner.name

    def bet(self, board: Board, player: str) -> int:
        with redirect_stdout(sys.stderr):
            return self._bot.bet(board, player)

    def move(self, board: Board) -> Move:
        with redirect_stdout(sys.stderr):
            return self._bot.move(board)

    def seeded(self, random: Random) -> Bot:
        with redirect_stdout(sys.stderr):
            return _PrintsToStderr(seeded(self._bot, random))


class Plugin(_PrintsToStderr):
    """A bot from a file, where `attribute` is a bot, or a class or function that makes one.

    It is pickled as its path, so each worker process loads the file for itself.
    """

    def __init__(self, path: str, attribute: str) -> None:
        self._path = Path(os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111
        self._attribute = attribute
        try:
            with redirect_stdout(sys.stderr):
                super().__init__(_bot_in(self._path, attribute))
        except HaggisError as error:
            raise HaggisError(f"{path}: {error}") from error.__cause__

    def __reduce__(self) -> tuple[object, ...]:
        return _in_worker, (str(self._path), self._attribute, id(self))


@cache
def _in_worker(path: str, attribute: str, _original: int) -> Plugin:
    """A worker's copy of a plugin. It is made only once, since a bot may be slow to make."""
    return Plugin(path, attribute)


def _bot_in(path: Path, attribute: str) -> Bot:
    if not (path.suffix == ".py" and path.is_file()):
        raise HaggisError("there is no such Python file")
    try:
        names = vars(_module(path))
    except BOT_ERRORS as error:
        raise HaggisError(f"cannot be loaded: {describe_error(error)}") from error
    if attribute not in names:
        choices = [name for name, value in names.items() if hasattr(value, "move")]
        raise HaggisError(unknown("bot", attribute, choices))
    found = names[attribute]
    is_factory = isinstance(found, type) or (callable(found) and not hasattr(found, "move"))
    try:
        made = found() if is_factory else found
    except BOT_ERRORS as error:
        raise HaggisError(f"{attribute}() raised {describe_error(error)}") from error
    return check_bot(made)


@cache
def _module(path: Path) -> ModuleType:
    # Under its own name, a file called random.py would take the place of another module.
    spec = spec_from_file_location(f"haggis_bot_{len(sys.modules)}", path)
    assert spec is not None
    assert spec.loader is not None
    module = sys.modules[spec.name] = module_from_spec(spec)
    sys.path.append(str(path.parent))  # so that it can import its neighbours, as a script can
    spec.loader.exec_module(module)
    return module
