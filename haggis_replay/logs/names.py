"""Renames a game's players, or anonymises the game."""

from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace

from haggis_replay.logs.records import Game, Itemised, Round

T = TypeVar("T")


def renamed(game: Game, new_name: Callable[[str], str]) -> Game:
    """A copy of the game, with its rounds and moves, in which each player has a new name."""
    name = {player: new_name(player) for player in game.players}

    def rekeyed(by_player: dict[str, T]) -> dict[str, T]:
        return {name[player]: value for player, value in by_player.items()}

    def renamed_round(round_: Round) -> Round:
        moves = round_.moves and [
            replace(move, player=name[move.player], give=move.give and name[move.give])
            for move in round_.moves
        ]
        hands, scores = rekeyed(round_.hands), rekeyed(round_.scores)
        return replace(
            round_, hands=hands, moves=moves, scores=scores, totals=rekeyed(round_.totals)
        )

    return replace(
        game,
        players=list(name.values()),
        rounds=list(map(renamed_round, game.rounds)),
        conceded=game.conceded and name[game.conceded],
        totals=rekeyed(game.totals),
    )


class Anonymiser:
    """Numbers players and ids, the same across games, and drops tags, comments and extras."""

    def __init__(self) -> None:
        self._players: dict[str, str] = {}
        self._ids: dict[str, str] = {}

    def __call__(self, original: Game) -> Game:
        game = renamed(original, self._player)
        game.id, game.bga_table = self._id(game.id), self._id(game.bga_table)
        game.tags, game.comment, game.extra = {}, None, None
        for round_ in game.rounds:
            round_.comment = round_.extra = None
            for player, score in round_.scores.items():
                if isinstance(score, Itemised):
                    round_.scores[player] = replace(score, extra=None)
            for move in round_.moves or ():
                move.comment = move.extra = None
        return game

    def _player(self, name: str) -> str:
        return self._players.setdefault(name, f"Player {len(self._players) + 1}")

    def _id(self, given: str | None) -> str | None:
        return given and self._ids.setdefault(given, f"game-{len(self._ids) + 1}")
