"""A hand laid out for the search: its plays, and a record for every part of it that may be left.

The plays come from the rules core, so no combination is defined a second time.
"""

import numpy as np
from numpy.typing import NDArray

from haggis_replay.bots.compiler import compiled
from haggis_replay.bots.solver.layout import CARD_BITS, PART, Laid, Records, encode
from haggis_replay.rules import cards as c
from haggis_replay.rules.cards import NATURALS, WILDS, Cards
from haggis_replay.rules.combinations import Reading
from haggis_replay.rules.plays import legal_plays

_PLAY = np.dtype([("part", "i4"), ("code", "i4"), ("effort", "i4"), ("suited", "?")], align=True)
_NEVER = 10_000


class Hand:
    def __init__(self, cards: Cards) -> None:
        if c.suit_count(cards) > c.SUITS_IN_PLAY[2] or cards.bit_count() > c.HAND_SIZE:
            raise ValueError(f"no hand of a two-player round: {c.text(cards)}")
        self.cards = cards
        singles = c.singles(cards)
        self._bits = {card: 1 << index for index, card in enumerate(singles)}

        # Of one shape made from the same cards, the highest reading leaves the fewest answers.
        strongest = {(play, reading[:3]): (play, reading) for play, reading in legal_plays(cards)}
        plays = np.array([self._record(*play) for play in strongest.values()], _PLAY)

        parts = np.zeros(1 << len(singles), PART)
        _count(parts, np.array([c.points(card) for card in singles]))
        _estimate_efforts(parts, plays)
        _identify(parts, plays, np.array([card.bit_length() - 1 for card in singles]))

        # There is room for every part's list, but the search fills, and so touches, little of it.
        lists = np.empty(1 + sum(len(parts) >> play.bit_count() for play, _ in strongest), np.int32)
        end = 1 + len(plays)
        lists[1:end] = np.sort(plays["code"] << CARD_BITS | plays["part"])
        parts[-1]["first"], parts[-1]["last"], lists[0] = 1, end, end
        self.laid: Laid = parts, lists

    def part(self, cards: Cards) -> int:
        return sum(map(self._bits.__getitem__, c.singles(cards)))

    def _record(self, cards: Cards, reading: Reading) -> tuple[int, int, int, bool]:
        return self.part(cards), encode(reading), _effort(cards, reading), _suited(cards, reading)


def _effort(cards: Cards, reading: Reading) -> int:
    """A guess at how hard a play is to get rid of. Bombs and lone wilds help: they win the lead."""
    if reading.kind == "bomb":
        return -10
    if not cards & NATURALS:
        return 6 - reading.top
    return 30 - reading.top + 10 * (cards & WILDS).bit_count()


def _suited(cards: Cards, reading: Reading) -> bool:
    """Whether the play could fail if its cards had other suits."""
    return reading.kind != "set" and (cards & NATURALS).bit_count() > reading.width


@compiled(allocates=True)
def _count(parts: Records, card_points: NDArray[np.int64]) -> None:
    for index, points in enumerate(card_points):
        for part in range(1 << index):
            parts[part | 1 << index]["size"] = parts[part]["size"] + 1
            parts[part | 1 << index]["points"] = parts[part]["points"] + points


@compiled(allocates=True)
def _estimate_efforts(parts: Records, plays: Records) -> None:
    """Give each part the least total effort of any way to split it into plays."""
    for part in range(1, len(parts)):
        parts[part]["effort"] = _NEVER
    # Some play takes a part's first card, and leaves only later cards, which are done by then.
    first = len(parts) >> 1
    while first:
        for play in plays:
            cards = play["part"]
            if cards & -cards != first:
                continue
            others = rest = (len(parts) - first) & ~cards
            while True:
                whole = parts[rest | cards]
                whole["effort"] = min(whole["effort"], parts[rest]["effort"] + play["effort"])
                if not rest:
                    break
                rest = (rest - 1) & others
        first >>= 1


@compiled(allocates=True)
def _identify(parts: Records, plays: Records, positions: NDArray[np.int64]) -> None:
    """Give each part a key that only parts which play alike share, in this hand or any other.

    It holds the number of cards of each rank and, with the suits in sorted order, the cards that
    are in some play which depends on suits.
    """
    suited = np.zeros(len(parts), np.int64)
    cards = np.zeros(len(parts), np.int64)
    tally = np.zeros(len(parts), np.int64)
    for play in plays:
        if play["suited"]:
            suited[play["part"]] = play["part"]
    for index, position in enumerate(positions):
        bit = 1 << index
        natural = position < 45
        digit = 8 * 5 ** (position % 9) if natural else 1 << position - 45
        for part in range(bit):
            cards[part | bit] = cards[part] | 1 << position
            tally[part | bit] = tally[part] + digit
        for part in range(len(parts)):
            suited[part] |= suited[part & ~bit]
    for part in range(len(parts)):
        parts[part]["key"] = tally[part] << 36 | _sort_suits(cards[suited[part]])


@compiled(allocates=True)
def _sort_suits(cards: Cards) -> Cards:
    packed = 0
    for suit in range(5):
        ranks, place = cards >> 9 * suit & 511, 0
        for other in range(5):
            place += (cards >> 9 * other & 511) * 5 + other > ranks * 5 + suit
        packed |= ranks << 9 * place
    return packed
