"""A replay as one page. Its script only draws what is listed here."""

from functools import partial
from typing import Any

from haggis_replay.play.position import Position
from haggis_replay.replays.annotations import Lesson
from haggis_replay.replays.steps import Step
from haggis_replay.replays.timeline import Replay
from haggis_replay.views import annotations as replay_lessons
from haggis_replay.views import captions, navigation
from haggis_replay.views.pages.renderer import render
from haggis_replay.views.text import clean

_MOST_LEGAL_PLAYS = 60


def replay_html(replay: Replay) -> str:
    """A self-contained page. With a point of view, hidden cards are not in it at all."""
    audit, shared = replay.audit, _Shared()
    views = [replay] if replay.pov else [replay, *map(replay.seen_by, audit.players)]
    seen = zip(*(view.timeline for view in views), strict=True)
    game = {
        "views": [{"pov": v.pov and clean(v.pov), "stops": navigation.stops(v)} for v in views],
        "start": replay.start,
        "letters": navigation.LETTERS,
        "handHidden": captions.HAND_HIDDEN,
        "noPlay": captions.NO_PLAY,
        "steps": [_step(in_each_view, shared) for in_each_view in seen],
        "coach": _coach(replay) if replay.is_coached else None,
        "shared": list(shared.numbers),
    }
    error = captions.first_error(audit)
    return render(
        "replay.html",
        game=game,
        replay=replay,
        heading=captions.heading(audit),
        alert=captions.alert(audit),
        error_at=next((i for i, s in enumerate(replay.timeline) if error in s.findings), None),
        navigation=navigation,
        words=replay_lessons,
    )


class _Shared:
    """Most of a position is as it was before, so each part is stored once and given a number."""

    def __init__(self) -> None:
        self.numbers: dict[object, int] = {}

    def __call__(self, part: object) -> int:
        return self.numbers.setdefault(part, len(self.numbers))


def _step(in_each_view: tuple[Step, ...], shared: _Shared) -> dict[str, Any]:
    step = in_each_view[0]
    position, scores = step.position, captions.score_table(step)
    actions = position.trick or position.last_trick
    parts = {
        "id": f"r{step.round}m{step.move}",
        "round": step.round,
        "move": step.move,
        "player": clean(step.player or ""),
        "short": captions.short_move(step),
        "text": clean(step.text),
        "trick": [shared((clean(a.player), " ".join(a.cards), a.reading)) for a in actions],
        "trickOver": bool(position.last_trick) or None,
        "toBeat": captions.to_beat(position),
        "notes": list(map(clean, step.notes)),
        "comments": list(map(clean, step.comments)),
        "scores": scores.rows and [scores.headings, *scores.rows],
        "ending": list(map(clean, step.ending)),
        "lessons": [_lesson(lesson) for lesson in step.lessons],
        "legal": _legal_plays(position, shared),
        "views": [shared(_view(seen, shared)) for seen in in_each_view],
    }
    return {name: part for name, part in parts.items() if part or part == 0}


def _view(step: Step, shared: _Shared) -> tuple[object, ...]:
    position = step.position
    seats = tuple(
        shared(
            (
                clean(s.player),
                captions.seat_facts(s),
                " ".join(s.cards),
                s.hidden,
                " ".join(s.wilds),
            )
        )
        for s in position.seats
    )
    turn = next((i for i, seat in enumerate(position.seats) if seat.player == position.turn), None)
    findings = tuple(
        (f.severity, clean(line)) for f in step.findings for line in captions.finding_lines(f)
    )
    unseen = shared(" ".join(position.unseen)) if position.pov else None
    return (
        seats,
        turn,
        unseen,
        " ".join(position.haggis),
        findings,
        tuple(map(clean, captions.mark_lines(step.mark))),
        navigation.sign(step),
        step.error and step.error.grade,
    )


def _coach(replay: Replay) -> dict[str, Any]:
    chances = partial(replay_lessons.chances, replay.timeline)
    return {
        "players": list(map(clean, replay_lessons.judged_players(replay))),
        "chances": [(clean(player), chances(player)) for player in replay.audit.players],
        "signs": list(navigation.GRADE_SIGNS.items()),
        "headings": replay_lessons.HEADINGS,
    }


def _lesson(lesson: Lesson) -> dict[str, Any]:
    leading = replay_lessons.leading_options(lesson)
    options = [
        {
            "cards": " ".join(lesson.cards(option)),
            "name": clean(replay_lessons.name(option)),
            "value": option.value,
            "figures": replay_lessons.figures(option),
            "tags": replay_lessons.tags(lesson, option),
            "leads": option in leading,
        }
        for option in lesson.options
    ]
    return {
        "player": clean(lesson.player),
        "back": lesson.move - lesson.before,
        "grade": "excused" if lesson.is_excused else lesson.grade,
        "loss": lesson.loss,
        "gravity": lesson.gravity[0],
        "title": replay_lessons.title(lesson),
        "verdict": clean(replay_lessons.verdict(lesson)),
        "theme": replay_lessons.theme(lesson),
        "reason": clean(lesson.reason or ""),
        "options": options,
    }


def _legal_plays(position: Position, shared: _Shared) -> list[int] | None:
    """How many there are, then the simplest of them."""
    plays = position.legal_plays()
    if not plays:
        return None
    listed = plays[:_MOST_LEGAL_PLAYS]
    return [len(plays), *(shared((" ".join(play.cards), play.reading)) for play in listed)]
