"""What a player knows for certain at a decision, and which plays that leaves possible."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

from haggis_replay.replays.lines import without_suits
from haggis_replay.rules import cards as c
from haggis_replay.rules.cards import NATURALS, WILDS, Cards
from haggis_replay.rules.combinations import Reading, Readings, readings
from haggis_replay.rules.plays import legal_plays
from haggis_replay.rules.round import RoundState, turn_order

ReadPlay: TypeAlias = tuple[Cards, Reading]


class Opponent(NamedTuple):
    """What shows of another player's hand."""

    name: str
    hidden: int
    wilds: Cards

    @property
    def cards_left(self) -> int:
        return self.hidden + self.wilds.bit_count()


class Knowledge(NamedTuple):
    """The cards as the player on turn sees them.

    If the log has no suits, those here are arbitrary. The player is then given only the plays that
    any suits allow, and the opponents every play that some suits allow.
    """

    hand: Cards
    unseen: Cards
    """The natural cards that may be in another hand."""
    opponents: tuple[Opponent, ...]
    """Those who still hold cards, in the order of play."""
    has_suits: bool
    bars_natural_bombs: bool = False
    """Whether to suppose that no opponent holds a 3-5-7-9 bomb."""

    @classmethod
    def of(
        cls, state: RoundState, players: Sequence[str], seat: int, has_suits: bool
    ) -> "Knowledge":
        """What a seat knows of a round with suits. No other hand is read."""
        seen = state.seen_by(seat)
        suits = c.SUITS_IN_PLAY[state.seats]
        if not has_suits:
            ranks = c.ranks_in(seen.placed)
            unseen = _in_fewest_suits({rank: suits - ranks.count(rank) for rank in c.RANKS})
        elif c.suit_count(seen.placed) == suits:
            unseen = c.suits_of(seen.placed) ^ seen.placed
        else:  # until two players have shown a fourth suit, any suit may be in the deck
            unseen = NATURALS ^ seen.placed
        opponents = []
        for other in turn_order(seat, state.cards_left)[:-1]:
            wilds = seen.holdable[other] & WILDS
            hidden = state.cards_left[other] - wilds.bit_count()
            opponents.append(Opponent(players[other], hidden, wilds))
        return cls(seen.holdable[seat], unseen, tuple(opponents), has_suits)

    def plays(self, on_table: Readings = frozenset()) -> list[ReadPlay]:
        """The plays that the player can certainly make, on a play or as a lead."""
        return [play for play in legal_plays(self.hand, on_table) if self._is_certain(play)]

    def last_play(self) -> ReadPlay | None:
        """The whole hand as one play, if it certainly is one."""
        plays = ((self.hand, reading) for reading in readings(self.hand))
        return max(filter(self._is_certain, plays), default=None)

    def answers(self, index: int, reading: Reading) -> list[ReadPlay]:
        """Every play with which one opponent could beat a reading, on some possible hand."""
        _, hidden, wilds = self.opponents[index]
        plays = legal_plays((self.unseen if hidden else 0) | wilds, frozenset([reading]))
        bomb_limit = 0 if self.bars_natural_bombs else hidden
        return [
            (cards, read)
            for cards, read in plays
            if (cards & NATURALS).bit_count() <= (bomb_limit if read.kind == "bomb" else hidden)
        ]

    def all_answers(self, reading: Reading) -> list[tuple[Opponent, ReadPlay]]:
        """Each opponent with each of their `answers`."""
        opponents = enumerate(self.opponents)
        return [(each, play) for index, each in opponents for play in self.answers(index, reading)]

    def after_own(self, cards: Cards) -> "Knowledge":
        """What is known once the player has played these cards."""
        return self._replace(hand=self.hand ^ cards)

    def after_answer(self, index: int, cards: Cards) -> "Knowledge":
        """What is known once an opponent has played these cards."""
        opponents, (name, hidden, wilds) = list(self.opponents), self.opponents[index]
        opponents[index] = Opponent(name, hidden - (cards & NATURALS).bit_count(), wilds & ~cards)
        unseen = self.unseen & ~cards
        if not self.has_suits:
            unseen = _in_fewest_suits(Counter(c.ranks_in(unseen)))
        return self._replace(unseen=unseen, opponents=tuple(opponents))

    def text(self, cards: Cards) -> str:
        """The cards as the log would write them."""
        return c.text(cards) if self.has_suits else without_suits(c.text(cards))

    def _is_certain(self, play: ReadPlay) -> bool:
        cards, reading = play
        return self.has_suits or reading.kind == "set" or (cards & NATURALS).bit_count() <= 1


def _in_fewest_suits(counts: Mapping[int, int]) -> Cards:
    """So many cards of each rank, in the first suits, where they make the most sequences."""
    return sum(c.card(rank, suit) for rank, held in counts.items() for suit in range(held))
