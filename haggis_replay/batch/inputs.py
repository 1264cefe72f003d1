"""What a batch call was given: paths, or games that are already in memory."""

import os
from collections.abc import Iterable
from copy import copy

from msgspec.structs import replace

from haggis_replay.errors import HaggisError, brief
from haggis_replay.logs.built import checked
from haggis_replay.logs.records import Game, Round
from haggis_replay.logs.sources.paths import Paths


def given_logs(paths: Paths | Game | Iterable[Game]) -> list[str] | list[Game]:
    """The paths, or copies of the games, which the caller's later changes do not reach."""
    is_several = isinstance(paths, Iterable) and not isinstance(paths, str | bytes)
    given = list(paths) if is_several else [paths]  # type: ignore[arg-type]
    games = [_copy(checked(game)) for game in given if isinstance(game, Game)]
    named = [os.fspath(path) for path in given if isinstance(path, str | os.PathLike)]
    if len(games) + len(named) < len(given):
        raise HaggisError(f"give paths or games, not {brief(paths)}")
    if games and named:
        raise HaggisError("give paths or games, not some of each")
    return games or named


def _copy(game: Game) -> Game:
    return replace(
        game,
        players=list(game.players),
        rules=copy(game.rules),
        tags=dict(game.tags),
        totals=dict(game.totals),
        rounds=list(map(_copy_round, game.rounds)),
    )


def _copy_round(round_: Round) -> Round:
    return replace(
        round_,
        hands=dict(round_.hands),
        moves=round_.moves and list(map(replace, round_.moves)),
        scores={player: copy(score) for player, score in round_.scores.items()},
        totals=dict(round_.totals),
    )
