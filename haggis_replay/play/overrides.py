"""The terms of a game, given in place of a log's own."""

from typing import NamedTuple

from haggis_replay.logs.records import Target
from haggis_replay.logs.typed import read_target
from haggis_replay.rules.rulesets import RuleSet, rule_set


class Overrides(NamedTuple):
    """A rule set and a target to use in place of a log's own."""

    rules: RuleSet | None = None
    target: Target | None = None

    @classmethod
    def of(cls, rules: str | None, target: int | str | None) -> "Overrides":
        return cls(
            None if rules is None else rule_set(rules),
            None if target is None else read_target(target),
        )
