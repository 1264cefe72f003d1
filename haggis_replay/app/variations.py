"""Trying a move in a game of the library, and playing on against the expert.

The browser keeps the moves that were tried, and sends them with each request. So nothing is
stored, and tabs cannot disturb each other.
"""

from collections.abc import Sequence
from random import Random
from typing import NotRequired, TypedDict

import haggis_replay as hr
from haggis_replay.app.coaching import Coaching
from haggis_replay.app.library import Library
from haggis_replay.app.turns import Chosen, Data, legal_move, let_bots_move, turn_data
from haggis_replay.errors import HaggisError
from haggis_replay.logs.notation import card_names
from haggis_replay.logs.records import Game, Move, Round
from haggis_replay.play.board import Board, board_of, run_of, standing_of
from haggis_replay.play.known_cards import known_deal, without
from haggis_replay.play.run import run_round, seat_of
from haggis_replay.play.suit_sampling import with_sampled_suits
from haggis_replay.rules.cards import DEALT_NATURALS
from haggis_replay.views.pages.annotation import annotation_data
from haggis_replay.views.text import clean
from haggis_replay.words import listing

_OPPONENT = "expert-deep"
_SUIT_TRIES = 8
_DRAWN_SUITS = "The log does not give every suit, so they are drawn at random to fit the moves."


class Place(TypedDict):
    """A position: after `move` moves of a round, and then those of `line`."""

    round: int
    move: int
    player: NotRequired[str]
    """Whose cards the user holds. By default, the player who moved next in the game."""
    line: NotRequired[list[Move]]


class Variations:
    """The moves that the user tries in place of a game's own."""

    def __init__(self, library: Library, coaching: Coaching) -> None:
        self._library, self._coaching = library, coaching

    def grade(self, id: str, place: Place, play: Chosen) -> Data:
        """What the coach says of a move. The page shows it while `try_move` finds the reply."""
        start = _Start(self._library.game(id), place)
        board = start.board_after(place.get("line", []))
        tried = legal_move(board, start.player, play)
        self._coaching.require_expert()
        return annotation_data(hr.grade(board, tried), board.position.seen_by(start.player))

    def try_move(self, id: str, place: Place, play: Chosen | None = None) -> Data:
        """The table at a place. With `play`, that move is made too, and the expert answers it."""
        start, line, since = _Start(self._library.game(id), place), place.get("line", []), None
        board, player = start.board_after(line), start.player
        if play is not None:
            line, since = [*line, legal_move(board, player, play)], run_of(board).made
            self._coaching.require_expert()
            board = start.board_after(line)
            bots = {name: hr.bot(_OPPONENT) for name in board.players if name != player}
            let_bots_move(board, bots, player)
            line += run_of(board).moves_made[since + 1 :]
        notes = list(map(clean, start.notes())) if line else []
        return turn_data(board, player, since) | {"line": line, "notes": notes}


class _Start:
    """The position of a logged game from which a variation starts.

    The first move is chosen and graded on what the log shows, as the coach's are. To play on, the
    cards and suits that the log leaves out are drawn, in the same way each time.
    """

    def __init__(self, game: Game, place: Place) -> None:
        round, move = place["round"], place["move"]
        self._board = board = Board.from_game(game, round=round, move=move)
        self._players, self._rules = board.players, run_of(board).state.rules
        self._logged = run_round(game.rounds[round - 1], self._players, self._rules)
        if not board.turn:
            raise HaggisError("The round is over there, so there is nothing to try.")
        later = self._logged.moves_made[move:]
        name = place.get("player") or (later[0].player if later else board.turn)
        self.player = self._players[seat_of(name, self._players)]
        if board.hand(self.player) is None:
            raise HaggisError(f"The log does not show all of {self.player}'s hand in this round.")
        legal = Round(
            self._logged.record.hands, self._logged.record.haggis, self._logged.moves_made
        )
        self._deal = known_deal(legal, self._players)

    def board_after(self, line: Sequence[Move]) -> Board:
        if not line:
            return self._board
        board = board_of(
            self._with_first(line[0]), self._players, self._rules, standing_of(self._board)
        )
        for move in line[1:]:
            board.push(move)
        return board

    def notes(self) -> list[str]:
        """Sentences that say what had to be drawn."""
        hands = zip(self._players, self._deal.hands, strict=True)
        unknown = [f"{player}'s" for player, hand in hands if len(hand) < DEALT_NATURALS]
        notes = [_DRAWN_SUITS] if self._logged.lacks_suits else []
        if unknown:
            cards = f"{listing(unknown)} cards"
            notes.append(f"The log does not show all of {cards}, so the rest are dealt at random.")
        return notes

    def _with_first(self, first: Move) -> Round:
        """The round up to the variation's first move, with every hand and every suit."""
        (trial := self._board.copy()).push(first)
        moves, random = run_of(trial).moves_made, Random(str(self._deal))
        whole = Round(self._whole_hands(random), None, self._logged.moves_made)
        # Suits that also fit the real game's later plays let the opponents make those again.
        for _ in range(_SUIT_TRIES):
            suited = with_sampled_suits(whole, self._players, self._rules, random)
            record = Round(suited.hands, None, [*(suited.moves or [])[: len(moves) - 1], moves[-1]])
            if not run_round(record, self._players, self._rules).illegal:
                break
        else:
            record = Round(whole.hands, None, moves)
        if run_round(record, self._players, self._rules).illegal:
            raise HaggisError("No suits fit both that move and the other hands in the log.")
        return with_sampled_suits(record, self._players, self._rules, random)

    def _whole_hands(self, random: Random) -> dict[str, str]:
        hands, haggis, deck = self._deal
        rest = list(without(deck, [name for part in (*hands, haggis) for name in part]))
        random.shuffle(rest)
        drawn = (
            [*hand, *(rest.pop() for _ in range(DEALT_NATURALS - len(hand)))] for hand in hands
        )
        texts = (" ".join(card_names(" ".join(hand))) for hand in drawn)
        return dict(zip(self._players, texts, strict=True))
