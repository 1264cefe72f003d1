"""Which bot is stronger? Every deal is played with every seating, so that luck cancels out."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass, field
from itertools import permutations
from math import sqrt
from random import Random
from statistics import fmean, variance
from typing import TYPE_CHECKING, NamedTuple

from haggis_replay.batch.workers import Workers
from haggis_replay.bots.lineup import Lineup, lineup_of, listed
from haggis_replay.bots.protocol import Bot, seeded
from haggis_replay.bots.referee import first_out, play_out
from haggis_replay.bots.series import check_length, series
from haggis_replay.bots.simulator import SIMULATED
from haggis_replay.errors import HaggisError
from haggis_replay.intervals import student_t
from haggis_replay.logs.outputs import PathName
from haggis_replay.logs.records import Game
from haggis_replay.logs.writer import write
from haggis_replay.rules.round import shuffled_deal
from haggis_replay.rules.rulesets import RuleSet, rule_set
from haggis_replay.rules.standing import Standing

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
    """Two or three bots play each deal with every seating. A row for each, in the order given.

    `margin` is a bot's points a round less the mean opponent's, with its 95% interval.
    `output` names a log to write, with each round as a game.
    """
    import polars as pl

    lineup = lineup_of(listed(bots))
    if len(lineup) not in (2, 3):
        raise HaggisError(f"a match is between two or three bots, not {len(lineup)}")
    check_length(deals, "deal")
    table = _Table(lineup, rule_set(rules), seed, keeps_games=output is not None)
    standings = [_Standing(name) for name in lineup]

    def games() -> Iterator[Game]:
        workers = Workers(jobs, executor, progress)
        for results in series(table.play, deals, "deal", lineup.values(), workers):
            for standing in standings:
                standing.add(results)
            yield from (result.game for result in results if result.game)

    if output is None:
        list(games())
    else:
        write(games(), output)
    figures = dict.fromkeys(["margin", "margin_low", "margin_high", "out_first"], pl.Float64())
    schema = {"bot": pl.String(), "rounds": pl.Int64(), **figures}
    return pl.DataFrame([standing.row() for standing in standings], schema)


class _Result(NamedTuple):
    scores: dict[str, int]
    out_first: str
    game: Game | None

    def margin(self, name: str) -> float:
        return self.scores[name] - fmean(s for other, s in self.scores.items() if other != name)


@dataclass(frozen=True)
class _Table:
    lineup: Lineup
    rules: RuleSet
    seed: int
    keeps_games: bool

    def play(self, number: int) -> list[_Result]:
        """One deal with every seating. The cards, the lead and the luck stay with the seat."""
        label = f"match-{len(self.lineup)}p-{self.seed}-{number}"
        deal, results = shuffled_deal(len(self.lineup), Random(label)), []
        for seating, names in enumerate(permutations(self.lineup), 1):
            bots = {
                name: seeded(self.lineup[name], Random(f"{label} {seat}"))
                for seat, name in enumerate(names)
            }
            place = f"deal {number}, seating {seating}"
            board, game = play_out(bots, deal, self.rules, Standing(leader=0), place), None
            if self.keeps_games:
                game = board.to_game()
                game.id = f"{label}-{seating}"
                game.tags = {SIMULATED: True, "deal": number}
            results.append(_Result(board.scores or {}, names[first_out(board)], game))
        return results


@dataclass
class _Standing:
    name: str
    rounds: int = 0
    out_first: int = 0
    squares: float = 0
    """The sum of the squared margins of single rounds."""
    margins: list[float] = field(default_factory=list)
    """One for each deal: its seatings share their cards, so they are one observation."""

    def add(self, results: list[_Result]) -> None:
        margins = [result.margin(self.name) for result in results]
        self.rounds += len(results)
        self.out_first += sum(result.out_first == self.name for result in results)
        self.squares += sum(margin * margin for margin in margins)
        self.margins.append(fmean(margins))

    def row(self) -> dict[str, str | float | None]:
        margin, reach = fmean(self.margins), self._reach()
        return {
            "bot": self.name,
            "rounds": self.rounds,
            "margin": margin,
            "margin_low": margin - reach if reach else None,
            "margin_high": margin + reach if reach else None,
            "out_first": self.out_first / self.rounds,
        }

    def _reach(self) -> float | None:
        deals = len(self.margins)
        if deals < 2:
            return None
        # Bots that play alike differ in few deals, and a short match may meet none. So the spread
        # also counts one made-up deal that is as far out as a typical round.
        spread = variance(self.margins) + self.squares / self.rounds / deals
        return student_t(0.975, deals - 1) * sqrt(spread / deals)
