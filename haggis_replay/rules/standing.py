"""Between rounds: who leads, and when the game ends."""

from collections.abc import Sequence

from haggis_replay.rules.rulesets import RuleSet

SHORT_GAME, LONG_GAME = 250, 350


def sole_highest(totals: Sequence[int]) -> int | None:
    highest = max(totals)
    return totals.index(highest) if totals.count(highest) == 1 else None


def game_winner(totals: Sequence[int], target: int) -> int | None:
    return sole_highest(totals) if max(totals) >= target else None


def next_leader(totals: Sequence[int], last_winner: int | None, rules: RuleSet) -> int | None:
    """Who must lead after a round that left these totals; None if anyone may."""
    lowest = min(totals)
    if totals.count(lowest) == 1:
        return totals.index(lowest)
    if rules.tied_lead == "anyone":
        return None
    dealer = sole_highest(totals)
    if dealer is None:
        dealer = last_winner
    return None if dealer is None else (dealer + 1) % len(totals)
