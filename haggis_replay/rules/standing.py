"""How a game stands between rounds: totals, target, next leader, winner and margins."""

from collections.abc import Sequence
from math import fsum
from operator import add
from typing import Literal, NamedTuple, TypeAlias

from haggis_replay.rules.rulesets import RuleSet

SHORT_GAME, LONG_GAME = 250, 350

Figures: TypeAlias = Sequence[int | None]
"""A score or a total for each seat; None where it is not known."""


def complete(figures: Figures) -> Sequence[int] | None:
    """The figures if every one is known, or else None."""
    return None if None in figures else figures  # type: ignore[return-value]


def margin(values: Sequence[float], seat: int) -> float:
    """A seat's value minus the mean of its opponents'.

    >>> margin([60, 10, 30], 0)
    40.0
    """
    opponents = [*values[:seat], *values[seat + 1 :]]
    return values[seat] - fsum(opponents) / len(opponents)


def lead(totals: Sequence[int], seat: int) -> int:
    """A seat's total minus that of its best opponent.

    >>> lead([60, 10, 30], 0)
    30
    """
    return totals[seat] - max([*totals[:seat], *totals[seat + 1 :]])


def sole_highest(totals: Sequence[int]) -> int | None:
    """The seat with the highest total; None if that is tied."""
    highest = max(totals)
    return totals.index(highest) if totals.count(highest) == 1 else None


def game_winner(totals: Sequence[int], target: int) -> int | None:
    """The seat that has won a game to `target`; None if play goes on."""
    return sole_highest(totals) if max(totals) >= target else None


def next_leader(totals: Figures, first_out: int | None, rules: RuleSet) -> int | None:
    """The seat that must lead the next round; None if anyone may, or if a total is not known.

    `first_out` is the seat that went out first in the round just played.
    """
    known = complete(totals)
    if known is None:
        return None
    if known.count(lowest := min(known)) == 1:
        return known.index(lowest)
    if rules.tied_lead == "anyone":
        return None
    dealer = sole_highest(known)
    if dealer is None:
        dealer = first_out
    return None if dealer is None else (dealer + 1) % len(known)


class Standing(NamedTuple):
    """The state of a game before round `number`. The other fields are None where not known."""

    leader: int | None = None
    totals: tuple[int, ...] | None = None
    target: int | None = None
    number: int = 1

    @classmethod
    def of(
        cls,
        totals: Figures,
        first_out: int | None,
        target: int | Literal["none"] | None,
        number: int,
        rules: RuleSet,
    ) -> "Standing":
        """The standing at these totals. `first_out` is from the round before."""
        known = complete(totals)
        return cls(
            next_leader(totals, first_out, rules),
            None if known is None else tuple(known),
            None if target == "none" else target,
            number,
        )

    @property
    def winner(self) -> int | None:
        """The seat that has won the game; None if play goes on."""
        return game_winner(self.totals, self.target) if self.totals and self.target else None

    def after(self, scores: Figures, first_out: int | None, rules: RuleSet) -> "Standing":
        """The standing before the next round, once this one has given these scores."""
        totals = _added(self.totals or [None] * len(scores), scores)
        return self.of(totals, first_out, self.target, self.number + 1, rules)


class Scoreboard:
    """The totals of a recorded game, kept twice: as computed, and as the players wrote them.

    Players choose the leader and end the game by what they wrote. So a wrong lead or an extra
    round is an error only if both sets of totals show it.
    """

    def __init__(self, seats: int, target: int | Literal["none"] | None) -> None:
        self.target: int | Literal["none"] = target or SHORT_GAME
        self._may_be_long = target is None
        self.computed: Figures = [0] * seats
        self.written: Figures = [0] * seats
        self.first_out: int | None = None
        """In the latest round."""
        self.ended = False
        """Whether a round was dealt after the game was over. Such rounds are not scored."""

    def play_goes_on(self) -> bool:
        """Start another round, and return whether the game allows one.

        A game with no stated target that goes on past 250 is taken to be a game to 350.
        """
        if self._may_be_long and self._is_over():
            self.target, self._may_be_long = LONG_GAME, False
        self.ended = self.ended or self._is_over()
        return not self.ended

    def add(self, computed: Figures | None, written: Figures, first_out: int | None) -> None:
        """Add a round. Where one kind of score is missing, the other is used for it."""
        if computed is None:
            computed = written
        elif None in written:
            written = [c if w is None else w for c, w in zip(computed, written, strict=True)]
        if self.ended:
            computed = [0] * len(written)
        agree = computed == written and self.computed == self.written
        self.computed = _added(self.computed, computed)
        self.written = self.computed if agree else _added(self.written, written)
        self.first_out = first_out

    def accept_totals(self, claimed: Figures) -> list[tuple[int, int]]:
        """Continue from totals that were written down. Return (seat, right total) if wrong."""
        rows = list(zip(claimed, self.computed, self.written, strict=True))
        self.written = [written if total is None else total for total, _, written in rows]
        return [
            (seat, written if computed is None else computed)
            for seat, (total, computed, written) in enumerate(rows)
            if written is not None and total not in (None, computed, written)
        ]

    def winner(self, totals: Figures) -> int | None:
        """The seat that has won at these totals. With no target, that is the highest."""
        known = complete(totals)
        if known is None:
            return None
        return sole_highest(known) if self.target == "none" else game_winner(known, self.target)

    def reached_target(self, totals: Figures) -> bool:
        """Whether these totals end the game."""
        known = complete(totals)
        if known is None or self.target == "none":
            return False
        return game_winner(known, self.target) is not None

    def leader(self, totals: Figures, rules: RuleSet) -> int | None:
        """The seat that leads the next round at these totals; None if anyone may."""
        return next_leader(totals, self.first_out, rules)

    def _is_over(self) -> bool:
        return self.reached_target(self.computed) and self.reached_target(self.written)


def _added(totals: Figures, scores: Figures) -> Figures:
    if None not in totals and None not in scores:
        return list(map(add, totals, scores))
    return [None if a is None or b is None else a + b for a, b in zip(totals, scores, strict=True)]
