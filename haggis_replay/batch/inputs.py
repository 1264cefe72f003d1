"""What a batch call was given: paths, or games that are already in memory."""

import os
from collections.abc import Iterable

from haggis_replay.errors import HaggisError
from haggis_replay.logs.records import Game
from haggis_replay.logs.sources.paths import Paths


def given_logs(paths: Paths | Game | Iterable[Game]) -> list[str] | list[Game]:
    given = [paths] if isinstance(paths, str | os.PathLike | Game) else list(paths)
    games = [game for game in given if isinstance(game, Game)]
    if 0 < len(games) < len(given):
        raise HaggisError("give paths or games, not some of each")
    return games or [os.fspath(path) for path in given if not isinstance(path, Game)]
