"""The review: the evaluator that solves two-player endings exactly, with the cards face up."""

from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Unpack

import polars as pl

from haggis_replay.advice.annotate import AnnotatedGame, Annotator, Task
from haggis_replay.batch.selection import Filters, Selection
from haggis_replay.batch.workers import Workers
from haggis_replay.errors import HaggisError
from haggis_replay.logs.options import ReadOptions
from haggis_replay.logs.paths import Paths
from haggis_replay.logs.records import Game
from haggis_replay.play.game import Overrides
from haggis_replay.play.known_cards import with_whole_hands
from haggis_replay.play.run import Run, has_bare_ranks
from haggis_replay.replays.annotations import AnnotatedRound, Annotation

if TYPE_CHECKING:
    import polars as pl


@dataclass(frozen=True)
class Review:
    """Grades plays and passes by the solver's values."""

    cards: int = 24
    """Moves are valued once no more than this many cards are left in both hands."""
    deals: int = 30
    """How many deals of the unseen cards to sample for each costly move."""

    name: ClassVar[str] = "review"
    omitted: ClassVar[str] = "Not reviewed"
    columns: ClassVar[Mapping[str, type]] = {
        **dict.fromkeys(["cards_left", "best", "played", "cost"], int),
        **dict.fromkeys(["best_move", "verdict", "alternative"], str),
        **dict.fromkeys(["margin", "margin_error"], float),
        **dict.fromkeys(["line", "played_move"], str),
        "forced": bool,
    }

    def __post_init__(self) -> None:
        if self.cards < 1 or self.deals < 0:
            given = f"{self.cards} and {self.deals}"
            raise HaggisError(f"cards is 1 or more and deals is 0 or more, not {given}")

    def skip_reason(self, run: Run, selection: Selection) -> str | None:
        if len(run.players) != 2:
            return "three players"
        if run.illegal:
            return "an illegal move or deal"
        if not run.made:
            return "no moves"
        hands = with_whole_hands(run.record, run.players).hands
        if any(map(has_bare_ranks, [*hands.values(), *(m.play or "" for m in run.moves_made)])):
            return "no suits. From Board Game Arena, save the page rather than paste it"
        return None if len(hands) == 2 else "an unknown hand"

    def evaluate(self, task: Task) -> AnnotatedRound:
        from haggis_replay.advice.verdicts import decisions, solve_round

        number = task.standing.number
        asked = [d for d in decisions(task.run, number, self.cards) if d.player in task.players]
        return AnnotatedRound(number, solve_round(asked, self.deals))

    def fields(self, annotation: Annotation) -> dict[str, Any]:
        assert annotation.solution
        cards_left, forced, better = annotation.solution
        solved = annotation.grade != "unsolved"
        return {
            "cards_left": cards_left,
            "best": annotation.best.value if solved else None,
            "played": annotation.played.value if solved else None,
            "cost": annotation.loss if solved else None,
            "best_move": annotation.best.words if solved else None,
            "verdict": annotation.grade,
            "alternative": better and better.words,
            "margin": better and better.gain,
            "margin_error": better and better.standard_error,
            "line": better and better.line,
            "played_move": annotation.played.words,
            "forced": forced,
        }

    def story(self, game: AnnotatedGame) -> list[str]:
        return []


def review(
    paths: Paths | Game | Iterable[Game],
    *,
    round: int | None = None,
    cards: int = 24,
    deals: int = 30,
    rules: str | None = None,
    target: int | str | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
    encoding: str | None = None,
    running_totals: bool = False,
    dates: str | None = None,
    columns: Mapping[str, str] | None = None,
    **filters: Unpack[Filters],
) -> "pl.DataFrame":
    """A row for each play and pass near the end of a two-player round, with its exact cost.

    Costs assume that both players see all the cards. To tell a mistake from bad luck, each costly
    move is also tried on other deals of the cards that its player had not seen. Rounds that cannot
    be reviewed are reported in a `Note` warning.

    Args:
        paths: Log files or folders, or games that are already in memory.
        round: Review only the round with this number, from 1.
        cards: Value moves once no more than this many cards are left in both hands.
        deals: How many deals to sample for each costly move; 0 for none.
        rules: A rule set to use instead of each log's own.
        target: A target score to use instead of each log's own, or "none".
        jobs: How many processes to use. By default all cores, if there is enough work.
        executor: An executor to run the work on instead.
        progress: Whether to show a progress bar for long work.
        encoding: The encoding of text files that are not Unicode.
        running_totals: Whether score sheets hold running totals, not each round's scores.
        dates: "dmy" or "mdy": the order of day and month in dates such as 03/04/2026.
        columns: What a score sheet's headings mean, such as `{"Giro": "round"}`.
        **filters: Which games and players to include, as for `load`.

    Example:
        >>> rows = hr.review("sample_logs/two_players.json", round=1, cards=16, deals=0)
        >>> (rows["best"] - rows["played"]).equals(rows["cost"])
        True
    """
    import polars as pl

    evaluator = Review(cards, deals)
    selection, overrides = Selection.of(**filters), Overrides.of(rules, target)
    options = ReadOptions(encoding, running_totals, dates, columns)
    annotator = Annotator.of_logs(evaluator, paths, selection, overrides, options, round=round)
    return annotator.frame(Workers(jobs, executor, progress)).cast({pl.Int64: pl.Int32})
