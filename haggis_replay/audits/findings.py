"""Findings: the errors and warnings of an audit, their codes, and the status that they give."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias, get_args

from haggis_replay.logs.origin import FieldPath

Status: TypeAlias = Literal["ok", "mismatch", "illegal", "unreadable"]

STATUSES: tuple[Status, ...] = get_args(Status)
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
"""The codes that concern the file, and not the game."""
_FIELD_AT_FAULT = {"total_mismatch": "totals", "bad_deal": "hands"}


def worst_status(codes: Iterable[str]) -> Status:
    """The status of a game whose findings have these codes."""
    return max(map(STATUS_OF_CODE.__getitem__, codes), key=STATUSES.index, default="ok")


@dataclass(frozen=True, slots=True)
class Diagnosis:
    """A likely cause of an error: one that alone accounts for what was written."""

    slip: str
    message: str
    rules: str | None = None
    """For `other_rules`, the value to give `--rules`."""
    _only_checks_less: bool = field(default=False, repr=False, compare=False)
    """Whether those rules fit only because they check less."""

    def to_dict(self) -> dict[str, str]:
        """The diagnosis as `haggis audit --json` prints it."""
        rules = {"rules": self.rules} if self.rules else {}
        return {"slip": self.slip, "message": self.message} | rules


@dataclass(frozen=True, slots=True)
class Finding:
    """An error or a warning of an audit. Rounds, moves and lines count from 1.

    Args:
        code: The kind of finding, such as "score_mismatch" or "out_of_turn".
        message: What is wrong, in words.
        round: The round that it is in, if any.
        move: The move that it is at, if any.
        player: The player whom it concerns, if any.
        line: The line of the file, if it is known.
        details: Lines of context for an illegal move: the trick so far, and the player's hand.
        diagnosis: The likely causes. Each has a code in `slip`, a `message` and perhaps `rules`.
        spot: The place in the format's own terms: a worksheet and cell, or a site's move number.

    Example:
        >>> finding = hr.audit("sample_logs/with_mistakes/bomb_trick_kept.json").findings[0]
        >>> finding.code, finding.severity, finding.diagnosis[0].slip
        ('score_mismatch', 'error', 'bomb_trick_kept')
    """

    code: str
    message: str
    round: int | None = None
    move: int | None = None
    player: str | None = None
    line: int | None = None
    details: tuple[str, ...] = ()
    diagnosis: tuple[Diagnosis, ...] = ()
    spot: str | None = None
    _field: tuple[str, ...] = field(default=(), repr=False, compare=False)

    @property
    def severity(self) -> Literal["error", "warning"]:
        """Either "error" or "warning". A game with only warnings has the status "ok"."""
        return "warning" if STATUS_OF_CODE[self.code] == "ok" else "error"

    def to_dict(self) -> dict[str, Any]:
        """The finding as `haggis audit --json` prints it."""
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
    """The other rule set under which the game has no error. Only its first error names one."""
    return next((diagnosis.rules for diagnosis in finding.diagnosis if diagnosis.rules), None)


def likely_rules(finding: Finding) -> str | None:
    """As `fitting_rules`, but None if those rules fit only because they check less."""
    checks_less = any(diagnosis._only_checks_less for diagnosis in finding.diagnosis)
    return None if checks_less else fitting_rules(finding)


def field_path(finding: Finding) -> FieldPath:
    """The path to the part of the log that a finding is about."""
    path: FieldPath = ("rounds", finding.round - 1) if finding.round else ()
    if finding.move:
        return (*path, "moves", finding.move - 1)
    if finding._field:
        return (*path, *finding._field)
    if field := _FIELD_AT_FAULT.get(finding.code):
        return (*path, field, finding.player.lower()) if finding.player else (*path, "haggis")
    return path


def score_mismatch(
    message: str, round: int, player: str, field: str | None, diagnosis: tuple[Diagnosis, ...]
) -> Finding:
    """The finding for wrong scores. `field` is the part of the player's score at fault, if any."""
    at_fault = ("scores", player.lower(), field) if field else ("scores",)
    return Finding(
        "score_mismatch", message, round, None, player, diagnosis=diagnosis, _field=at_fault
    )
