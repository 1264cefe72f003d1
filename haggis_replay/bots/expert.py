"""The bots `expert` and `expert-deep`, which play the engine's best option."""

from dataclasses import dataclass

from haggis_replay.engine.expert.options import view_of_board
from haggis_replay.engine.expert.search import Search
from haggis_replay.engine.loading import load_engine
from haggis_replay.logs.records import Move
from haggis_replay.play.board import Board, run_of, standing_of
from haggis_replay.play.run import seat_of


@dataclass(frozen=True)
class Expert:
    """Plays by the net's first look or, under the name `expert-deep`, as the coach would advise."""

    name: str

    def bet(self, board: Board, player: str) -> int:
        state = run_of(board).state
        can_wait = state.rules.bets == "before_own_play"
        if state.exits or not board.legal_bets(player):
            return 0
        if can_wait and board.turn != board.players[seat_of(player, board.players)]:
            return 0
        load_engine()
        if self.name == "expert-deep":
            return Search.of_board(board, player).bets()[0].move.bet or 0
        player_view, views = view_of_board(board, player)
        return player_view.bets(views)[0].move.bet or 0

    def move(self, board: Board) -> Move:
        load_engine()
        if self.name == "expert-deep":
            return Search.of_board(board, board.turn or "").choice().move
        player_view, views = view_of_board(board, board.turn or "")
        if run_of(board).state.giver is not None:
            options = player_view.gifts(views, standing_of(board).totals)
        else:
            options = player_view.moves(views)
        return next(option.move for option in options if option.possible == 1)
