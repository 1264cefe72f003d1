"""Scores a round, and decides whether written scores could have come from any round."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import permutations, product
from typing import NamedTuple

from haggis_replay.rules.cards import HAND_SIZE, ROUND_POINTS
from haggis_replay.rules.round import RoundState
from haggis_replay.rules.rulesets import RuleSet

POINTS_PER_CARD_LEFT = 5


class Points(NamedTuple):
    """One player's points in one round, by source. Their sum is the score."""

    going_out: int
    tricks: int
    bomb_gifts: int
    leftovers: int
    bet_won: int
    lost_bets: int

    @property
    def cards(self) -> int:
        """The points from cards: tricks, bomb gifts and leftovers."""
        return self.tricks + self.bomb_gifts + self.leftovers

    @property
    def bets(self) -> int:
        """The points from bets: the player's own if won, and those that others lost."""
        return self.bet_won + self.lost_bets


SOURCES = Points._fields
SOURCE_NAMES = {source: source.replace("_", " ") for source in SOURCES}


def by_source(points: Points) -> str:
    """A score as the sum of its sources, in words.

    >>> by_source(Points(20, 12, 0, 0, 15, 0))
    'going out 20 + tricks 12 + bet won 15'
    """
    parts = zip(SOURCE_NAMES.values(), points, strict=True)
    return " + ".join(f"{name} {amount}" for name, amount in parts if amount) or "no points"


def score_round(state: RoundState) -> list[Points] | None:
    """Each seat's points; None until the round is over."""
    if not state.over:
        return None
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
    """Each seat's points, from its trick points, bomb gifts and stake.

    `exits` has each seat that went out, in order, with the size of the fullest hand then.
    """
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
    """The bonus for going out first, which applies only with three players."""
    return rules.first_out_bonus if seats == 3 else 0


def collectors(stakes: Sequence[int], winner: int, rules: RuleSet) -> list[bool]:
    """Whether each seat is paid the bets that were lost."""
    shared = rules.lost_bet == "winner_and_non_bettors"
    return [seat == winner or (shared and not stake) for seat, stake in enumerate(stakes)]


def lost_bets(stakes: Sequence[int], winner: int, rules: RuleSet) -> list[int]:
    """What each seat is paid from the bets that were lost."""
    lost = sum(stakes) - stakes[winner]
    if not lost:
        return [0] * len(stakes)
    return [lost * collects for collects in collectors(stakes, winner, rules)]


def bet_points(stakes: Sequence[int], winner: int, rules: RuleSet) -> list[int]:
    """All that each seat scores from bets."""
    paid = lost_bets(stakes, winner, rules)
    paid[winner] += stakes[winner]
    return paid


class Claim(NamedTuple):
    """The figures written for one player in one round. A figure that is None was not written."""

    score: int | None = None
    going_out: int | None = None
    cards: int | None = None
    bets: int | None = None
    bet: int | None = None
    out: bool | None = None


class Ending(NamedTuple):
    """One way for a round to end: who is out first, and by seat the going-out and bet points."""

    winner: int
    going_out: tuple[range, ...]
    bets: tuple[int, ...]


_NOTHING = range(1)


@lru_cache(maxsize=1 << 14)
def is_possible(claims: tuple[Claim, ...], rules: RuleSet) -> bool:
    """Whether some round under these rules gives all of the written figures.

    >>> [is_possible((Claim(77), Claim(east)), RuleSet()) for east in (9, 37)]
    [True, False]
    """
    round_points = ROUND_POINTS[len(claims)]
    for ending in endings(tuple(claim.bet for claim in claims), rules):
        if shares := card_shares(claims, ending):
            least, most = sum(share[0] for share in shares), sum(share[-1] for share in shares)
            step = min(share.step for share in shares)
            adds_up = most >= round_points and (round_points - least) % step == 0
            if least <= round_points and (adds_up or rules.leftovers == "nobody"):
                return True
    return False


@lru_cache(maxsize=1 << 10)
def endings(declared: tuple[int | None, ...], rules: RuleSet) -> tuple[Ending, ...]:
    """Every way for a round to end after these bets. A bet of None may have been any amount."""
    return tuple(dict.fromkeys(_endings(declared, rules)))


def _endings(declared: Sequence[int | None], rules: RuleSet) -> Iterator[Ending]:
    seats, step = len(declared), POINTS_PER_CARD_LEFT
    exits = rules.exits(seats)
    usual = range(step, step * HAND_SIZE + 1, step)
    bonus = first_out_bonus(rules, seats)
    first = range(usual.start + bonus, usual.stop + bonus, step)
    sizes = [rules.bet_sizes if bet is None else {bet} & {*rules.bet_sizes} for bet in declared]
    for stakes, (winner, *second) in product(product(*sizes), permutations(range(seats), exits)):
        going_out = [usual if seat in second else _NOTHING for seat in range(seats)]
        going_out[winner] = first
        yield Ending(winner, tuple(going_out), tuple(bet_points(stakes, winner, rules)))
        if second and rules.bets == "before_own_play":
            # A void bet comes from a player who held every card when the winner went out.
            going_out[winner] = first[-1:]
            kept = [{stake, stake if seat == winner else 0} for seat, stake in enumerate(stakes)]
            for valid in product(*kept):
                yield Ending(winner, tuple(going_out), tuple(bet_points(valid, winner, rules)))


def card_shares(claims: Sequence[Claim], ending: Ending) -> list[range]:
    """The card points that each seat may have; empty if the figures rule out this ending."""
    shares = []
    for seat, claim in enumerate(claims):
        going_out, bets = ending.going_out[seat], ending.bets[seat]
        if claim.bets not in (None, bets) or claim.out not in (None, seat == ending.winner):
            return []
        if not (share := _card_share(claim, going_out, bets, ROUND_POINTS[len(claims)])):
            return []
        shares.append(share)
    return shares


def _card_share(claim: Claim, going_out: range, bets: int, round_points: int) -> range:
    going_out, share = _narrowed(going_out, claim.going_out), range(round_points + 1)
    if not going_out:
        return going_out
    if claim.score is not None:
        rest, step = claim.score - bets, POINTS_PER_CARD_LEFT
        least = rest - going_out[-1]
        share = range(max(least, least % step), min(rest - going_out[0], round_points) + 1, step)
    return _narrowed(share, claim.cards)


def _narrowed(figures: range, written: int | None) -> range:
    """The range cut down to the written figure, if one was written."""
    if written is None:
        return figures
    return range(written, written + 1, POINTS_PER_CARD_LEFT) if written in figures else range(0)
