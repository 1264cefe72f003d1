"""`load`: from logs, games or an export to `Tables`."""

from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from typing import Unpack

from haggis_replay.analysis.tables.build import Logs, check_readable, tables_of
from haggis_replay.analysis.tables.export import exported_tables
from haggis_replay.analysis.tables.schema import DETAIL_TABLES, POSITIONS, SCHEMAS
from haggis_replay.analysis.tables.tables import Tables, with_chances, with_notes
from haggis_replay.batch.selection import Filters, Selection, given_logs
from haggis_replay.batch.workers import Workers
from haggis_replay.errors import HaggisError, notes_kept, unknown
from haggis_replay.logs.options import ReadOptions
from haggis_replay.logs.paths import Paths
from haggis_replay.logs.records import Game
from haggis_replay.play.game import Overrides

_CORE_TABLES = ("games", "results", "rounds", "written")


def load(
    paths: Paths | Game | Iterable[Game],
    *,
    rules: str | None = None,
    target: int | str | None = None,
    encoding: str | None = None,
    running_totals: bool = False,
    dates: str | None = None,
    columns: Mapping[str, str] | None = None,
    preload: Iterable[str] = (),
    chances: bool = False,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
    **filters: Unpack[Filters],
) -> Tables:
    """The tables of some logs, which are audited as they are read, or of a Parquet export.

    Args:
        paths: Files, folders or patterns; games in memory; or the folder of an export.
        rules: A rule set, such as "rulebook", to use instead of each log's own.
        target: The score that ends a game, or "none", to use instead of each log's own.
        encoding: The encoding of text files that are not Unicode.
        running_totals: Read a score sheet's figures as totals so far, not as round scores.
        dates: "dmy" or "mdy": the order of day and month in dates such as 03/04/2026.
        columns: What a score sheet's headings mean, such as `{"Giro": "round"}`.
        preload: Which of "tricks", "moves", "hands" and "positions" to read the logs for now.
            For the others, the logs are read again on first use.
        chances: Add to `hands` the expert's estimate that each hand goes out first.
        jobs: How many worker processes to use. By default it depends on the size of the input.
        executor: An executor of your own to run the work on.
        progress: Show a progress bar if the work takes a while.
        **filters: Which games to keep: `player` (a name or several), `players` (2 or 3),
            `rule_set`, `tags` (a mapping), `since` and `until`. `aliases` (old names to new)
            and `alias_file` merge players' names.

    Example:
        >>> tables = hr.load("sample_logs/league/2026-01.jsonl", players=2)
        >>> tables.games.height
        12
    """
    logs = Logs(
        given_logs(paths),
        Overrides.of(rules, target),
        Workers(jobs, executor, progress),
        ReadOptions(encoding, running_totals, dates, columns),
        Selection.of(**filters).rename,
    )
    wanted = [preload] if isinstance(preload, str) else list(preload)
    if chances:
        wanted.append("hands")
    with notes_kept() as notes:
        tables = exported_tables(logs) or _tabulated(logs, wanted)
    tables = with_notes(tables, notes)
    check_readable(tables)
    tables = tables.filter(**filters)
    return with_chances(tables) if chances else tables


def _tabulated(logs: Logs, preload: Sequence[str]) -> Tables:
    if unknown_tables := set(preload) - {*SCHEMAS, POSITIONS}:
        raise HaggisError(unknown("table", min(unknown_tables), [*SCHEMAS, POSITIONS]))
    if POSITIONS in preload:
        preload = [*preload, "moves", "hands"]
    if logs.pipes:
        preload = DETAIL_TABLES
    return tables_of(logs, logs.build([*_CORE_TABLES, *(t for t in DETAIL_TABLES if t in preload)]))
