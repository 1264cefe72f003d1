"""Converts logs of any readable format to clean `haggis-log/1`."""

import os
import warnings
from collections.abc import Iterator, Mapping
from concurrent.futures import Executor
from functools import partial
from typing import NamedTuple, Unpack

from haggis_replay.audits.audit import audit_game
from haggis_replay.batch.selection import Filters, GameHeader, Selection, undated_note
from haggis_replay.batch.workers import Workers
from haggis_replay.errors import LogError, Note
from haggis_replay.logs.names import Anonymiser, renamed
from haggis_replay.logs.options import ReadOptions
from haggis_replay.logs.origin import place
from haggis_replay.logs.outputs import Output
from haggis_replay.logs.paths import Paths, path_list
from haggis_replay.logs.pieces import Piece
from haggis_replay.logs.reader import Unreadable, read_piece
from haggis_replay.logs.records import Game
from haggis_replay.logs.writer import write
from haggis_replay.play.game import Overrides
from haggis_replay.rules.rulesets import rule_set
from haggis_replay.rules.standing import complete


class Converted(NamedTuple):
    """What `convert` did.

    Args:
        games: How many games were written.
        unreadable: For each game that was left out, its place and the cause.
        notes: For each game whose result changed when its scores were filled in, how it changed.

    Example:
        >>> hr.convert("sample_logs/two_players.json", tmp_path / "copy.json")
        Converted(games=1, unreadable=[], notes=[])
    """

    games: int
    unreadable: list[str]
    notes: list[str]


def convert(
    paths: Paths,
    output: str | os.PathLike[str],
    *,
    anonymise: bool = False,
    fill_scores: bool = False,
    force: bool = False,
    rules: str | None = None,
    target: int | str | None = None,
    encoding: str | None = None,
    running_totals: bool = False,
    dates: str | None = None,
    columns: Mapping[str, str] | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
    **filters: Unpack[Filters],
) -> Converted:
    """Write every readable game to one `.json` or `.jsonl` file, in the clean form.

    Args:
        paths: A file, folder or archive, or several of them.
        output: The file to write. A `.json` file holds one game, and a `.jsonl` file any number.
        anonymise: Whether to replace the players' names, and drop what else could identify them.
        fill_scores: Whether to write the computed scores and totals in place of the logged ones.
        force: Whether to replace `output` if it exists. An input is never replaced.
        rules: A rule set to store in place of each log's own, such as "rulebook".
        target: A total that ends a game, or "none", to store in place of each log's own.
        encoding: The encoding of files that are not Unicode, as for `read`.
        running_totals: Whether score sheets hold running totals, as for `read`.
        dates: "dmy" or "mdy": the order of day and month in dates such as 03/04/2026.
        columns: What a score sheet's headings mean, such as `{"Giro": "round"}`.
        jobs: How many worker processes to use. By default it depends on the size of the input.
        executor: An executor to use in place of those processes.
        progress: Whether to show a progress bar during a long run.
        **filters: Which games to keep, as for `load`.

    Example:
        >>> hr.convert("sample_logs/bga/saved.html", tmp_path / "game.json").games
        1
    """
    paths, selection = path_list(paths), Selection.of(**filters)
    destination = Output.new(output, paths, force=force)
    task = partial(_convert_chunk, Overrides.of(rules, target), fill_scores)
    options = ReadOptions(encoding, running_totals, dates, columns)
    failures: list[str] = []
    losses: dict[str, str] = {}
    notes: list[str] = []

    def wanted_games() -> Iterator[Game]:
        any_read = False
        for chunk in Workers(jobs, executor, progress).over_logs(task, paths, options):
            for game, changes in chunk:
                if isinstance(game, Unreadable):
                    failures.append(str(game))
                    continue
                any_read = True
                heading = GameHeader(game.players, rule_set(game.rules).name, game.tags, game.date)
                if selection.matches(heading):
                    where = place(game.origin.source, game.origin.index)
                    notes.extend(f"{where}: {change}" for change in changes)
                    if game.origin.lost and not anonymise:
                        losses[game.origin.source] = game.origin.lost
                    yield renamed(game, selection.rename) if selection.aliases else game
        selection.check_names()
        if selection.undated:
            warnings.warn(undated_note(selection.undated), Note, stacklevel=2)
        if failures and not any_read:
            raise LogError(*failures[:20])

    games = map(Anonymiser(), wanted_games()) if anonymise else wanted_games()
    written = write(games, destination)
    for source, lost in losses.items():
        warnings.warn(f"{source}: the output does not keep {lost}", Note, stacklevel=2)
    return Converted(written, failures, notes)


def _convert_chunk(
    overrides: Overrides, fill_scores: bool, chunk: list[Piece]
) -> list[tuple[Game | Unreadable, list[str]]]:
    results: list[tuple[Game | Unreadable, list[str]]] = []
    for game in map(read_piece, chunk):
        changes = []
        if isinstance(game, Game):
            game.rules = overrides.rules.as_logged if overrides.rules else game.rules
            game.target = overrides.target or game.target
            changes = _fill_scores(game) if fill_scores else []
        results.append((game, changes))
    return results


def _fill_scores(game: Game) -> list[str]:
    """Put the computed scores and totals in the game, and return how its result changes."""
    _, audit, rounds = audit_game(game, Overrides())
    for record, scored, audited in zip(game.rounds, audit.rounds, rounds, strict=True):
        if scored.scores:
            record.scores = dict(scored.scores)
        if record.totals and not audited.after_end and (totals := complete(audited.after)):
            record.totals = dict(zip(game.players, totals, strict=True))
    game.totals = audit.totals or game.totals
    if audit.notes:
        game.target = audit.target  # or the corrected totals could imply a longer game
    return audit.notes
