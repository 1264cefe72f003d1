"""The coach: the evaluator that grades each decision on what its player could see."""

from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Unpack

from haggis_replay.advice.annotate import ROUND_COLUMNS, AnnotatedGame, Annotator, Task, frame_of
from haggis_replay.advice.story import story
from haggis_replay.batch.selection import Filters, Selection
from haggis_replay.batch.workers import Workers
from haggis_replay.logs.options import ReadOptions
from haggis_replay.logs.paths import Paths
from haggis_replay.logs.records import Game
from haggis_replay.play.game import Overrides
from haggis_replay.play.run import Run, known_record, with_known_hands
from haggis_replay.replays.annotations import AnnotatedRound, Annotation
from haggis_replay.replays.lines import line_words

if TYPE_CHECKING:
    import polars as pl

LUCK_COLUMNS = {
    **ROUND_COLUMNS,
    "player": str,
    "score": int,
    **dict.fromkeys(["margin", "deal", "play", "rest"], float),
    "opponents_known": bool,
    "game": int,
}


@dataclass(frozen=True)
class Coach:
    """Grades bets, plays, passes and gifts by the expert's estimates."""

    deep: bool = False
    """Whether to search more moves in more deals."""
    with_luck: bool = True
    """Whether to split margins into errors, deal and the rest, which needs every player graded."""

    name: ClassVar[str] = "coach"
    omitted: ClassVar[str] = "Not coached"
    columns: ClassVar[Mapping[str, type]] = {
        **dict.fromkeys(["kind", "played_move", "best_move"], str),
        **dict.fromkeys(["played_value", "best_value", "loss", "out_first"], float),
        **dict.fromkeys(["grade", "theme", "reason"], str),
        **dict.fromkeys(["win_chance", "chance_loss"], float),
        **dict.fromkeys(["played_line", "best_line"], str),
    }

    def skip_reason(self, run: Run, selection: Selection) -> str | None:
        if run.bad_deal:
            return "an illegal deal"
        if not run.made:
            return "an illegal first move" if run.refused_move else "no moves"
        if not any(map(selection.is_chosen, known_record(run).hands)):
            return "no hand known" + (" of those asked about" if selection.names else "")
        return None

    def evaluate(self, task: Task) -> AnnotatedRound:
        from haggis_replay.advice.grading import graded_decisions
        from haggis_replay.advice.luck import luck_splits
        from haggis_replay.engine.expert.chances import around_round

        run, standing = with_known_hands(task.run), task.standing
        graders = (
            graded_decisions(run, seat, standing, self.deep)
            for seat, player in enumerate(run.players)
            if player in run.record.hands and (self.with_luck or player in task.players)
        )
        annotations = sorted((a for g in graders for a in g), key=lambda a: a.move)
        splits = luck_splits(run, annotations) if self.with_luck else []
        return AnnotatedRound(standing.number, annotations, splits, around_round(run, standing))

    def fields(self, annotation: Annotation) -> dict[str, Any]:
        lines = annotation.lines
        return {
            "kind": annotation.kind,
            "played_move": annotation.played.words,
            "best_move": annotation.best.words,
            "played_value": annotation.played.value,
            "best_value": annotation.best.value,
            "loss": annotation.loss,
            "out_first": annotation.best.out_first,
            "grade": annotation.grade,
            "theme": annotation.theme,
            "reason": annotation.reason,
            "win_chance": annotation.win_chance,
            "chance_loss": annotation.chance_loss,
            "played_line": lines and line_words(lines.played),
            "best_line": lines and line_words(lines.best),
        }

    def story(self, game: AnnotatedGame) -> list[str]:
        player = game.players[0] if len(game.players) == 1 else None
        return story(game.audited.audit, game.audited.game.conceded, game.rounds, player)


def luck(
    paths: Paths | Game | Iterable[Game],
    *,
    game: int | None = None,
    deep: bool = False,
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
    """A row for each known hand of each scored round, with its margin split into three parts.

    `deal` is the estimated value of the cards dealt, `play` is what the opponents' errors lost
    minus what the player's own did, and `rest` is unexplained. It does all the work of `coach`.

    Args:
        paths: Log files or folders, or games that are already in memory.
        game: Use only the game with this number, from 1.
        deep: Search more moves in more deals, which takes about five times as long.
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
        >>> rows = hr.luck("sample_logs/two_players.json", progress=False)
        >>> row = rows.row(0, named=True)
        >>> round(row["deal"] + row["play"] + row["rest"]) == row["margin"]
        True
    """
    selection, overrides = Selection.of(**filters), Overrides.of(rules, target)
    options = ReadOptions(encoding, running_totals, dates, columns)
    annotator = Annotator.of_logs(Coach(deep), paths, selection, overrides, options, game=game)
    games = annotator.games(Workers(jobs, executor, progress))
    return frame_of(map(luck_rows, games), LUCK_COLUMNS)


def luck_rows(game: AnnotatedGame) -> Iterator[dict[str, Any]]:
    """The rows of `luck` for one coached game."""
    for round_ in game.rounds:
        for split in round_.splits:
            if split.player in game.players:
                yield game.row(round_.number, split._asdict())
