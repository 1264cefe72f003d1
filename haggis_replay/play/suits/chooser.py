"""A bounded search for suits that meet every need of a round."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import combinations, groupby, product
from random import Random
from typing import NamedTuple

from haggis_replay.play.suits.outlines import Need
from haggis_replay.rules import cards as c
from haggis_replay.rules.cards import ALL_RANKS, OF_RANK, OF_SUIT, Cards

MAX_STEPS = 20_000
"""For all the searches of one round."""


class Undecided(Exception):
    """The search ran out of steps."""


class Named(NamedTuple):
    """The natural cards whose suits the log gives."""

    owned: tuple[Cards, ...]
    """By seat: in its dealt hand, or in one of its plays."""
    spent: Cards
    """Played by name, or in the haggis, so that no bare card of a play can be one of them."""

    @property
    def cards(self) -> Cards:
        return sum(self.owned) | self.spent


def deck_with(named: Cards, seats: int, suits: Iterable[Cards] = OF_SUIT) -> Cards:
    """The suits of the named cards, and then the first of the others that a deck has room for."""
    deck = c.suits_of(named)
    for suit in suits:
        if c.suit_count(deck) < c.SUITS_IN_PLAY[seats]:
            deck |= suit
    return deck


def draw(pile: Cards, ranks: Iterable[int]) -> Cards | None:
    """A card of each of these ranks, whatever its suit; None if the pile runs out."""
    left = pile
    for rank in ranks:
        of_rank = left & OF_RANK[rank]
        if not of_rank:
            return None
        left ^= of_rank & -of_rank
    return pile ^ left


def ranks_in(cards: Cards) -> list[int]:
    return [(card.bit_length() - 1) % len(c.RANKS) + 2 for card in c.singles(cards)]


class Chooser:
    """Gives cards to the plays that have needs, lowest ranks first, and backs up at a dead end.

    Any cards that are left will do for the other plays, since their ranks have been counted.
    `hands` are stand-ins for the dealt hands, right only in their ranks.
    """

    def __init__(self, hands: Sequence[Cards], named: Named, deck: Cards, steps: int) -> None:
        self.steps = steps
        self._hands, self._named = hands, named
        self._pool = deck & ~named.cards
        self._spare = [owned & ~named.spent for owned in named.owned]
        self._dead_ends: set[tuple[int, ...]] = set()

    def choose(
        self, needs: Mapping[Cards, Need], random: Random | None = None
    ) -> dict[Cards, Cards] | None:
        """For each play, the cards for its bare ranks; None if no choice meets every need."""
        plays = sorted(needs, key=lambda play: needs[play].outline.bare)
        self._needs = [needs[play] for play in plays]
        self._options = [self._options_for(need, random) for need in self._needs]
        self._dead_ends.clear()
        chosen = self._extend(0, 0, self._room()) if all(self._options) else None
        return None if chosen is None else dict(zip(plays, chosen, strict=True))

    def _options_for(self, need: Need, random: Random | None) -> list[Cards]:
        barred = ~(self._pool | self._spare[need.seat])
        named_suits = c.suits_of(need.outline.named) if need.outline.named else 0
        every = _fillings(need.outline.bare, named_suits, need.suit_counts)
        options = [cards for cards in every if not cards & barred]
        if random:
            random.shuffle(options)
        return options

    def _room(self) -> Cards:
        """Stand-ins for the cards with no name, in each hand that has named cards to spare too."""
        return sum(
            hand ^ (draw(hand, ranks_in(owned)) or 0)
            for hand, owned, spare in zip(self._hands, self._named.owned, self._spare, strict=True)
            if spare
        )

    def _extend(self, index: int, used: Cards, room: Cards) -> list[Cards] | None:
        if index == len(self._needs):
            return []
        if self._dead_ends and self._outlook(index, used, room) in self._dead_ends:
            return None
        seat = self._needs[index].seat
        for cards in self._options[index]:
            if cards & used:
                continue
            self.steps -= 1
            if self.steps < 0:
                raise Undecided
            filled: Cards | None = 0
            if self._spare[seat]:
                filled = draw(room & self._hands[seat], ranks_in(cards & self._pool))
            if filled is not None:
                rest = self._extend(index + 1, used | cards, room ^ filled)
                if rest is not None:
                    return [cards, *rest]
        self._dead_ends.add(self._outlook(index, used, room))
        return None

    def _outlook(self, index: int, used: Cards, room: Cards) -> tuple[int, ...]:
        """All that matters to the needs from `index` on. Suits that nobody names are alike."""
        ahead = _FROM_RANK[self._needs[index].outline.bare[0]]
        used, named = used & ahead, self._named.cards
        blank = sorted([used >> 9 * n & ALL_RANKS for n, s in enumerate(OF_SUIT) if not s & named])
        return index, room & ahead, used & c.suits_of(named) if named else 0, *blank


_FROM_RANK = {low: sum(OF_RANK[rank] for rank in range(low, 11)) for low in c.RANKS}


@lru_cache(maxsize=1 << 12)
def _fillings(bare: tuple[int, ...], named_suits: Cards, counts: frozenset[int]) -> list[Cards]:
    """Every choice of suits for these ranks that, with the named ones, makes so many suits."""
    by_rank = [(rank, len(list(same))) for rank, same in groupby(bare)]
    found: set[Cards] = set()
    for suits in map(sum, combinations(OF_SUIT, max(counts))):
        if suits & named_suits == named_suits:
            places = (combinations(c.singles(suits & OF_RANK[rank]), n) for rank, n in by_rank)
            found.update(sum(map(sum, choice)) for choice in product(*places))
    return sorted(cards for cards in found if c.suit_count(cards | named_suits) in counts)
