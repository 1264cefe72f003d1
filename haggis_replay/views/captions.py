"""Words that every viewer puts beside a position."""

from typing import TYPE_CHECKING

from haggis_replay.audits.audit import Audit
from haggis_replay.audits.findings import STATUS_OF_CODE, Finding
from haggis_replay.logs.origin import place
from haggis_replay.rules.scoring import SOURCE_NAMES
from haggis_replay.views.cells import Cells, label, score_cell
from haggis_replay.views.text import clean
from haggis_replay.words import count, who_won

if TYPE_CHECKING:
    from haggis_replay.play.position import Position, Seat
    from haggis_replay.replays.steps import Step

HAND_HIDDEN = "The hand of the player in turn is not all shown."
NO_PLAY = "No card can be played here."


def heading(audit: Audit) -> str:
    """The game's id, date, rules and target."""
    return ", ".join(filter(None, [audit.id, str(audit.date or ""), terms(audit)]))


def outcome(audit: Audit) -> str:
    """Who won, and under which rules and target."""
    return f"{who_won(audit.winner, finished=audit.finished)}; {terms(audit)}."


def terms(audit: Audit) -> str:
    """The game's rules and target."""
    target = "no target" if audit.target == "none" else f"target {audit.target}"
    return f"rules {audit.rules}, {target}"


def first_error(audit: Audit) -> Finding | None:
    """The first finding of the kind that decided the audit's status, if there is an error."""
    errors = (f for f in audit.findings if f.severity == "error")
    return next((f for f in errors if STATUS_OF_CODE[f.code] == audit.status), None)


def alert(audit: Audit) -> str:
    """The warning with which a viewer opens a log that has errors; otherwise empty."""
    if not (first := first_error(audit)):
        return ""
    what = "breaks the rules" if audit.status == "illegal" else "has a wrong score"
    where = place("", None, first.round, first.move) or "its end"
    others = sum(finding.severity == "error" for finding in audit.findings) - 1
    more = f", and has {count(others, 'other error')}" if others else ""
    return f"This log {what} at {where}{more}.{'' if audit.verified else ' It is unverified.'}"


def to_beat(position: "Position") -> int | None:
    """The index in the trick of the play to beat."""
    return max((n for n, action in enumerate(position.trick) if action.cards), default=None)


def seat_facts(seat: "Seat") -> str:
    """A player's total, captured points, bet and place."""
    facts = [
        f"total {'?' if seat.total is None else seat.total}",
        f"captured {seat.captured}",
        f"bet {seat.bet}" if seat.bet else "",
        f"out {('first', 'second')[seat.place - 1]}" if seat.place else "",
    ]
    return "  ".join(filter(None, facts))


def short_move(step: "Step") -> str:
    """A step as the move list shows it, without its player."""
    words = {
        "deal": f"Round {step.round}",
        "bet": f"bet {step.bet}" if step.bet else "no bet",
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


def finding_lines(finding: Finding) -> list[str]:
    """A finding's code and message, then each of its likely causes."""
    causes = [f"likely cause: {diagnosis.message}" for diagnosis in finding.diagnosis]
    return [f"{finding.severity} {finding.code}{_spot(finding)}: {finding.message}", *causes]


def finding_sentences(finding: Finding) -> list[str]:
    """A finding as a page gives it: without its code, and safe to show."""
    first = f"{finding.severity.capitalize()}{_spot(finding)}: {finding.message}"
    causes = [f"Likely cause: {diagnosis.message}" for diagnosis in finding.diagnosis]
    return list(map(clean, [first, *causes]))


def _spot(finding: Finding) -> str:
    return f" ({finding.spot})" if finding.spot else ""
