"""Words that every viewer puts beside a position."""

from typing import TYPE_CHECKING

from haggis_replay.audits.findings import Finding
from haggis_replay.audits.result import Audit
from haggis_replay.play.words import SOURCE_NAMES
from haggis_replay.views.cells import Cells, label, score_cell
from haggis_replay.views.text import clean

if TYPE_CHECKING:
    from haggis_replay.play.position import Seat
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
    return [f"{finding.severity} {finding.code}: {finding.message}", *slips]
