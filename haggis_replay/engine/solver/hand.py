"""Precomputes a hand's plays, and a record for each subset of its cards, for `alphabeta`.

The plays come from the rules core, so no combination is defined a second time.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from haggis_replay.engine.compiler import compiled
from haggis_replay.engine.encoding import WILD_SHIFT, Records, encode_reading
from haggis_replay.rules import cards as c
from haggis_replay.rules.cards import HAND_SIZE, NATURALS, WILDS, Cards
from haggis_replay.rules.combinations import Reading
from haggis_replay.rules.plays import legal_plays

SUBSET = np.dtype(
    [
        ("key", "i8"),  # equal only for subsets that play alike
        ("first", "i4"),  # where the subset's plays are listed; 0 until the search needs them
        ("last", "i4"),
        ("history", "i2", (4,)),  # the history heuristic's score, for each kind of position
        ("difficulty", "i2"),  # a guess at how hard these cards are to shed
        ("size", "i1"),
        ("points", "i1"),
    ],
    align=True,
)
"""What is known of one subset of a hand. Its index is a bit mask over the hand's own cards."""

HandArrays: TypeAlias = tuple[Records, NDArray[np.int32]]
"""A hand's subsets, and its lists of plays. A play is `code << CARD_BITS | subset`.

The lists are one array: the length in use, then the whole hand's plays, then those of subsets.
"""

CARD_BITS = HAND_SIZE
CARD_MASK = (1 << CARD_BITS) - 1

_PLAY = np.dtype(
    [("subset", "i4"), ("code", "i4"), ("difficulty", "i4"), ("suited", "?")], align=True
)
_UNPLAYABLE = 10_000


class Hand:
    """A hand's tables. They also serve every position that is reached by playing from it.

    With `largest`, they serve only the subsets of up to that many cards, and are quicker to build.
    """

    def __init__(self, cards: Cards, largest: int = HAND_SIZE) -> None:
        if c.suit_count(cards) > c.SUITS_IN_PLAY[2] or cards.bit_count() > c.HAND_SIZE:
            raise ValueError(f"no hand of a two-player round: {c.text(cards)}")
        self.cards = cards
        singles = c.singles(cards)
        self._bits = {card: 1 << index for index, card in enumerate(singles)}

        # Of one shape made from the same cards, the highest reading leaves the fewest answers.
        legal = legal_plays(cards, largest=min(largest, len(singles)))
        strongest = {(play, reading[:3]): (play, reading) for play, reading in legal}
        plays = np.array([self._play_record(*play) for play in strongest.values()], _PLAY)

        subsets = np.zeros(1 << len(singles), SUBSET)
        _fill_sizes(subsets, np.array([c.points(card) for card in singles]))
        _fill_difficulties(subsets, plays)
        _fill_keys(subsets, plays, np.array([card.bit_length() - 1 for card in singles]))

        # There is room for every subset's list. Little is filled, so little memory is touched.
        size = 1 + sum(len(subsets) >> play.bit_count() for play, _ in strongest)
        lists = np.empty(size, np.int32)
        end = 1 + len(plays)
        lists[1:end] = np.sort(plays["code"] << CARD_BITS | plays["subset"])
        subsets[-1]["first"], subsets[-1]["last"], lists[0] = 1, end, end
        self.arrays: HandArrays = subsets, lists

    def subset(self, cards: Cards) -> int:
        """The index of these cards among the hand's subsets."""
        return sum(map(self._bits.__getitem__, c.singles(cards)))

    def _play_record(self, cards: Cards, reading: Reading) -> tuple[int, int, int, bool]:
        subset, code = self.subset(cards), encode_reading(reading)
        return subset, code, _difficulty(cards, reading), _needs_suits(cards, reading)


def _difficulty(cards: Cards, reading: Reading) -> int:
    """A guess at how hard a play is to get rid of. Bombs and lone wilds help: they win the lead."""
    if reading.kind == "bomb":
        return -10
    if not cards & NATURALS:
        return 6 - reading.top
    return 30 - reading.top + 10 * (cards & WILDS).bit_count()


def _needs_suits(cards: Cards, reading: Reading) -> bool:
    """Whether the play could fail if its cards had other suits."""
    return reading.kind != "set" and (cards & NATURALS).bit_count() > reading.width


@compiled(allocates=True)
def _fill_sizes(subsets: Records, card_points: NDArray[np.int64]) -> None:
    """Give each subset its number of cards and its card points."""
    for index, points in enumerate(card_points):
        for subset in range(1 << index):
            subsets[subset | 1 << index]["size"] = subsets[subset]["size"] + 1
            subsets[subset | 1 << index]["points"] = subsets[subset]["points"] + points


@compiled(allocates=True)
def _fill_difficulties(subsets: Records, plays: Records) -> None:
    """Give each subset the least total difficulty of any way to split it into plays."""
    for subset in range(1, len(subsets)):
        subsets[subset]["difficulty"] = _UNPLAYABLE
    # Some play takes a subset's first card and leaves only later cards, which are already done.
    first = len(subsets) >> 1
    while first:
        for play in plays:
            cards = play["subset"]
            if cards & -cards != first:
                continue
            others = rest = (len(subsets) - first) & ~cards
            while True:
                whole = subsets[rest | cards]
                total = subsets[rest]["difficulty"] + play["difficulty"]
                whole["difficulty"] = min(whole["difficulty"], total)
                if not rest:
                    break
                rest = (rest - 1) & others
        first >>= 1


@compiled(allocates=True)
def _fill_keys(subsets: Records, plays: Records, positions: NDArray[np.int64]) -> None:
    """Give each subset a key that is equal only for subsets that play alike, in any hand.

    The key holds the number of cards of each rank and, with the suits in sorted order, the cards
    that are in some play which depends on suits.
    """
    suited = np.zeros(len(subsets), np.int64)
    cards = np.zeros(len(subsets), np.int64)
    tally = np.zeros(len(subsets), np.int64)
    for play in plays:
        if play["suited"]:
            suited[play["subset"]] = play["subset"]
    for index, position in enumerate(positions):
        bit = 1 << index
        natural = position < WILD_SHIFT
        digit = 8 * 5 ** (position % 9) if natural else 1 << position - WILD_SHIFT
        for subset in range(bit):
            cards[subset | bit] = cards[subset] | 1 << position
            tally[subset | bit] = tally[subset] + digit
        for subset in range(len(subsets)):
            suited[subset] |= suited[subset & ~bit]
    for subset in range(len(subsets)):
        subsets[subset]["key"] = tally[subset] << 36 | _sort_suits(cards[suited[subset]])


@compiled(allocates=True)
def _sort_suits(cards: Cards) -> Cards:
    """The cards with their suits put in a canonical order, in 36 bits for four suits."""
    packed = 0
    for suit in range(5):
        ranks, index = cards >> 9 * suit & 511, 0
        for other in range(5):
            index += (cards >> 9 * other & 511) * 5 + other > ranks * 5 + suit
        packed |= ranks << 9 * index
    return packed
