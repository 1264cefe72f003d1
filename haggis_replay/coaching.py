"""The public `coach`. It is above `advice/` and `analysis/`, because it also takes `Tables`."""

from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from typing import Unpack

import polars as pl

from haggis_replay.advice.annotate import Annotator
from haggis_replay.advice.coach import Coach
from haggis_replay.analysis.tables.tables import Tables, one_game
from haggis_replay.analysis.tables.verdicts import verdicts
from haggis_replay.batch.selection import Filters, Selection
from haggis_replay.batch.workers import Workers
from haggis_replay.errors import HaggisError
from haggis_replay.logs.options import DEFAULTS, ReadOptions
from haggis_replay.logs.paths import Paths
from haggis_replay.logs.records import Game
from haggis_replay.play.game import Overrides


def coach(
    paths: Paths | Game | Iterable[Game] | Tables,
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
) -> pl.DataFrame:
    """A row for each bet, play, pass and gift, graded on what its player could see.

    Values are the expert's estimates of the margin for the round. Rounds that cannot be coached
    are reported in a `Note` warning.

    Args:
        paths: Log files or folders, games in memory, or the tables from `load`. The rows then
            join to the tables on `game`, `round`, `move` and `player`. If the tables are an
            export that holds verdicts, those are returned.
        game: Coach only the game with this number, from 1.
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
        >>> rows = hr.coach("sample_logs/two_players.json", player="North", progress=False)
        >>> rows["player"].unique().to_list()
        ['North']
    """
    overrides, workers = Overrides.of(rules, target), Workers(jobs, executor, progress)
    options = ReadOptions(encoding, running_totals, dates, columns)
    if not isinstance(paths, Tables):
        evaluator, selection = Coach(deep, with_luck=False), Selection.of(**filters)
        annotator = Annotator.of_logs(evaluator, paths, selection, overrides, options, game=game)
        return annotator.frame(workers)
    if overrides != Overrides() or options != DEFAULTS:
        raise HaggisError("the tables are already read and scored: give such options to load")
    tables = paths.filter(**filters)
    return verdicts(tables if game is None else one_game(tables, game), workers, deep=deep)
