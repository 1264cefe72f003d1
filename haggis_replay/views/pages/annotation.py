"""An annotation, from the coach or from a review, as the plain data that its panel draws."""

from typing import Any

from haggis_replay.play.position import Position
from haggis_replay.replays.annotations import Annotation, Choice, Line
from haggis_replay.replays.lines import line_result, line_steps
from haggis_replay.views import annotations, captions
from haggis_replay.views.pages.table import position_data
from haggis_replay.views.text import clean


def annotation_data(annotation: Annotation, position: Position) -> dict[str, Any]:
    """An annotation's words, options and lines. `position` is any of its round, for the seats."""
    seat = position.seats.index(position.seat(annotation.player))
    played, best = annotation.played, annotation.best
    leading = annotations.leading_options(annotation)
    return {
        "seat": seat,
        "names": [clean(each.player) for each in position.seats],
        "before": annotation.before,
        "grade": annotation.grade,
        "isError": annotation.is_error,
        "sign": annotations.SIGNS.get(annotation.grade),
        "title": annotations.title(annotation),
        "summary": clean(annotations.summary(annotation)),
        "reasons": list(map(clean, annotations.reasons(annotation))),
        "theme": annotations.theme_words(annotation.theme),
        "loss": annotations.short_loss(annotation) if annotation.is_error else None,
        "played": clean(played.name),
        "best": clean(best.name),
        "marks": {"seat": seat, "played": list(played.cards), "best": list(best.cards)},
        "headings": annotations.headings(annotation.by_chance),
        "options": [_option(annotation, each, each in leading) for each in annotation.options],
        "legend": [annotations.basis(annotation), *annotations.LEGEND],
        "lines": _lines(annotation),
    }


def _option(annotation: Annotation, option: Choice, is_leading: bool) -> dict[str, Any]:
    return {
        "name": clean(option.name),
        "figures": annotations.figures(option, annotation.by_chance),
        "tags": annotations.tags(annotation, option),
        "isLeading": is_leading,
        "isFirstLook": option.basis == "net",
    }


def _lines(annotation: Annotation) -> list[dict[str, Any]]:
    """The better line and then the one played, if the annotation has them."""
    if not (lines := annotation.lines):
        return []
    return [_line("best", lines.best), _line("played", lines.played)]


def _line(kind: str, line: Line) -> dict[str, Any]:
    return {
        "kind": kind,
        "result": clean(line_result(line)),
        "caveat": annotations.line_caveat(line),
        "steps": [
            {
                "position": position_data(step.position),
                "seat": line.players.index(step.player) if step.player else None,
                "kind": step.kind,
                "short": captions.short_move(step),
                "text": clean(" ".join([f"{step.text}.", *step.notes])),
            }
            for step in line_steps(line)
        ],
    }
