"""Matches between bots. Every deal is played with every seating, so that luck cancels out."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, field
from itertools import permutations
from math import sqrt
from random import Random
from statistics import fmean, variance
from typing import TYPE_CHECKING, NamedTuple

from haggis_replay.batch.workers import Workers
from haggis_replay.bots.protocol import Bot, seeded
from haggis_replay.bots.referee import play_round
from haggis_replay.bots.series import Lineup, check_length, lineup_of, resolve_bots, series
from haggis_replay.bots.simulator import SIMULATED
from haggis_replay.errors import HaggisError
from haggis_replay.intervals import student_t
from haggis_replay.logs.outputs import PathName
from haggis_replay.logs.records import Game
from haggis_replay.logs.writer import write
from haggis_replay.play.board import run_of
from haggis_replay.rules.round import shuffled_deal
from haggis_replay.rules.rulesets import RuleSet, rule_set
from haggis_replay.rules.standing import Standing, margin

if TYPE_CHECKING:  # workers have no use for it
    import polars as pl


def match(
    bots: Iterable[Bot | str],
    *,
    deals: int = 1000,
    rules: str | None = None,
    seed: int = 0,
    output: PathName | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
) -> "pl.DataFrame":
    """Play bots against each other on duplicate deals, and return a row for each bot.

    Each deal is played once with every seating. `margin` is a bot's points per round less its mean
    opponent's, and `margin_low` to `margin_high` is its 95% interval. `out_first` is the share of
    its `rounds` in which it went out first.

    Args:
        bots: Two or three bots, or names of built-in bots. The rows are in this order.
        deals: How many deals to play.
        rules: The rule set. By default `basic`.
        seed: The same seed gives the same deals.
        output: A log to write, with each round as a game.
        jobs: How many processes to use. By default all cores, if the match is long enough.
        executor: An executor to run the work on, in place of our own processes.
        progress: Whether to show a progress bar on a long run.

    Example:
        >>> result = hr.match(["bold-early", "cautious-late"], deals=3)
        >>> result.select("bot", "rounds").rows()
        [('bold-early', 6), ('cautious-late', 6)]
    """
    import polars as pl

    lineup = lineup_of(resolve_bots(bots))
    if len(lineup) not in (2, 3):
        raise HaggisError(f"a match is between two or three bots, not {len(lineup)}")
    check_length(deals, "deal")
    contest = Match(lineup, rule_set(rules), seed, keeps_games=output is not None)
    records = [BotRecord(name) for name in lineup]

    def games() -> Iterator[Game]:
        workers = Workers(jobs, executor, progress)
        for results in series(contest.play, deals, "deal", lineup.values(), workers):
            for record in records:
                record.add(results)
            yield from (result.game for result in results if result.game)

    if output is None:
        list(games())
    else:
        write(games(), output)
    figures = dict.fromkeys(["margin", "margin_low", "margin_high", "out_first"], pl.Float64())
    schema = {"bot": pl.String(), "rounds": pl.Int64(), **figures}
    return pl.DataFrame([record.row() for record in records], schema)


class RoundResult(NamedTuple):
    """The result of one deal in one seating."""

    scores: dict[str, int]
    out_first: str
    game: Game | None

    def margin_of(self, name: str) -> float:
        return margin(list(self.scores.values()), list(self.scores).index(name))


@dataclass(frozen=True)
class Match:
    """The bots, rules and seed of a match: all that a worker needs to play any of its deals."""

    lineup: Lineup
    rules: RuleSet
    seed: int
    keeps_games: bool

    def play(self, number: int) -> list[RoundResult]:
        """Play one deal with every seating. The cards, lead and generator stay with the seat."""
        label = f"match-{len(self.lineup)}p-{self.seed}-{number}"
        deal, results = shuffled_deal(len(self.lineup), Random(label)), []
        for seating, names in enumerate(permutations(self.lineup), 1):
            bots = {
                name: seeded(self.lineup[name], Random(f"{label} {seat}"))
                for seat, name in enumerate(names)
            }
            place = f"deal {number}, seating {seating}"
            board, game = play_round(bots, deal, self.rules, Standing(leader=0), place), None
            if self.keeps_games:
                game = board.to_game()
                game.id = f"{label}-{seating}"
                game.tags = {SIMULATED: True, "deal": number}
            out_first = names[run_of(board).state.exits[0].seat]
            results.append(RoundResult(board.scores or {}, out_first, game))
        return results


@dataclass
class BotRecord:
    """One bot's results so far in a match."""

    name: str
    rounds: int = 0
    out_first: int = 0
    squares: float = 0
    """The sum of the squared margins of single rounds."""
    margins: list[float] = field(default_factory=list)
    """One for each deal: its seatings share their cards, so they are one observation."""

    def add(self, results: list[RoundResult]) -> None:
        margins = [result.margin_of(self.name) for result in results]
        self.rounds += len(results)
        self.out_first += sum(result.out_first == self.name for result in results)
        self.squares += sum(each * each for each in margins)
        self.margins.append(fmean(margins))

    def row(self) -> dict[str, str | float | None]:
        mean, half_width = fmean(self.margins), self._half_width()
        return {
            "bot": self.name,
            "rounds": self.rounds,
            "margin": mean,
            "margin_low": mean - half_width if half_width else None,
            "margin_high": mean + half_width if half_width else None,
            "out_first": self.out_first / self.rounds,
        }

    def _half_width(self) -> float | None:
        """Half the width of the margin's 95% interval; None with fewer than two deals."""
        deals = len(self.margins)
        if deals < 2:
            return None
        # Bots that play alike differ in few deals, and a short match may meet none. So the
        # variance also counts one extra deal, whose margin is that of a typical single round.
        spread = variance(self.margins) + self.squares / self.rounds / deals
        return student_t(0.975, deals - 1) * sqrt(spread / deals)
