"""A game's running totals, kept twice: as computed, and as the players wrote them."""

from collections.abc import Mapping, Sequence
from operator import add
from typing import TypeAlias, cast

from haggis_replay.logs.records import Target
from haggis_replay.rules.rulesets import RuleSet
from haggis_replay.rules.standing import (
    LONG_GAME,
    SHORT_GAME,
    game_winner,
    next_leader,
    sole_highest,
)

Figures: TypeAlias = Sequence[int | None]
"""One for each seat; None where it is not known."""


def complete(figures: Figures) -> Sequence[int] | None:
    return None if None in figures else cast("Sequence[int]", figures)


class Ledger:
    """People lead and stop by what they wrote, so a fault needs both sets of totals to show it."""

    def __init__(self, players: Sequence[str], target: Target | None) -> None:
        self.players = players
        self.target: Target = target or SHORT_GAME
        self._may_be_long = target is None
        self.computed: Figures = [0] * len(players)
        self.written: Figures = [0] * len(players)
        self.last_winner: int | None = None

    def add(self, computed: Figures, written: Figures) -> None:
        in_step = computed == written and self.computed == self.written
        self.computed = _added(self.computed, computed)
        self.written = self.computed if in_step else _added(self.written, written)

    def play_goes_on(self) -> bool:
        """Note that another round was dealt, and say whether the game allowed one."""
        if self._may_be_long and self._is_over():
            self.target, self._may_be_long = LONG_GAME, False
        return not self._is_over()

    def winner(self, totals: Figures) -> int | None:
        known = complete(totals)
        if known is None:
            return None
        return sole_highest(known) if self.target == "none" else game_winner(known, self.target)

    def reached_target(self, totals: Figures) -> bool:
        return self.target != "none" and self.winner(totals) is not None

    def leader(self, totals: Figures, rules: RuleSet) -> int | None:
        """Who leads next by these totals; None if anyone may."""
        known = complete(totals)
        return next_leader(known, self.last_winner, rules) if known else None

    def accept_totals(self, claimed: Mapping[str, int]) -> list[tuple[str, int, int]]:
        """Go on from written totals. Return the wrong ones: player, written, right."""
        wrong = [
            (player, claimed[player], written if computed is None else computed)
            for player, computed, written in zip(
                self.players, self.computed, self.written, strict=True
            )
            if written is not None and claimed.get(player, written) not in (computed, written)
        ]
        self.written = list(map(claimed.get, self.players, self.written))
        return wrong

    def _is_over(self) -> bool:
        return self.reached_target(self.computed) and self.reached_target(self.written)


def _added(totals: Figures, scores: Figures) -> Figures:
    if None not in totals and None not in scores:
        return list(map(add, totals, scores))
    return [None if a is None or b is None else a + b for a, b in zip(totals, scores, strict=True)]
