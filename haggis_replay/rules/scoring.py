"""The six sources of a round's points."""

from collections.abc import Sequence
from typing import NamedTuple

from haggis_replay.rules.cards import ROUND_POINTS
from haggis_replay.rules.round import RoundState
from haggis_replay.rules.rulesets import RuleSet

POINTS_PER_CARD_LEFT = 5


class Points(NamedTuple):
    """One player's points in one round. Their sum is the score."""

    going_out: int
    tricks: int
    bomb_gifts: int
    leftovers: int
    bet_won: int
    lost_bets: int

    @property
    def cards(self) -> int:
        return self.tricks + self.bomb_gifts + self.leftovers

    @property
    def bets(self) -> int:
        return self.bet_won + self.lost_bets


SOURCES = Points._fields


def score_round(state: RoundState) -> list[Points]:
    """Each seat's points, once the round is over."""
    tricks, gifts = [0] * state.seats, [0] * state.seats
    for trick in state.tricks:
        assert trick.receiver is not None
        (gifts if trick.bombed else tricks)[trick.receiver] += trick.points
    exits = [(out.seat, max(out.cards_left)) for out in state.exits]
    return award_points(state.rules, exits, tricks, gifts, state.stakes)


def award_points(
    rules: RuleSet,
    exits: Sequence[tuple[int, int]],
    tricks: Sequence[int],
    gifts: Sequence[int],
    stakes: Sequence[int],
) -> list[Points]:
    """`exits` has each seat that went out, in order, with the size of the fullest hand then."""
    seats, winner = len(stakes), exits[0][0]
    going_out, leftovers, won = [0] * seats, [0] * seats, [0] * seats
    for seat, fullest in exits:
        going_out[seat] = POINTS_PER_CARD_LEFT * fullest
    going_out[winner] += first_out_bonus(rules, seats)
    if rules.leftovers == "first_out":
        leftovers[winner] = ROUND_POINTS[seats] - sum(tricks) - sum(gifts)
    won[winner] = stakes[winner]
    lost = lost_bets(stakes, winner, rules)
    return list(map(Points, going_out, tricks, gifts, leftovers, won, lost))


def first_out_bonus(rules: RuleSet, seats: int) -> int:
    return rules.first_out_bonus if seats == 3 else 0


def collectors(stakes: Sequence[int], winner: int, rules: RuleSet) -> list[bool]:
    """Whether each seat is paid the bets that were lost."""
    shared = rules.lost_bet == "winner_and_non_bettors"
    return [seat == winner or (shared and not stake) for seat, stake in enumerate(stakes)]


def lost_bets(stakes: Sequence[int], winner: int, rules: RuleSet) -> list[int]:
    lost = sum(stakes) - stakes[winner]
    if not lost:
        return [0] * len(stakes)
    return [lost * collects for collects in collectors(stakes, winner, rules)]


def bet_points(stakes: Sequence[int], winner: int, rules: RuleSet) -> list[int]:
    """All that each seat scores from bets."""
    paid = lost_bets(stakes, winner, rules)
    paid[winner] += stakes[winner]
    return paid
