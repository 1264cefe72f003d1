"""The deal, as far as it is known."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from haggis_replay.rules import cards as c
from haggis_replay.rules.breaches import Breach, Illegal
from haggis_replay.rules.cards import Cards


class Deal(NamedTuple):
    """Natural cards. A hand or a haggis that is not known is 0."""

    hands: Sequence[Cards]
    haggis: Cards = 0

    @property
    def known(self) -> Cards:
        return sum(self.hands) + self.haggis


def shuffled_deal(seats: int, random: Random) -> Deal:
    deck = c.singles(sum(random.sample(c.OF_SUIT, c.SUITS_IN_PLAY[seats])))
    random.shuffle(deck)
    size = c.DEALT_NATURALS
    hands = [sum(deck[size * seat : size * (seat + 1)]) for seat in range(seats)]
    return Deal(hands, sum(deck[size * seats :]))


def check_deal(hands: Sequence[Sequence[str]], haggis: Sequence[str]) -> Deal:
    """The deal that these card names make, if the deck can give it. Unknown parts are empty."""
    deal = Deal([c.mask(hand) for hand in hands], c.mask(haggis))
    seen = deal.haggis
    for seat, hand in enumerate(deal.hands):
        listed = hands[seat]
        if hand & c.WILDS:
            raise Illegal(Breach.WILD_DEALT, seat)
        if listed and len(listed) != c.DEALT_NATURALS:
            raise Illegal(Breach.HAND_SIZE, seat)
        if hand & seen or hand.bit_count() < len(listed):
            raise Illegal(Breach.DEALT_TWICE, seat)
        seen |= hand
    if deal.haggis & c.WILDS:
        raise Illegal(Breach.WILD_DEALT)
    if haggis and len(haggis) != c.HAGGIS_SIZE[len(hands)]:
        raise Illegal(Breach.HAGGIS_SIZE)
    if deal.haggis.bit_count() < len(haggis):
        raise Illegal(Breach.DEALT_TWICE)
    if len(hands) == 2 and c.suit_count(seen) > c.SUITS_IN_PLAY[2]:
        raise Illegal(Breach.FIVE_SUITS_DEALT)
    return deal
