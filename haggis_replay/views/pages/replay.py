"""A replay as one page. Its script only draws what is listed here."""

from typing import Any

from haggis_replay.play.position import Position
from haggis_replay.replays.steps import Step
from haggis_replay.replays.timeline import Replay
from haggis_replay.views import captions, navigation
from haggis_replay.views.pages.renderer import render
from haggis_replay.views.text import clean

_MOST_LEGAL_PLAYS = 60


def replay_html(replay: Replay) -> str:
    """A self-contained page. With a point of view, hidden cards are not in it at all."""
    players = replay.audit.players
    views: list[str | None] = [replay.pov] if replay.pov else [None, *players]
    shared = _Shared()
    game = {
        "views": [f"As {clean(view)}" if view else "All hands" for view in views],
        "start": replay.start,
        "stops": navigation.stops(replay),
        "letters": navigation.LETTERS,
        "handHidden": captions.HAND_HIDDEN,
        "noPlay": captions.NO_PLAY,
        "steps": [_step(step, views, shared) for step in replay.timeline],
        "shared": list(shared.numbers),
    }
    title, heading = ", ".join(players), captions.heading(replay.audit)
    return render("replay.html", game=game, title=title, heading=heading, navigation=navigation)


class _Shared:
    """Most of a position is as it was before, so each part is stored once and given a number."""

    def __init__(self) -> None:
        self.numbers: dict[object, int] = {}

    def __call__(self, part: object) -> int:
        return self.numbers.setdefault(part, len(self.numbers))


def _step(step: Step, views: list[str | None], shared: _Shared) -> dict[str, Any]:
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
        "trickOver": bool(position.last_trick),
        "notes": list(map(clean, step.notes)),
        "comments": list(map(clean, step.comments)),
        "scores": scores.rows and [scores.headings, *scores.rows],
        "ending": list(map(clean, step.ending)),
        "sign": navigation.sign(step),
        "legal": _legal_plays(position, shared),
        "views": [shared(_view(step.seen_by(view) if view else step, shared)) for view in views],
    }
    return {name: part for name, part in parts.items() if part}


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
    )


def _legal_plays(position: Position, shared: _Shared) -> list[int] | None:
    """How many there are, then the simplest of them."""
    plays = position.legal_plays()
    if not plays:
        return None
    listed = plays[:_MOST_LEGAL_PLAYS]
    return [len(plays), *(shared((" ".join(play.cards), play.reading)) for play in listed)]
