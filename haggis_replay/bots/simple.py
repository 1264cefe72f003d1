"""Six weak bots that play by rules of thumb, each in a known style."""

from functools import lru_cache
from random import Random
from typing import TypeAlias

from haggis_replay.errors import HaggisError
from haggis_replay.logs.notation import CARD_RANKS
from haggis_replay.logs.records import Move
from haggis_replay.play.board import Board, board_of, run_of, standing_of
from haggis_replay.play.suit_sampling import with_sampled_suits
from haggis_replay.rules import cards as c
from haggis_replay.rules.cards import NATURALS, WILDS, Cards
from haggis_replay.rules.combinations import Reading, Readings, preferred, readings
from haggis_replay.rules.hands import features, plan
from haggis_replay.rules.plays import legal_plays, natural_bombs

Choice: TypeAlias = tuple[Cards, Reading]

_STRENGTH_TO_BET = {"bold": 4, "steady": 5.5, "cautious": 7}
_EXTRA_FOR_BIG_BET = 3
_NEARLY_OUT = 5


class Simple:
    """A bot whose name says how it bets and when it bombs, as in `bold-early`."""

    def __init__(self, name: str, random: Random | None = None) -> None:
        self.name, self._random = name, random or Random(name)
        self._betting, _, self._bombing = name.partition("-")
        self._judged_hand: tuple[str, ...] = ()

    def seeded(self, random: Random) -> "Simple":
        return Simple(self.name, random)

    def bet(self, board: Board, player: str) -> int:
        names = _hand(board, player)
        if names == self._judged_hand or not board.legal_bets(player):
            return 0
        self._judged_hand = names  # only once: with noise, repeated tries would bet too often
        hand = c.mask(_hand(self._with_suits(board), player)) & NATURALS
        needed = _STRENGTH_TO_BET[self._betting] + (len(board.players) == 3)
        spare = features(hand).strength + self._random.gauss(0, 1) - needed
        return 30 if spare >= _EXTRA_FOR_BIG_BET else 15 if spare >= 0 else 0

    def move(self, board: Board) -> Move:
        suited = self._with_suits(board)
        move = self._choose(suited)
        if suited is board or not move.play:
            return move
        return next(
            legal for legal in board.legal_moves() if _without_suits(legal) == _without_suits(move)
        )

    def _with_suits(self, board: Board) -> Board:
        """The board itself or, if it has bare ranks, one with suits that fit its moves."""
        run, rules = run_of(board), run_of(board).state.rules
        if not run.lacks_suits:
            return board
        record = with_sampled_suits(run.record, run.players, rules, self._random)
        return board_of(record, run.players, rules, standing_of(board))

    def _choose(self, board: Board) -> Move:
        state, player = run_of(board).state, board.turn
        if player is None:
            raise HaggisError("the round is over")
        others = [other for other in board.players if other != player]
        if state.giver is not None:
            totals = board.totals or {}
            return Move(player, give=min(others, key=lambda other: totals.get(other, 0)))
        cards_left = dict(zip(board.players, state.cards_left, strict=True))
        fewest_cards = min(cards_left[other] for other in others if cards_left[other])
        hand = c.mask(_hand(board, player))
        choice = (
            self._answer(hand, state.on_table, fewest_cards)
            if state.trick
            else _lead(hand, fewest_cards)
        )
        if choice is None:
            return Move(player, passed=True)
        return Move(player, c.text(choice[0]), choice[1].declaration)

    def _answer(self, hand: Cards, on_table: Readings, fewest_cards: int) -> Choice | None:
        """The play to make; None to pass."""
        plays = legal_plays(hand, on_table)
        if going_out := [play for play in plays if play[0] == hand]:
            return going_out[0]
        steps_left = len(_groups(hand & NATURALS))
        urgent = fewest_cards <= _NEARLY_OUT or steps_left <= 2
        answer = min(
            (play for play in plays if not play[1].bomb),
            key=lambda play: _cost(hand, play),
            default=None,
        )
        if answer and _cost(hand, answer) < (2.5 if urgent else 0.4) + self._random.random():
            return answer
        eager = self._bombing == "early" and self._random.random() < 0.7
        return next((play for play in plays if play[1].bomb), None) if urgent or eager else None


def _hand(board: Board, player: str) -> tuple[str, ...]:
    names = board.hand(player)
    if names is None:
        raise HaggisError(f"a simple bot needs all the cards of {player}'s hand")
    return names


def _without_suits(move: Move) -> tuple[list[int], str | None]:
    return [CARD_RANKS[name] for name in (move.play or "").split()], move.declared


@lru_cache(maxsize=1 << 12)
def _groups(naturals: Cards) -> list[Cards]:
    """Natural cards split into combinations. A 3-5-7-9 bomb is set aside if that costs no turn."""
    around_bombs = [plan(naturals ^ bomb) for bomb, _ in natural_bombs(naturals)]
    return min([*around_bombs, plan(naturals)], key=len)


def _cost(hand: Cards, play: Choice) -> float:
    """Roughly how many more turns the hand needs if it makes this play. A good play saves one."""
    cards, reading = play
    extra_turns = len(_groups(hand & NATURALS & ~cards)) - len(_groups(hand & NATURALS))
    return extra_turns + 1.6 * (cards & WILDS).bit_count() + reading.top / 50


def _lead(hand: Cards, fewest_cards: int) -> Choice:
    if readings(hand):
        return hand, preferred(readings(hand))
    groups = [(cards, preferred(readings(cards))) for cards in _groups(hand & NATURALS)]
    if not groups:
        return natural_bombs(hand)[0]
    if fewest_cards == 1:
        return max(groups, key=lambda play: (play[0].bit_count() > 1, play[1].top))
    return min(groups, key=lambda play: (min(c.ranks_in(play[0])), -play[0].bit_count()))
