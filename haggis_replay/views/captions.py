"""Words that every viewer puts beside a position."""

from typing import TYPE_CHECKING

from haggis_replay.audits.audit import Audit
from haggis_replay.audits.findings import STATUS_OF_CODE, Finding
from haggis_replay.logs.origin import place
from haggis_replay.rules.scoring import SOURCE_NAMES
from haggis_replay.views.cells import Cells, label, score_cell
from haggis_replay.views.text import clean
from haggis_replay.words import count

if TYPE_CHECKING:
    from haggis_replay.play.position import Position, Seat
    from haggis_replay.replays.steps import Mark, Step

HAND_HIDDEN = "The hand of the player in turn is not all shown."
NO_PLAY = "No card can be played here."


def heading(audit: Audit) -> str:
    return ", ".join(filter(None, [audit.id, str(audit.date or ""), terms(audit)]))


def outcome(audit: Audit) -> str:
    ending = "No winner" if audit.finished else "Not finished"
    return f"{f'Won by {audit.winner}' if audit.winner else ending}; {terms(audit)}."


def terms(audit: Audit) -> str:
    target = "no target" if audit.target == "none" else f"target {audit.target}"
    return f"rules {audit.rules}, {target}"


def first_error(audit: Audit) -> Finding | None:
    """The first of the worst kind."""
    errors = (f for f in audit.findings if f.severity == "error")
    return next((f for f in errors if STATUS_OF_CODE[f.code] == audit.status), None)


def alert(audit: Audit) -> str:
    """What a viewer says at once of a log with errors."""
    if not (first := first_error(audit)):
        return ""
    what = "breaks the rules" if audit.status == "illegal" else "has a wrong score"
    where = place("", None, first.round, first.move) or "its end"
    others = sum(finding.severity == "error" for finding in audit.findings) - 1
    more = f", and has {count(others, 'other error')}" if others else ""
    return f"This log {what} at {where}{more}.{'' if audit.verified else ' It is unverified.'}"


def to_beat(position: "Position") -> int | None:
    """Which action of the trick is the play to beat."""
    return max((n for n, action in enumerate(position.trick) if action.cards), default=None)


def seat_facts(seat: "Seat") -> str:
    facts = [
        f"score {'?' if seat.total is None else seat.total}",
        f"captured {seat.captured}",
        f"bet {seat.bet}" if seat.bet else "",
        f"out {('first', 'second')[seat.place - 1]}" if seat.place else "",
    ]
    return "  ".join(filter(None, facts))


def short_move(step: "Step") -> str:
    """A step for the move list, less its player."""
    words = {
        "deal": f"Round {step.round}",
        "bet": f"bet {step.bet}",
        "give": f"give {step.given_to}",
    }
    return " ".join(step.cards) or clean(words.get(step.kind, step.kind))


def score_table(step: "Step") -> Cells:
    """A round's scores, with a column for each source that gave anyone points."""
    sources = [s for s in SOURCE_NAMES if any(getattr(p.sources, s, 0) for p in step.scores)]
    rows = [
        [
            label(line.player),
            score_cell(line.score, line.written),
            label(line.total),
            *(str(getattr(line.sources, source)) for source in sources),
        ]
        for line in step.scores
    ]
    headings = ["", "score", "total", *(SOURCE_NAMES[source] for source in sources)]
    return Cells(headings, [bool(heading) for heading in headings], rows)


def mark_lines(mark: "Mark | None") -> list[str]:
    return [mark.text, *([f"Line: {mark.line}."] if mark.line else [])] if mark else []


def finding_lines(finding: Finding) -> list[str]:
    slips = [f"likely cause: {diagnosis.message}" for diagnosis in finding.diagnosis]
    spot = f" ({finding.spot})" if finding.spot else ""
    return [f"{finding.severity} {finding.code}{spot}: {finding.message}", *slips]
