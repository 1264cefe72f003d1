"""The six bots of the sample league: each is the expert with one bad habit and some noise.

Any of them can play a match, as in `haggis match scripts/players.py:gambler expert`.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from random import Random

import haggis_replay as hr
from haggis_replay.engine.expert.options import Option, view_of_board
from haggis_replay.play.board import run_of


@dataclass(frozen=True)
class Player:
    """Takes the option that looks best, after its habits have added their points to the values."""

    name: str
    noise: float
    """The standard deviation of its error in the value of each option."""
    per_big_bet: float = 0
    """For a bet of 30. It goes by the square of the stake, so a timid player bets small."""
    per_bomb: float = 0
    per_wild: float = 0
    """Outside a bomb."""
    per_pass: float = 0
    random: Random = field(default_factory=lambda: Random(0), compare=False)

    def seeded(self, random: Random) -> "Player":
        return replace(self, random=random)

    def bet(self, board: hr.Board, player: str) -> int:
        state = run_of(board).state
        can_wait = state.rules.bets == "before_own_play" and board.turn != player
        if can_wait or state.exits or not board.legal_bets(player):
            return 0
        player_view, views = view_of_board(board, player)
        return self._choice(player_view.bets(views)).bet or 0

    def move(self, board: hr.Board) -> hr.Move:
        if run_of(board).state.giver is not None:
            return hr.bot("expert").move(board)
        player_view, views = view_of_board(board, board.turn or "")
        options = player_view.moves(views)
        if options[0].move.play == " ".join(board.hand(player_view.player) or ()):
            return options[0].move  # no habit keeps it from going out
        return self._choice(options)

    def _choice(self, options: list[Option]) -> hr.Move:
        # One option stands for all of equal value, or the noise would favour the most numerous.
        unlike = {option.value: option for option in options}.values()
        return max(unlike, key=lambda o: self._appeal(o) + self.random.gauss(0, self.noise)).move

    def _appeal(self, option: Option) -> float:
        move = option.move
        if move.bet is not None:
            return option.value + self.per_big_bet * (move.bet / 30) ** 2
        if not move.play:
            return option.value + self.per_pass
        if move.declared == "bomb":
            return option.value + self.per_bomb
        return option.value + self.per_wild * sum(card in "JQK" for card in move.play.split())


doubter = Player("doubter", noise=1, per_big_bet=-40)
gambler = Player("gambler", noise=5, per_big_bet=30)
hoarder = Player("hoarder", noise=4.5, per_bomb=-60)
ducker = Player("ducker", noise=3.5, per_pass=19)
bomber = Player("bomber", noise=4, per_bomb=38)
squanderer = Player("squanderer", noise=15, per_wild=50)

LEAGUE = (doubter, gambler, hoarder, ducker, bomber, squanderer)
"""Strongest first."""


def month_of_games(games: int, rules: str, seed: int) -> Iterator[hr.Game]:
    """Games among the league's players, of which every third is for three."""
    trios = games // 3
    two, three = (
        hr.simulate(many, players=players, rules=rules, seed=seed, bots=LEAGUE, progress=False)
        for players, many in ((2, games - trios), (3, trios))
    )
    return (next(three if number % 3 == 2 else two) for number in range(games))
