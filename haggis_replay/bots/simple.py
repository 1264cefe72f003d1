"""Bots of six styles. They see their own hand and the table, and nothing else."""

from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import TypeAlias

from haggis_replay.rules import cards as c
from haggis_replay.rules.cards import NATURALS, WILDS, Cards
from haggis_replay.rules.combinations import Reading, preferred, readings
from haggis_replay.rules.hands import features, plan
from haggis_replay.rules.plays import legal_plays, natural_bombs
from haggis_replay.rules.round import RoundState

Choice: TypeAlias = tuple[Cards, Reading]

_STRENGTH_TO_BET = {"bold": 4, "steady": 5.5, "cautious": 7}
_EXTRA_FOR_BIG_BET = 3
_NEARLY_OUT = 5


@dataclass(frozen=True)
class Bot:
    betting: str
    bombing: str

    @property
    def name(self) -> str:
        return f"{self.betting}-{self.bombing}"

    def bet(self, hand: Cards, seats: int, random: Random) -> int:
        needed = _STRENGTH_TO_BET[self.betting] + (seats == 3)
        spare = features(hand).strength + random.gauss(0, 1) - needed
        return 30 if spare >= _EXTRA_FOR_BIG_BET else 15 if spare >= 0 else 0

    def play(self, state: RoundState, seat: int, random: Random) -> Choice | None:
        """The play to make; None to pass."""
        hand = state.holdable[seat]
        threat = min(left for other, left in enumerate(state.cards_left) if left and other != seat)
        if not state.trick:
            return _lead(hand, threat)
        plays = legal_plays(hand, state.on_table)
        if going_out := [play for play in plays if play[0] == hand]:
            return going_out[0]
        steps_left = len(_groups(hand))
        urgent = threat <= _NEARLY_OUT or steps_left <= 2
        answer = min(
            (play for play in plays if not play[1].bomb),
            key=lambda play: _cost(hand, play),
            default=None,
        )
        if answer and _cost(hand, answer) < (2.5 if urgent else 0.4) + random.random():
            return answer
        eager = self.bombing == "early" and random.random() < 0.7
        return next((play for play in plays if play[1].bomb), None) if urgent or eager else None


BOTS = [Bot(betting, bombing) for betting in _STRENGTH_TO_BET for bombing in ("early", "late")]


@lru_cache(maxsize=1 << 12)
def _groups(hand: Cards) -> list[Cards]:
    """The combinations to shed. A 3-5-7-9 is kept apart as a bomb, if that costs no turn."""
    naturals = hand & NATURALS
    around_bombs = [plan(naturals ^ bomb) for bomb, _ in natural_bombs(naturals)]
    return min([*around_bombs, plan(naturals)], key=len)


def _cost(hand: Cards, play: Choice) -> float:
    """Roughly how many more turns the hand needs if it makes this play. A good play saves one."""
    cards, reading = play
    extra_turns = len(_groups(hand ^ cards)) - len(_groups(hand))
    return extra_turns + 1.6 * (cards & WILDS).bit_count() + reading.top / 50


def _lead(hand: Cards, threat: int) -> Choice:
    if readings(hand):
        return hand, preferred(readings(hand))
    groups = [(cards, preferred(readings(cards))) for cards in _groups(hand)]
    if not groups:
        return natural_bombs(hand)[0]
    if threat == 1:
        return max(groups, key=lambda play: (play[0].bit_count() > 1, play[1].top))
    return min(groups, key=lambda play: (min(_ranks(play[0])), -play[0].bit_count()))


def _ranks(cards: Cards) -> list[int]:
    return [rank for rank in c.RANKS if cards & c.OF_RANK[rank]]
