"""`replay`, and the one way that an evaluator's annotations get onto a replay's steps."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from os import PathLike

from haggis_replay.advice.annotate import Annotator, Evaluator
from haggis_replay.advice.coach import Coach
from haggis_replay.audits.audit import AuditedGame, audit_game
from haggis_replay.batch.workers import Workers
from haggis_replay.logs.options import ReadOptions
from haggis_replay.logs.reader import game_from
from haggis_replay.logs.records import Game
from haggis_replay.play.game import Overrides
from haggis_replay.replays.annotations import AnnotatedRound
from haggis_replay.replays.timeline import Replay, build_replay, with_annotations


def replay(
    game: Game | str | PathLike[str],
    *,
    round: int | None = None,
    move: int | None = None,
    pov: str | None = None,
    rules: str | None = None,
    target: int | str | None = None,
    coach: bool = False,
    encoding: str | None = None,
    running_totals: bool = False,
    dates: str | None = None,
    columns: Mapping[str, str] | None = None,
) -> Replay:
    """A game as a sequence of steps, each with its position. A notebook displays it as a viewer.

    Args:
        game: A game, or the path of a log that holds one.
        round: The round at which a viewer opens, from 1.
        move: The move of that round at which it opens. The deal is 0.
        pov: Show only what this player could see.
        rules: A rule set to use instead of the log's own.
        target: A target score to use instead of the log's own, or "none".
        coach: Add the coach's grade to every decision.
        encoding: The encoding of a text file that is not Unicode.
        running_totals: Whether a score sheet holds running totals, not each round's scores.
        dates: "dmy" or "mdy": the order of day and month in dates such as 03/04/2026.
        columns: What a score sheet's headings mean, such as `{"Giro": "round"}`.

    Example:
        >>> game = hr.replay("sample_logs/two_players.json", pov="North")
        >>> game.at(1, 0).position.seat("East").hidden
        14
    """
    record = game_from(game, ReadOptions(encoding, running_totals, dates, columns))
    audited = audit_game(record, Overrides.of(rules, target))
    return open_replay(audited, Coach() if coach else None, round, move, pov)


def open_replay(
    audited: AuditedGame,
    evaluator: Evaluator | None,
    round: int | None,
    move: int | None,
    pov: str | None,
) -> Replay:
    """The replay of an audited game, with all of an evaluator's annotations if one is given."""
    opened = build_replay(audited, round, move)
    player = None if pov is None else opened.player(pov)  # a wrong name fails before the slow work
    if evaluator:
        *_, opened = annotate_game(opened, audited, evaluator, Workers())
    return opened.seen_by(player) if player else opened


def annotate_game(
    opened: Replay, audited: AuditedGame, evaluator: Evaluator, workers: Workers
) -> Iterator[Replay]:
    """Evaluate a game, and yield as `with_rounds` does. The arguments can go to another process."""
    annotator = Annotator.of_game(evaluator, audited)
    return with_rounds(opened, annotator, annotator.rounds(workers))


def with_rounds(
    opened: Replay, annotator: Annotator, evaluated: Iterable[AnnotatedRound]
) -> Iterator[Replay]:
    """Yield the replay of an annotator's only game: bare, after each round, and with its story."""
    (game,), evaluator = annotator.selected(), annotator.evaluator
    omissions = tuple(annotator.omissions())
    yield (opened := replace(opened, is_coached=isinstance(evaluator, Coach), omissions=omissions))
    rounds = []
    for round_ in evaluated:
        rounds.append(round_)
        asked = [each for each in round_.annotations if each.player in game.players]
        yield (opened := with_annotations(opened, round_._replace(annotations=asked)))
    game = game._replace(rounds=rounds)
    graded = [p for p in game.players if any(each.player == p for each in game.annotations)]
    stories = {p: tuple(evaluator.story(game._replace(players=[p]))) for p in graded}
    yield replace(opened, story=tuple(evaluator.story(game)), stories=stories)
