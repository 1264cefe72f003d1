"""The deal and the play of one round.

`RoundState` is the one implementation of the rules of betting and of tricks. It is mutable, since
an audit cannot afford a new object for each move.
"""

from collections.abc import Sequence
from enum import Enum, auto
from random import Random
from typing import Self, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from haggis_replay.rules import cards as c
from haggis_replay.rules.cards import HAND_SIZE, NATURALS, WILDS, Cards
from haggis_replay.rules.combinations import (
    BOMBS,
    Play,
    Reading,
    Readings,
    beating,
    read_play,
    resolve_readings,
)
from haggis_replay.rules.plays import legal_plays
from haggis_replay.rules.rulesets import RuleSet

_EMPTY_TABLE: Readings = frozenset()
_BOMBS = frozenset(BOMBS.values())
_CLOCKWISE = {2: [[1, 0], [0, 1]], 3: [[1, 2, 0], [2, 0, 1], [0, 1, 2]]}
"""By the number of players: the seats after each seat, ending with itself."""


class Breach(Enum):
    """The ways in which a deal or a move can break the rules."""

    HAND_SIZE = auto()
    HAGGIS_SIZE = auto()
    WILD_DEALT = auto()
    DEALT_TWICE = auto()
    FIVE_SUITS_DEALT = auto()
    ROUND_OVER = auto()
    GIFT_MISSING = auto()
    GIFT_NOT_DUE = auto()
    WRONG_GIVER = auto()
    WRONG_RECEIVER = auto()
    BET_SIZE = auto()
    SECOND_BET = auto()
    LATE_BET = auto()
    OUT_OF_TURN = auto()
    PASS_ON_LEAD = auto()
    NOT_HELD = auto()
    FIFTEENTH_CARD = auto()
    FIFTH_SUIT = auto()
    NO_COMBINATION = auto()
    DOES_NOT_BEAT = auto()
    # For cards logged without suits: the ranks are legal, but no choice of suits is.
    SUITS_NOT_HELD = auto()
    SUITS_DO_NOT_COMBINE = auto()
    SUITS_DO_NOT_BEAT = auto()


class Illegal(Exception):
    """Raised for an illegal deal or move. The round's state is left unchanged."""

    def __init__(self, breach: Breach, seat: int | None = None) -> None:
        super().__init__(breach, seat)
        self.breach = breach
        self.seat = seat
        """The player at fault, where that is not simply the one who moved."""


class Deal(Struct, frozen=True):
    """The natural cards dealt. A hand or a haggis that is not known is 0."""

    hands: Sequence[Cards]
    haggis: Cards = 0

    @property
    def known(self) -> Cards:
        """All the cards whose place is known."""
        return sum(self.hands) + self.haggis


def shuffled_deal(seats: int, random: Random) -> Deal:
    """A random deal. Two players use four of the five suits, chosen at random."""
    deck = c.singles(sum(random.sample(c.OF_SUIT, c.SUITS_IN_PLAY[seats])))
    random.shuffle(deck)
    size = c.DEALT_NATURALS
    hands = [sum(deck[size * seat : size * (seat + 1)]) for seat in range(seats)]
    return Deal(hands, sum(deck[size * seats :]))


def check_deal(hands: Sequence[Sequence[str]], haggis: Sequence[str]) -> Deal:
    """The deal with these card names, or `Illegal`. A part that is not known is an empty list."""
    if not (haggis or any(hands)):
        return Deal([0] * len(hands))
    deal = Deal(list(map(c.mask, hands)), c.mask(haggis))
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


def turn_order(seat: int, cards_left: Sequence[int]) -> list[int]:
    """The seats that still hold cards, clockwise after `seat`, which itself comes last."""
    return [other for other in _CLOCKWISE[len(cards_left)][seat] if cards_left[other]]


def trick_leader(winner: int, cards_left: Sequence[int]) -> int:
    """The seat that leads after a trick: its winner or, if they are out, the next with cards."""
    return winner if cards_left[winner] else turn_order(winner, cards_left)[0]


Played: TypeAlias = tuple[int, Play, Readings]
"""A seat, its play, and the readings of it that beat the play before."""


class Trick(Struct):
    """A finished trick."""

    plays: list[Played]
    points: int
    winner: int
    bombed: bool
    receiver: int | None
    """Who takes the cards; None until a bomber has chosen."""


class Exit(Struct, frozen=True):
    """A player going out, and what each seat held at that moment."""

    seat: int
    cards_left: tuple[int, ...]
    wilds_left: tuple[int, ...]


class RoundState:
    """A round in play. `bet`, `play`, `pass_turn` and `give` make a move or raise `Illegal`."""

    read = staticmethod(read_play)
    """Turns a move's `play` and `as` fields into the argument of `play`."""

    def __init__(self, rules: RuleSet, deal: Deal) -> None:
        self.rules = rules
        self.deal = deal
        self.seats = len(deal.hands)
        self.placed = deal.known
        """The natural cards that the known parts of the deal hold, or that have been played."""
        self.holdable = [(hand or NATURALS ^ self.placed) | WILDS for hand in deal.hands]
        """What each seat holds or, where its hand is unknown, may hold."""
        self.cards_left = [HAND_SIZE] * self.seats
        self.declared: dict[int, int] = {}
        self.stakes = [0] * self.seats
        """The bets that count. One declared after a player went out is void, and stakes 0."""
        self.turn: int | None = None
        """None before the first lead, while a gift is due, and after the end."""
        self.trick: list[Played] = []
        self.on_table = _EMPTY_TABLE
        self.tricks: list[Trick] = []
        self.exits: list[Exit] = []
        self.over = False
        self._open_gift: Trick | None = None
        self._exits_to_end = rules.exits(self.seats)
        self._trick_points = 0
        self._next = [*range(1, self.seats), 0]

    @property
    def giver(self) -> int | None:
        """The bomber who must now choose who receives the trick."""
        gift = self._open_gift
        return gift.winner if gift and gift.receiver is None else None

    def to_move(self, leader: int | None) -> int | None:
        """The seat to play, pass or give: `leader` before the first card, and None at the end."""
        if not self.trick and not self.tricks:
            return leader
        return self.turn if self.giver is None else self.giver

    def bet(self, seat: int, amount: int) -> None:
        self._check_in_play()
        if amount not in self.rules.bet_sizes:
            raise Illegal(Breach.BET_SIZE)
        if seat in self.declared:
            raise Illegal(Breach.SECOND_BET)
        if self.too_late_to_bet(seat):
            raise Illegal(Breach.LATE_BET)
        self.declared[seat] = amount
        self.stakes[seat] = 0 if self.exits else amount
        self._open_gift = None

    def too_late_to_bet(self, seat: int) -> bool:
        if self.rules.bets == "before_play":
            return min(self.cards_left) < HAND_SIZE
        return self.cards_left[seat] < HAND_SIZE

    def play(self, seat: int, play: Play) -> None:
        if seat != self.turn:
            self.check_first_lead()
        cards, held = play.cards, self.holdable[seat]
        if cards & held != cards:
            raise Illegal(Breach.NOT_HELD)
        newly_seen = 0 if self.deal.hands[seat] else cards & NATURALS
        if newly_seen and (breach := self.unknown_hand_breach(seat, newly_seen)):
            raise Illegal(breach)
        fits = beating(self.on_table, play.readings) if self.trick else play.readings
        if not fits:
            raise Illegal(Breach.DOES_NOT_BEAT if play.readings else Breach.NO_COMBINATION)

        self.holdable[seat] = held ^ cards
        if newly_seen:
            self.placed |= newly_seen
            for other in range(self.seats):
                self.holdable[other] &= ~newly_seen
        self.trick.append((seat, play, fits))
        self.on_table = fits
        self._trick_points += play.points
        self._open_gift = None
        self.turn = self._next[seat]
        self.cards_left[seat] = left = self.cards_left[seat] - play.size
        if not left:
            self._go_out(seat)

    def pass_turn(self, seat: int) -> None:
        if seat != self.turn:
            self.check_first_lead()
        if not self.trick:
            raise Illegal(Breach.PASS_ON_LEAD)
        # The trick ends when the turn comes back to the last player, or goes past their seat.
        last_player = self.trick[-1][0]
        if self._next[seat] == last_player or (seat + 1) % self.seats == last_player:
            self._end_trick()
        else:
            self.turn = self._next[seat]

    def give(self, seat: int, receiver: int) -> None:
        """Give the trick that `seat` has just won with a bomb to an opponent."""
        gift = self._open_gift
        if gift is None:
            raise Illegal(Breach.ROUND_OVER if self.over else Breach.GIFT_NOT_DUE)
        if seat != gift.winner:
            raise Illegal(Breach.WRONG_GIVER)
        if receiver == seat or gift.receiver not in (None, receiver):
            raise Illegal(Breach.WRONG_RECEIVER)
        gift.receiver = receiver
        self._open_gift = None
        self._after_trick(seat)

    def resolved_readings(self) -> list[Reading]:
        """One reading for each play so far, in order."""
        tricks = [trick.plays for trick in self.tricks] + [self.trick]
        return [r for plays in tricks for r in resolve_readings([fits for _, _, fits in plays])]

    def played(self) -> list[Played]:
        """Every play so far, in order."""
        return [played for trick in self.tricks for played in trick.plays] + self.trick

    def played_by(self, seat: int) -> Cards:
        """All the cards that a seat has played."""
        return sum(play.cards for player, play, _ in self.played() if player == seat)

    def captured(self, seat: int) -> int:
        """The card points that a seat has taken so far, in tricks won or given to it."""
        return sum(trick.points for trick in self.tricks if trick.receiver == seat)

    def held(self, seat: int) -> tuple[str, ...]:
        """The names of the cards left in a hand that is known."""
        return c.names(self.holdable[seat])

    def legal_bets(self, seat: int) -> tuple[int, ...]:
        """The amounts that a seat may declare now."""
        closed = self.over or self.giver is not None or seat in self.declared
        return () if closed or self.too_late_to_bet(seat) else self.rules.bet_sizes

    def legal_plays(self, seat: int) -> list[tuple[tuple[str, ...], Reading]]:
        """Each play that `play` would accept from the seat in its turn, with each reading."""
        plays = legal_plays(self.holdable[seat], self.on_table)
        if not self.deal.hands[seat]:
            plays = [p for p in plays if not self.unknown_hand_breach(seat, p[0] & NATURALS)]
        return [(c.names(cards), reading) for cards, reading in plays]

    def restarted(self) -> "RoundState":
        """A new state at the start of the same deal."""
        return RoundState(self.rules, self.deal)

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        twin.holdable, twin.cards_left = self.holdable[:], self.cards_left[:]
        twin.declared, twin.stakes = dict(self.declared), self.stakes[:]
        twin.trick, twin.tricks = self.trick[:], self.tricks[:]
        twin.exits, twin._next = self.exits[:], self._next[:]
        if self._open_gift:  # the one ended trick that can still change
            twin.tricks[-1] = twin._open_gift = replace(self._open_gift)
        return twin

    def seen_by(self, seat: int) -> "RoundState":
        """The state that the same moves give when only this seat's hand is known."""
        view, own = self.copy(), self.deal.hands[seat]
        unplayed = self.deal.haggis
        for dealt, holdable in zip(self.deal.hands, self.holdable, strict=True):
            unplayed |= dealt & holdable
        view.deal = Deal([own if other == seat else 0 for other in range(self.seats)])
        view.placed = self.placed & ~unplayed | own
        unseen = NATURALS ^ view.placed
        view.holdable = [unseen | cards & WILDS for cards in self.holdable]
        if own:
            view.holdable[seat] = self.holdable[seat]
        return view

    def check_first_lead(self) -> None:
        """Refuse a move by a seat that is not on turn, unless the first lead is still open."""
        self._check_in_play()
        if self.turn is not None:
            raise Illegal(Breach.OUT_OF_TURN)

    def unknown_hand_breach(self, seat: int, naturals: Cards) -> Breach | None:
        """The rule, if any, that these cards would break in a hand that is not known."""
        wilds_left = (self.holdable[seat] & WILDS).bit_count()
        if naturals.bit_count() > self.cards_left[seat] - wilds_left:
            return Breach.FIFTEENTH_CARD
        if self.seats == 2 and c.suit_count(self.placed | naturals) > c.SUITS_IN_PLAY[2]:
            return Breach.FIFTH_SUIT
        return None

    def _check_in_play(self) -> None:
        if self.over:
            raise Illegal(Breach.ROUND_OVER)
        if self._open_gift and self.giver is not None:
            raise Illegal(Breach.GIFT_MISSING, self.giver)

    def _go_out(self, seat: int) -> None:
        wilds_left = tuple([(cards & WILDS).bit_count() for cards in self.holdable])
        self.exits.append(Exit(seat, tuple(self.cards_left), wilds_left))
        if len(self.exits) == self._exits_to_end:
            self._end_trick()
        else:
            self._next = [turn_order(other, self.cards_left)[0] for other in range(self.seats)]

    def _end_trick(self) -> None:
        winner = self.trick[-1][0]
        bombed = self.on_table <= _BOMBS
        receiver = self._fixed_receiver(winner) if bombed else winner
        trick = Trick(self.trick, self._trick_points, winner, bombed, receiver)
        self.tricks.append(trick)
        self.trick, self.on_table, self._trick_points = [], _EMPTY_TABLE, 0
        if bombed:
            self._open_gift = trick
        if receiver is None:
            self.turn = None
        elif self.exits:
            self._after_trick(winner)
        else:  # the usual case, kept fast
            self.turn = winner

    def _fixed_receiver(self, bomber: int) -> int | None:
        """Who receives a trick won by a bomb; None if the bomber chooses."""
        if self.seats == 3 and self.rules.bomb_trick == "chosen":
            return None
        return self.trick[-2][0] if len(self.trick) > 1 else (bomber - 1) % self.seats

    def _after_trick(self, winner: int) -> None:
        if len(self.exits) == self._exits_to_end:
            self.over, self.turn = True, None
        else:
            self.turn = trick_leader(winner, self.cards_left)
