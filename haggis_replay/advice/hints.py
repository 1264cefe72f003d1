"""The expert's options for one position."""

from typing import TYPE_CHECKING, NamedTuple

from haggis_replay.bots.expert.options import Option, shift
from haggis_replay.bots.expert.player import look_deeper, standpoint_of
from haggis_replay.errors import HaggisError, brief
from haggis_replay.play.board import Board
from haggis_replay.play.run import Run

if TYPE_CHECKING:
    import polars as pl


class Hint(NamedTuple):
    """Each list has the best first, and may be empty."""

    player: str
    bets: list[Option]
    moves: list[Option]

    def rows(self) -> list[dict[str, str | float]]:
        return [
            {
                "option": option.words,
                "value": round(option.value, 2),
                "out_first": round(option.out_first, 3),
                "possible": option.possible,
            }
            for option in sorted([*self.moves, *self.bets], key=lambda o: -round(o.value, 2))
        ]


def hint(board: Board, *, player: str | None = None, deep: bool = False) -> "pl.DataFrame":
    """A row for each option of the player whose turn it is, best first.

    Another `player` has only bets to choose from. `deep` rolls out the best moves.
    """
    import polars as pl

    return pl.DataFrame(options_of(board, player, deep).rows())


def options_of(board: Board, player: str | None, deep: bool, whole: Run | None = None) -> Hint:
    if not isinstance(board, Board):
        raise HaggisError(
            f"a hint is for a Board, such as Board.from_game gives, not {brief(board)}"
        )
    standpoint, views = standpoint_of(board, player or board.turn or "", whole)
    name, state = standpoint.player, board._state
    bets = standpoint.bets(views) if board.legal_bets(name) and not state.exits else []
    if name != board.turn:
        if not bets:
            raise HaggisError(f"{name} has nothing to choose: it is {board.turn}'s turn")
        return Hint(name, bets, [])
    if state.giver is not None:
        return Hint(name, [], standpoint.gifts(views, board._setting.totals))
    moves = standpoint.moves(views)
    if deep:
        sure = [option for option in moves if option.possible == 1]
        runner_up = [option for option in sure if option.value < sure[0].value][:1]
        look_deeper(views, sure, *runner_up, position=moves)
        moves.sort(key=lambda option: -option.value)
    if bets:
        _level(moves, next(bet for bet in bets if not bet.move.bet))
    return Hint(name, bets, moves)


def _level(moves: list[Option], no_bet: Option) -> None:
    """Make the best move worth just what no bet is, since the two are one choice."""
    best = next(option for option in moves if option.possible == 1)
    shift(moves, no_bet.value - best.value, no_bet.out_first - best.out_first)
