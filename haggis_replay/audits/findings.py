"""What an audit finds: data with a code and a place."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

Status: TypeAlias = Literal["ok", "mismatch", "illegal", "unreadable"]

EXIT_CODES: dict[Status, int] = {"ok": 0, "mismatch": 1, "illegal": 1, "unreadable": 2}
"""From the best status to the worst."""

_CODES: dict[Status, str] = {
    "ok": "unfinished no_moves wrong_leader void_bet duplicate unknown_field bad_date not_clean "
    "suits_unchecked",
    "mismatch": "score_mismatch total_mismatch",
    "illegal": "bad_deal move_after_end bad_gift bad_bet out_of_turn pass_on_lead card_not_held "
    "not_a_combination does_not_beat round_incomplete round_after_end",
    "unreadable": "unreadable",
}
STATUS_OF_CODE = {code: status for status, codes in _CODES.items() for code in codes.split()}
ABOUT_THE_FILE = ("unknown_field", "bad_date", "not_clean", "duplicate")
"""The codes that concern the record, and not the play."""


def worst_status(codes: Iterable[str]) -> Status:
    return max(map(STATUS_OF_CODE.__getitem__, codes), key=list(EXIT_CODES).index, default="ok")


@dataclass(frozen=True, slots=True)
class Diagnosis:
    """A slip that alone accounts for what was written."""

    slip: str
    message: str
    rules: str | None = None
    """For `other_rules`, the value to give `--rules`."""
    _far_fetched: bool = field(default=False, repr=False, compare=False)
    """Whether those rules fit only because they check less."""

    def to_dict(self) -> dict[str, str]:
        rules = {"rules": self.rules} if self.rules else {}
        return {"slip": self.slip, "message": self.message} | rules


@dataclass(frozen=True, slots=True)
class Finding:
    """An error or a warning. Rounds, moves and lines count from 1."""

    code: str
    message: str
    round: int | None = None
    move: int | None = None
    player: str | None = None
    line: int | None = None
    details: tuple[str, ...] = ()
    """What a person needs beside the message: the trick so far, and the hand."""
    diagnosis: tuple[Diagnosis, ...] = ()
    spot: str | None = None
    """The format's own name for the place: a worksheet and cell, or the site's move number."""
    _field: tuple[str, ...] = field(default=(), repr=False, compare=False)

    @property
    def severity(self) -> Literal["error", "warning"]:
        return "warning" if STATUS_OF_CODE[self.code] == "ok" else "error"

    def to_dict(self) -> dict[str, Any]:
        return {
            "code": self.code,
            "severity": self.severity,
            "round": self.round,
            "move": self.move,
            "player": self.player,
            "line": self.line,
            "message": self.message,
            "details": list(self.details),
            "diagnosis": [diagnosis.to_dict() for diagnosis in self.diagnosis],
            "spot": self.spot,
        }


def fitting_rules(finding: Finding) -> str | None:
    """The other rules under which the game has no error. Only its first error names them."""
    return next((diagnosis.rules for diagnosis in finding.diagnosis if diagnosis.rules), None)


def likely_rules(finding: Finding) -> str | None:
    """As `fitting_rules`, but None if those rules fit only because they check less."""
    return None if any(each._far_fetched for each in finding.diagnosis) else fitting_rules(finding)
