"""A replay as one HTML page. The page's script only draws the data that is built here."""

from functools import partial
from typing import Any

from haggis_replay.play.position import Position
from haggis_replay.replays.annotations import Annotation
from haggis_replay.replays.steps import Step
from haggis_replay.replays.timeline import Replay
from haggis_replay.views import annotations, captions, navigation
from haggis_replay.views.pages.renderer import render
from haggis_replay.views.text import clean

_MOST_LEGAL_PLAYS = 60


def replay_html(replay: Replay) -> str:
    """A self-contained HTML page that steps through a game.

    Args:
        replay: The game, from `replay`. If it has a point of view, the page holds no hidden card.

    Example:
        >>> page = hr.replay_html(hr.replay("sample_logs/two_players.json"))
        >>> _ = (tmp_path / "game.html").write_text(page, encoding="utf-8")
    """
    audit, intern = replay.audit, _Interner()
    views = [replay] if replay.pov else [replay, *map(replay.seen_by, audit.players)]
    seen = zip(*(view.timeline for view in views), strict=True)
    game = {
        "views": [{"pov": v.pov and clean(v.pov), "stops": navigation.stops(v)} for v in views],
        "start": replay.start,
        "letters": navigation.LETTERS,
        "handHidden": captions.HAND_HIDDEN,
        "noPlay": captions.NO_PLAY,
        "steps": [_step(in_each_view, intern) for in_each_view in seen],
        "coach": _coach(replay) if replay.is_coached else None,
        "shared": list(intern.numbers),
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
        words=annotations,
    )


class _Interner:
    """Numbers each distinct value, so that the page stores the repeated parts of positions once."""

    def __init__(self) -> None:
        self.numbers: dict[object, int] = {}

    def __call__(self, part: object) -> int:
        return self.numbers.setdefault(part, len(self.numbers))


def _step(in_each_view: tuple[Step, ...], intern: _Interner) -> dict[str, Any]:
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
        "trick": [intern((clean(a.player), " ".join(a.cards), a.reading)) for a in actions],
        "trickOver": bool(position.last_trick) or None,
        "toBeat": captions.to_beat(position),
        "notes": list(map(clean, step.notes)),
        "comments": list(map(clean, step.comments)),
        "scores": scores.rows and [scores.headings, *scores.rows],
        "ending": list(map(clean, step.ending)),
        "lessons": [_annotation(annotation) for annotation in step.lessons],
        "legal": _legal_plays(position, intern),
        "views": [intern(_view(seen, intern)) for seen in in_each_view],
    }
    return {name: part for name, part in parts.items() if part or part == 0}


def _view(step: Step, intern: _Interner) -> tuple[object, ...]:
    """The parts of a step that depend on the point of view."""
    position = step.position
    seats = tuple(
        intern(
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
    unseen = intern(" ".join(position.unseen)) if position.pov else None
    return (
        seats,
        turn,
        unseen,
        " ".join(position.haggis),
        findings,
        _review_lines(step.mark) if step.mark else (),
        navigation.sign(step),
        step.error and step.error.grade,
    )


def _review_lines(annotation: Annotation) -> tuple[str, ...]:
    first = f"{annotations.title(annotation)}: {annotations.summary(annotation)}"
    return tuple(map(clean, [first, *annotations.reasons(annotation)]))


def _coach(replay: Replay) -> dict[str, Any]:
    chances = partial(annotations.chances, replay.timeline)
    return {
        "players": list(map(clean, annotations.graded_players(replay))),
        "chances": [(clean(player), chances(player)) for player in replay.audit.players],
        "signs": list(annotations.ERROR_SIGNS.items()),
        "headings": annotations.headings(False),
    }


def _annotation(annotation: Annotation) -> dict[str, Any]:
    leading = annotations.leading_options(annotation)
    options = [
        {
            "cards": " ".join(option.cards),
            "name": clean(option.name),
            "value": option.value,
            "figures": annotations.figures(option),
            "tags": annotations.tags(annotation, option),
            "leads": option in leading,
        }
        for option in annotation.options
    ]
    return {
        "player": clean(annotation.player),
        "back": annotation.move - annotation.before,
        "grade": "excused" if annotation.is_excused else annotation.grade,
        "loss": annotation.loss,
        "gravity": annotation.gravity[0],
        "title": annotations.title(annotation),
        "verdict": clean(annotations.summary(annotation)),
        "theme": annotations.theme_words(annotation.theme),
        "reason": clean(annotation.reason or ""),
        "options": options,
    }


def _legal_plays(position: Position, intern: _Interner) -> list[int] | None:
    """The number of legal plays, followed by the simplest of them."""
    plays = position.legal_plays()
    if not plays:
        return None
    listed = plays[:_MOST_LEGAL_PLAYS]
    return [len(plays), *(intern((" ".join(play.cards), play.reading)) for play in listed)]
