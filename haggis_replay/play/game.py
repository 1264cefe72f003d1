"""The terms of a game, given in place of a log's own."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from haggis_replay.logs.records import Game, Itemised, Target
from haggis_replay.logs.typed import read_target
from haggis_replay.play.run import Run, run_round
from haggis_replay.play.suit_search import GAME_STEPS
from haggis_replay.rules.rulesets import RuleSet, rule_set
from haggis_replay.rules.standing import LONG_GAME, SHORT_GAME, game_winner, next_leader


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


# FROM-DOCSTRING What surrounds a round: who leads it, and how the game stands before it.


class Setting(NamedTuple):
    """Each part is None where it is not known."""

    leader: int | None = None
    totals: tuple[int, ...] | None = None
    target: int | None = None
    number: int = 1


def setting_of(game: Game, number: int, rules: RuleSet) -> Setting:
    """For round `number` of a log. The leader is the one whom the totals name."""
    known = list(_settings(game, rules))
    setting = known[number - 1] if number <= len(known) else Setting(number=number)
    if game.target:
        return setting._replace(target=None if game.target == "none" else game.target)
    played_on = any(s.totals and game_winner(s.totals, SHORT_GAME) is not None for s in known)
    return setting._replace(target=LONG_GAME if played_on else SHORT_GAME)


def _settings(game: Game, rules: RuleSet) -> Iterator[Setting]:
    """Before each round, for as long as the totals are known."""
    totals, steps = (0,) * len(game.players), GAME_STEPS
    yield Setting(totals=totals)
    for number, record in enumerate(game.rounds[:-1], 2):
        run = run_round(record, game.players, rules, steps=steps)
        steps -= run.search_steps
        if (scores := _scores(run)) is None:
            return
        totals = tuple(total + score for total, score in zip(totals, scores, strict=True))
        leader = next_leader(totals, run.state.exits[0].seat if run.points else None, rules)
        yield Setting(leader, totals, number=number)


def _scores(run: Run) -> Sequence[int] | None:
    """As computed, or else as written."""
    if run.points:
        return [sum(points) for points in run.points]
    written = [_figure(run.record.scores.get(player)) for player in run.players]
    known = [figure for figure in written if figure is not None]
    return known if len(known) == len(written) else None


def _figure(written: int | Itemised | None) -> int | None:
    if not isinstance(written, Itemised):
        return written
    if written.going_out is None or written.cards is None or written.bets is None:
        return written.score
    return written.going_out + written.cards + written.bets
