"""Replays with the coach's lessons or a review's marks. Neither is loaded until it is asked for."""

import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from operator import itemgetter
from os import PathLike
from typing import TYPE_CHECKING

from haggis_replay.batch.workers import Workers
from haggis_replay.errors import Note
from haggis_replay.logs.reader import read
from haggis_replay.logs.records import Game, checked
from haggis_replay.replays import timeline
from haggis_replay.replays.steps import Step
from haggis_replay.replays.timeline import Replay

if TYPE_CHECKING:
    from haggis_replay.advice.coach import CoachedGame
    from haggis_replay.advice.luck import CoachedRound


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
) -> Replay:
    """Re-execute a game. `round` and `move` say where a viewer opens.

    With `coach`, the expert judges every decision. The last two options are as for `read`.
    """
    if isinstance(game, str | PathLike):
        record = read(game, encoding=encoding, running_totals=running_totals)
    else:
        record = checked(game)
    opened = timeline.replay(record, round=round, move=move, rules=rules, target=target)
    player = None if pov is None else opened.player(pov)
    if coach:
        *_, opened = coach_stages(record, opened, Workers())
    return opened.seen_by(player) if player else opened


def coached_replay(game: "CoachedGame", omissions: Iterable[str] = ()) -> Replay:
    """With the decisions of the players who were asked about."""
    opened = timeline.replay(game.chosen.game, rules=game.audit.rules, target=game.audit.target)
    opened = replace(opened, is_coached=True, story=tuple(game.story()), omissions=tuple(omissions))
    for round_ in game.rounds:
        asked = [lesson for lesson in round_.lessons if lesson.player in game.chosen.players]
        opened = _with_round(opened, round_._replace(lessons=asked))
    return opened


def coach_stages(game: Game, opened: Replay, workers: Workers) -> Iterator[Replay]:
    """The game's replay, each time with more of it coached."""
    yield (opened := replace(opened, is_coached=True))
    from haggis_replay.advice.coach import Course
    from haggis_replay.advice.story import story

    with warnings.catch_warnings(action="ignore", category=Note):  # the viewers say them
        course = Course(game, rules=opened.audit.rules, target=opened.audit.target)
    opened, rounds = replace(opened, omissions=tuple(course.omissions)), []
    for round_ in course.rounds(workers, everybody=True):
        rounds.append(round_)
        yield (opened := _with_round(opened, round_))
    yield replace(opened, story=tuple(story(opened.audit, game.conceded, rounds)))


def review_stages(game: Game, opened: Replay, workers: Workers) -> Iterator[Replay]:
    """The game's replay, each time with more of it reviewed."""
    from haggis_replay.advice.review import Review, mark_of

    review = Review(game, rules=opened.audit.rules, target=opened.audit.target)
    yield (opened := replace(opened, omissions=tuple(review.omissions())))
    for number, rows in groupby(review.rows(workers), itemgetter("round")):
        marks = {row["move"]: mark_of(row) for row in rows}
        steps = (
            replace(step, mark=marks.get(step.move)) if step.round == number else step
            for step in opened.timeline
        )
        yield (opened := replace(opened, timeline=tuple(steps)))


def _with_round(opened: Replay, round_: "CoachedRound") -> Replay:
    lessons, chances = defaultdict(list), defaultdict[int, dict[str, float]](dict)
    for lesson in round_.lessons:
        lessons[lesson.move].append(lesson)
        if lesson.win_chance is not None:
            chances[lesson.move][lesson.player] = lesson.win_chance
    if round_.win_chances:
        last = max(step.move for step in opened.timeline if step.round == round_.number)
        chances[0], chances[last] = round_.win_chances

    def coached(step: Step) -> Step:
        costliest_first = sorted(lessons[step.move], key=lambda x: x.gravity, reverse=True)
        return replace(
            step, lessons=tuple(costliest_first), chances=tuple(chances[step.move].items())
        )

    steps = (coached(s) if s.round == round_.number else s for s in opened.timeline)
    return replace(opened, timeline=tuple(steps))
