"""The ways in which a deal or a move can break the rules."""

from enum import Enum, auto


class Breach(Enum):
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
    # With bare ranks: the play would do by its ranks, but under no choice of suits.
    SUITS_NOT_HELD = auto()
    SUITS_DO_NOT_COMBINE = auto()
    SUITS_DO_NOT_BEAT = auto()


class Illegal(Exception):
    """A deal or a move was refused. The round's state is as it was before."""

    def __init__(self, breach: Breach, seat: int | None = None) -> None:
        super().__init__(breach, seat)
        self.breach = breach
        self.seat = seat
        """The player at fault, where that is not simply the one who moved."""
