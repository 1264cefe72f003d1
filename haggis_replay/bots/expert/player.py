"""The expert as a bot."""

from collections.abc import Sequence
from dataclasses import dataclass

from haggis_replay.bots.expert.options import Effort, Option, Standpoint, reconsider
from haggis_replay.bots.expert.views import View
from haggis_replay.errors import HaggisError
from haggis_replay.logs.records import Move
from haggis_replay.play.board import Board
from haggis_replay.play.run import Run, seat_of

DEEP = Effort(deals=64, depth=6)
_RIVALS, _WITHIN = 3, 10.0
"""At the deeper effort, so many options are rolled out, if they are this near the best."""


@dataclass(frozen=True)
class Expert:
    name: str

    def bet(self, board: Board, player: str) -> int:
        can_wait = board._state.rules.bets == "before_own_play"
        if board._state.exits or not board.legal_bets(player):
            return 0
        if can_wait and board.turn != board.players[seat_of(player, board.players)]:
            return 0
        standpoint, views = standpoint_of(board, player)
        return standpoint.bets(views)[0].move.bet or 0

    def move(self, board: Board) -> Move:
        standpoint, views = standpoint_of(board, board.turn or "")
        if board._state.giver is not None:
            return standpoint.gifts(views, board._setting.totals)[0].move
        options = [option for option in standpoint.moves(views) if option.possible == 1]
        if self.name == "expert-deep":
            look_deeper(views, options)
        return max(options, key=lambda option: option.value).move


def standpoint_of(
    board: Board, player: str, whole: Run | None = None
) -> tuple[Standpoint, list[View]]:
    """`whole` is the board's round with its later moves, which narrow any unknown suits."""
    if board.turn is None:
        raise HaggisError("the round is over, so there is nothing to choose")
    standpoint = Standpoint(whole or board._run, seat_of(player, board.players))
    return standpoint, standpoint.views(board._run.made, board.players.index(board.turn))


def look_deeper(
    views: Sequence[View], options: list[Option], *also: Option, position: Sequence[Option] = ()
) -> None:
    """Reconsider the best options. Of those that the net cannot tell apart, one stands for all."""
    rivals: dict[float, Option] = {}
    for option in options:
        if len(rivals) < _RIVALS and option.value > options[0].value - _WITHIN:
            rivals.setdefault(option.value, option)
    rivals |= {option.value: option for option in also}
    if len(rivals) > 1:
        twins = [(option, rivals[option.value]) for option in options if option.value in rivals]
        reconsider(views, list(rivals.values()), DEEP, position=position)
        for option, rival in twins:
            option.value, option.out_first = rival.value, rival.out_first
