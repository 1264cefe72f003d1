"""The named rule sets, and the switches that tell them apart."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from haggis_replay.errors import HaggisError, brief, unknown

SWITCHES: dict[str, tuple[str, str] | tuple[int, int]] = {
    "bets": ("before_play", "before_own_play"),
    "lost_bet": ("winner", "winner_and_non_bettors"),
    "leftovers": ("nobody", "first_out"),
    "round_ends": ("first_out", "last_holder"),
    "bomb_trick": ("chosen", "runner_up"),
    "tied_lead": ("after_dealer", "anyone"),
    "first_out_bonus": (0, 5),  # the usual two; any whole number up to MAX_BONUS is allowed
    "smallest_bet": (15, 5),
}
MAX_BONUS = 1000
ALL_BETS = (0, 5, 15, 30)
"""Every amount that some rule set lets a player declare."""


@dataclass(frozen=True)
class RuleSet:
    """A value for each of the `SWITCHES`. The defaults are the `basic` rules."""

    bets: str = "before_play"
    lost_bet: str = "winner"
    leftovers: str = "nobody"
    round_ends: str = "first_out"
    bomb_trick: str = "chosen"
    tied_lead: str = "after_dealer"
    first_out_bonus: int = 0
    smallest_bet: int = 15

    @cached_property
    def bet_sizes(self) -> tuple[int, ...]:
        """What a player may declare, rising from 0."""
        return tuple(bet for bet in ALL_BETS if not 0 < bet < self.smallest_bet)

    @cached_property
    def name(self) -> str:
        """The value for `--rules`: the nearest named set, then the switches that differ."""
        base, changes = self._nearest
        return ",".join([base, *(f"{switch}={value}" for switch, value in changes.items())])

    @property
    def as_logged(self) -> str | dict[str, str | int]:
        """The rule set as a log's `rules` field stores it."""
        base, changes = self._nearest
        return {"base": base, **changes} if changes else base

    def exits(self, seats: int) -> int:
        """How many players go out before a round ends."""
        return 1 if self.round_ends == "first_out" else seats - 1

    def with_switch(self, switch: str, value: Any) -> "RuleSet":
        """A copy with one switch changed. An unknown switch or value raises `HaggisError`."""
        if switch not in SWITCHES:
            raise HaggisError(unknown("switch", switch, SWITCHES))
        typed = str(value).strip().lower().removesuffix(".0")
        choices = {str(choice): choice for choice in SWITCHES[switch]}
        if switch == "first_out_bonus":
            value = _bonus(typed)
        elif (value := choices.get(typed)) is None:
            raise HaggisError(unknown(f"value of {switch}", typed, choices))
        return replace(self, **{switch: value})

    def alternatives(self) -> Iterator["RuleSet"]:
        """The other named sets, then each set that differs from this one in one switch."""
        switched = [self.with_switch(s, value) for s in SWITCHES for value in SWITCHES[s]]
        return (other for other in dict.fromkeys([*NAMED.values(), *switched]) if other != self)

    @cached_property
    def _nearest(self) -> tuple[str, dict[str, str | int]]:
        """The named set that differs in the fewest switches, and those switches."""
        changes = {
            name: {s: getattr(self, s) for s in SWITCHES if getattr(self, s) != getattr(base, s)}
            for name, base in NAMED.items()
        }
        return min(changes.items(), key=lambda item: len(item[1]))


_RULEBOOK = RuleSet("before_own_play", "winner_and_non_bettors", "first_out", "last_holder")
NAMED = {
    "basic": RuleSet(),
    "rulebook": _RULEBOOK,
    "tournament": replace(_RULEBOOK, bomb_trick="runner_up"),
    "bga": replace(_RULEBOOK, tied_lead="anyone", smallest_bet=5),
}


def rule_set(given: str | Mapping[str, Any] | None) -> RuleSet:
    """The rule set for a `--rules` value or a log's `rules` field; `basic` if there is none.

    >>> rule_set({"base": "rulebook", "first_out_bonus": 5}).name
    'rulebook,first_out_bonus=5'
    """
    if isinstance(given, Mapping):
        switches = [f"{key}={value}" for key, value in given.items() if key != "base"]
        given = ",".join([str(given.get("base", "basic")), *switches])
    return _parse(str(given or "basic"))


@lru_cache(maxsize=256)
def _parse(text: str) -> RuleSet:
    parts = [part.strip().lower() for part in text.split(",")]
    base = "basic" if "=" in parts[0] else parts.pop(0)
    if base not in NAMED:
        raise HaggisError(unknown("rule set", base, NAMED))
    rules = NAMED[base]
    for part in parts:
        switch, _, value = part.partition("=")
        rules = rules.with_switch(switch.strip(), value)
    return rules


def _bonus(digits: str) -> int:
    if digits.isdecimal() and len(digits) < 9 and int(digits) <= MAX_BONUS:
        return int(digits)
    raise HaggisError(f"first_out_bonus is a whole number up to {MAX_BONUS}, not {brief(digits)}")
