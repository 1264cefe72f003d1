"""A whole recorded game: its rules and target, its written scores, and the standing they give."""

from itertools import repeat
from typing import NamedTuple, TypeAlias

from haggis_replay.logs.records import Game, Itemised, Target
from haggis_replay.logs.validate import read_target
from haggis_replay.play.run import Run, run_round
from haggis_replay.play.suit_search import GAME_STEPS
from haggis_replay.rules.rulesets import RuleSet, rule_set
from haggis_replay.rules.scoring import Points
from haggis_replay.rules.standing import Scoreboard, Standing

Written: TypeAlias = int | Itemised | None
"""One player's score for a round, as the log gives it."""
PARTS = ("going_out", "cards", "bets")
"""The fields of an itemised score that add up to it."""


class Overrides(NamedTuple):
    """A rule set and a target to use in place of a log's own."""

    rules: RuleSet | None = None
    target: Target | None = None

    @classmethod
    def of(cls, rules: str | None, target: int | str | None) -> "Overrides":
        """The overrides for the `rules=` and `target=` that a caller gave."""
        return cls(
            None if rules is None else rule_set(rules),
            None if target is None else read_target(target),
        )


def written_scores(run: Run) -> list[Written]:
    """Each seat's score as the log gives it."""
    return list(map(run.record.scores.get, run.players))


def written_sum(written: Written, points: Points | None) -> int | None:
    """A written score as one number: its `score` if it has one, or else the sum of its parts.

    A part that was not written is taken from `points`, or else as 0.
    """
    if not isinstance(written, Itemised):
        return written
    parts = {name: part for name in PARTS if (part := getattr(written, name)) is not None}
    if written.score is not None or not parts:
        return written.score
    return sum(parts.get(name, getattr(points, name, 0)) for name in PARTS)


def written_sums(run: Run) -> list[int | None]:
    """Each seat's written score as one number."""
    return list(map(written_sum, written_scores(run), run.points or repeat(None)))


def standing_before(game: Game, number: int, rules: RuleSet) -> Standing:
    """How a game stands before round `number`, with the totals and the target of its audit."""
    scoreboard, steps = Scoreboard(len(game.players), game.target), GAME_STEPS
    before = [(scoreboard.computed, scoreboard.first_out)]
    for record in game.rounds[:-1]:  # later rounds too, since they can show a longer target
        run = run_round(record, game.players, rules, steps=steps)
        steps -= run.search_steps
        scoreboard.add(run.scores, written_sums(run), run.first_out)
        scoreboard.accept_totals(list(map(record.totals.get, game.players)))
        scoreboard.play_goes_on()
        before.append((scoreboard.computed, scoreboard.first_out))
    return Standing.of(*before[number - 1], scoreboard.target, number, rules)
