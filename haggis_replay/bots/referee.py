"""Plays one round between bots. Each sees only its own hand, and is held to the rules."""

from collections.abc import Mapping
from numbers import Integral

from haggis_replay.bots.protocol import BOT_ERRORS, Bot, describe_error
from haggis_replay.errors import HaggisError, brief
from haggis_replay.logs.notation import name_key
from haggis_replay.logs.records import Move
from haggis_replay.play.board import Board, dealt_board, run_of
from haggis_replay.rules.round import Deal
from haggis_replay.rules.rulesets import RuleSet
from haggis_replay.rules.standing import Standing
from haggis_replay.words import listing


def play_round(
    bots: Mapping[str, Bot], deal: Deal, rules: RuleSet, standing: Standing, place: str
) -> Board:
    """Play a deal to its end, and return the board.

    `bots` are by player, in seat order. `place` says in an error which round this is.
    """
    players = list(bots)
    board = dealt_board(deal, players, rules, standing)
    referee, leader = Referee(board, bots, place), standing.leader or 0
    bets = [referee.ask_for_bet(player) for player in players[leader:] + players[:leader]]
    has_changed = any(bets)  # if not, the leader has just been asked about this position
    while player := board.turn:
        if has_changed and board.legal_bets(player):
            referee.ask_for_bet(player)
        referee.ask_for_move(player)
        has_changed = True
    return board


class Referee:
    """Asks bots for their bets and moves, and makes them on a board."""

    def __init__(self, board: Board, bots: Mapping[str, Bot], place: str) -> None:
        self._board, self._bots, self._place = board, bots, place

    def ask_for_bet(self, player: str) -> int:
        view, allowed = self._board.seen_by(player), self._board.legal_bets(player)
        try:
            amount = self._bots[player].bet(view, player)
        except BOT_ERRORS as error:
            raise self._error(player, f"raised {describe_error(error)}") from error
        if not isinstance(amount, Integral) or amount not in allowed:
            choices = listing(map(str, allowed), "or")
            raise self._error(player, f"made an illegal bet: it is {choices}, not {brief(amount)}")
        if amount:
            self._board.push(Move(player, bet=int(amount)))
        return int(amount)

    def ask_for_move(self, player: str) -> None:
        view = self._board.seen_by(player)
        try:
            move = self._bots[player].move(view)
        except BOT_ERRORS as error:
            raise self._error(player, f"raised {describe_error(error)}") from error
        if not isinstance(move, Move) or move.bet is not None:
            raise self._error(player, f"gave {brief(move)}, which is no play, pass or gift")
        if name_key(str(move.player)) != name_key(player):
            raise self._error(player, f"made a move for {brief(move.player)}, not for board.turn")
        try:
            self._board.push(move)
        except HaggisError as error:
            raise self._error(player, f"made an illegal move: {error}") from None
        if run_of(self._board).lacks_suits:  # a log may leave out suits, but a bot may not
            raise self._error(player, f"played {self._board.pop().play} without suits")

    def _error(self, player: str, what: str) -> HaggisError:
        position = self._board.seen_by(player).position
        trick = ", ".join(f"{action.player} {action}" for action in position.trick)
        left = ", ".join(f"{seat.player} {seat.cards_left}" for seat in position.seats)
        return HaggisError(
            f"{self._place}, move {position.move + 1}: the bot {player} {what}",
            f"its hand: {' '.join(self._board.hand(player) or ()) or 'empty'}",
            f"the trick: {trick or 'not yet led'}",
            f"cards left: {left}",
        )
