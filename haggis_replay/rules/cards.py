"""Cards as bit masks, and the constants of the deck.

A mask has nine bits for each of the five suits, then one each for the wilds J, Q and K.
A card that is not wild is called natural.
"""

from collections.abc import Collection
from functools import lru_cache
from typing import TypeAlias

Cards: TypeAlias = int
"""A group of cards, one bit for each."""
Ranks: TypeAlias = int
"""Natural ranks without their suits. Bit 0 is the 2."""

SUITS = "bgory"
RANKS = range(2, 11)
RANK_NAMES = {rank: str(rank) for rank in RANKS} | {11: "J", 12: "Q", 13: "K"}
RANK_NUMBERS = {name: rank for rank, name in RANK_NAMES.items()}

DEALT_NATURALS = 14
HAND_SIZE = 17
# These three are keyed by the number of players.
HAGGIS_SIZE = {2: 8, 3: 3}
SUITS_IN_PLAY = {2: 4, 3: 5}
ROUND_POINTS = {2: 36, 3: 50}


def card(rank: int, suit: int) -> Cards:
    """The mask of one natural card. `suit` is an index into `SUITS`."""
    return 1 << (9 * suit + rank - 2)


JACK, QUEEN, KING = 1 << 45, 1 << 46, 1 << 47
WILDS = JACK | QUEEN | KING
WILD_NAMES = ("J", "Q", "K")
NATURALS = JACK - 1
ALL_RANKS: Ranks = 0b111111111
OF_SUIT = [ALL_RANKS << 9 * suit for suit in range(5)]
OF_RANK = {rank: sum(card(rank, suit) for suit in range(5)) for rank in RANKS}
_LOWER_RANKS = NATURALS ^ OF_RANK[10]
POINT_CARDS = OF_RANK[3] | OF_RANK[5] | OF_RANK[7] | OF_RANK[9]

CARDS = {
    f"{rank}{letter}": card(rank, suit) for rank in RANKS for suit, letter in enumerate(SUITS)
} | {"J": JACK, "Q": QUEEN, "K": KING}
"""Every card by name, in the order that logs write them."""


def mask(names: Collection[str]) -> Cards:
    """The mask of the named cards. A repeated name counts once."""
    cards = sum(map(CARDS.__getitem__, names))
    return cards if cards.bit_count() == len(names) else mask(set(names))


@lru_cache(maxsize=1 << 14)
def names(cards: Cards) -> tuple[str, ...]:
    """The names of the cards in a mask, in the order that logs write them."""
    return tuple([name for name, bit in CARDS.items() if cards & bit])


def text(cards: Cards) -> str:
    """The cards in a mask, as a log writes them.

    >>> text(mask(["K", "10b", "2r"]))
    '2r 10b K'
    """
    return " ".join(names(cards))


def singles(cards: Cards) -> list[Cards]:
    """One mask for each of the cards."""
    found = []
    while cards:
        found.append(cards & -cards)
        cards &= cards - 1
    return found


def ranks_of(cards: Cards) -> Ranks:
    """The ranks of the natural cards, as a mask."""
    return (cards | cards >> 9 | cards >> 18 | cards >> 27 | cards >> 36) & ALL_RANKS


def ranks_in(cards: Cards) -> list[int]:
    """The rank of each natural card, as a number."""
    return [(card.bit_length() - 1) % len(RANKS) + 2 for card in singles(cards)]


def suits_of(cards: Cards) -> Cards:
    """Every card of the suits that `cards` are in."""
    return sum([suit for suit in OF_SUIT if cards & suit])


def suit_count(cards: Cards) -> int:
    """How many suits the natural cards are in."""
    # Adding 255 to a suit's lower eight bits carries into its ninth, unless they are all 0.
    return (((cards & _LOWER_RANKS) + _LOWER_RANKS | cards) & OF_RANK[10]).bit_count()


def points(cards: Cards) -> int:
    """The card points: 1 for each 3, 5, 7 and 9, and 2, 3 and 5 for J, Q and K."""
    wilds = 2 * bool(cards & JACK) + 3 * bool(cards & QUEEN) + 5 * bool(cards & KING)
    return (cards & POINT_CARDS).bit_count() + wilds
