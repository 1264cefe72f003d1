"""The cuts that give hands without suits the same shares of the strength bands as with suits."""

import re
from bisect import bisect
from collections import Counter
from itertools import accumulate
from pathlib import Path
from random import Random

from benchmarks.timing import row
from haggis_replay.advice.luck import hand_value
from haggis_replay.analysis.tables.chances import STRENGTH_CUTS
from haggis_replay.analysis.tables.schema import STRENGTH_BANDS
from haggis_replay.rules import cards as c
from haggis_replay.rules.hands import features
from haggis_replay.rules.round import shuffled_deal
from haggis_replay.rules.rulesets import rule_set

_HANDS, _MOST_ERROR = 6000, 0.02


def bands(_folder: Path) -> None:
    for seats, cuts in STRENGTH_CUTS.items():
        strengths, chances = measured_hands(seats, _HANDS)
        tops = STRENGTH_BANDS.values()
        below = [sum(strength <= top for strength in strengths) for top in tops]
        fitted = ", ".join(f"{sorted(chances)[n]:.3f}" for n in below[:-1])
        by_chance = Counter(bisect(cuts, chance) for chance in chances)
        pairs = zip(below, accumulate(by_chance[band] for band in range(len(tops))), strict=True)
        error = max(abs(a - b) for a, b in pairs) / _HANDS
        result = f"shares differ by at most {error:.1%}; the best cuts are {fitted}"
        what = f"Strength bands of {_HANDS:,} hands without suits, {seats} players"
        row(what, result, f"{_MOST_ERROR:.0%}", error <= _MOST_ERROR)


def measured_hands(seats: int, hands: int) -> tuple[list[int], list[float]]:
    """The strengths of random hands, and their chances without suits, from each seat in turn."""
    random, rules = Random(seats), rule_set("bga")
    dealt = [shuffled_deal(seats, random).hands[0] & c.NATURALS for _ in range(hands)]
    bare = (re.sub("[a-z]", "", c.text(hand)) for hand in dealt)
    chances = [hand_value(hand, seats, n % seats, rules).out_first for n, hand in enumerate(bare)]
    return [features(hand).strength for hand in dealt], chances
