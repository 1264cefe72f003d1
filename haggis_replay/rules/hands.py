"""Quick measures of a hand's strength, for the simple bots and the `hands` table."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from haggis_replay.rules import cards as c
from haggis_replay.rules.cards import ALL_RANKS, NATURALS, OF_RANK, Cards, Ranks, ranks_of
from haggis_replay.rules.combinations import shortest_sequence
from haggis_replay.rules.plays import natural_bombs

_HIGH_CARDS = OF_RANK[9] | OF_RANK[10]
_LOW_CARDS = sum(OF_RANK[rank] for rank in range(2, 7))


class Features(NamedTuple):
    """Measures of a hand's natural cards."""

    natural_bombs: int
    longest_sequence: int
    high_cards: int
    lone_low_cards: int
    plays_needed: int
    strength: int


def features(hand: Cards) -> Features:
    """The measures of a hand. `strength` combines the others; higher is stronger."""
    sequences = _sequences(hand)
    groups = _plan(hand & NATURALS, sequences)
    bombs = _most_disjoint([cards for cards, _ in natural_bombs(hand)])
    high = (hand & _HIGH_CARDS).bit_count()
    lone = sum(group.bit_count() == 1 for group in groups if group & _LOW_CARDS)
    longest = max((ranks_of(cards).bit_count() for cards in sequences), default=0)
    return Features(bombs, longest, high, lone, len(groups), 10 + high - len(groups) - lone)


def known_features(hand: str) -> Mapping[str, int | None]:
    """The features of a logged hand, by name. Those that need a missing suit are None."""
    names = hand.split()
    if c.CARDS.keys() >= set(names):
        return features(c.mask(names))._asdict()
    high = sum(name.startswith(("9", "10")) for name in names)
    return dict.fromkeys(Features._fields) | {"high_cards": high}


def plan(naturals: Cards) -> list[Cards]:
    """A split of natural cards into few combinations. It is greedy, so not always the fewest."""
    return _plan(naturals, _sequences(naturals))


def _plan(left: Cards, sequences: list[Cards]) -> list[Cards]:
    groups = []
    while sequences:
        sets_after, best = min((ranks_of(left ^ s).bit_count(), s) for s in sequences)
        if sets_after + 1 >= ranks_of(left).bit_count():
            break
        groups.append(best)
        left ^= best
        sequences = [cards for cards in sequences if not cards & best]
    return groups + [left & rank for rank in OF_RANK.values() if left & rank]


def _sequences(hand: Cards) -> list[Cards]:
    """Every sequence that the hand holds without wilds."""
    # Each layer is a choice of suits: its width, a bit at each suit's 2, and the ranks they share.
    layers = [(0, 0, ALL_RANKS)]
    for shift in range(0, 45, 9):
        for width, suits, shared in layers[:]:
            ranks = shared & hand >> shift
            if ranks & ranks >> 1:
                layers.append((width + 1, suits | 1 << shift, ranks))
    return [
        run * suits
        for width, suits, ranks in layers[1:]
        for run in _consecutive_ranks(ranks, width)
    ]


@cache
def _consecutive_ranks(ranks: Ranks, width: int) -> list[Ranks]:
    lengths = range(shortest_sequence(width), 10)
    runs = (((1 << length) - 1) << low for length in lengths for low in range(10 - length))
    return [run for run in runs if run & ranks == run]


def _most_disjoint(groups: list[Cards]) -> int:
    """The largest number of these groups that share no card."""
    rests = ([other for other in groups[:i] if not other & cards] for i, cards in enumerate(groups))
    return max((1 + _most_disjoint(rest) for rest in rests), default=0)
