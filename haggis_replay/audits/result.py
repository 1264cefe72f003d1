"""The outcome of auditing one game."""

import datetime
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from haggis_replay.audits.findings import Finding, Status, worst_status
from haggis_replay.audits.identity import Identity
from haggis_replay.rules.scoring import SOURCES


class RoundScore(NamedTuple):
    """One round's figures by player. `scores` and `sources` are None if it was not scored."""

    scores: dict[str, int] | None
    sources: dict[str, dict[str, int]] | None
    written: dict[str, int]


@dataclass(repr=False)
class Audit:
    """Whether a game's moves were legal and its scores right."""

    source: str
    index: int
    findings: list[Finding]
    id: str | None = None
    date: datetime.date | None = None
    players: list[str] = field(default_factory=list)
    tags: dict[str, Any] = field(default_factory=dict)
    rules: str | None = None
    target: int | Literal["none"] | None = None
    verified: bool = False
    finished: bool = False
    winner: str | None = None
    totals: dict[str, int] | None = None
    notes: list[str] = field(default_factory=list)
    """How correcting the scores changes the game: who won, or when it ended."""
    # Plain tuples, since a batch sends every audit from one process to another.
    _points: list[list[tuple[int, ...]] | None] = field(default_factory=list)
    _written: list[tuple[int | None, ...]] = field(default_factory=list)
    _identity: Identity | None = None
    _rules_named: bool = False
    time: str | None = None
    """The local time of day, such as "19:30"."""
    _missing: bool = False
    """Whether the path had nothing to read, so that this is the audit of no game."""

    @property
    def status(self) -> Status:
        return worst_status(finding.code for finding in self.findings)

    @property
    def rounds(self) -> list[RoundScore]:
        return [RoundScore(**fields) for fields in map(self._round, self._points, self._written)]

    def _round(
        self, points: list[tuple[int, ...]] | None, written: tuple[int | None, ...]
    ) -> dict[str, Any]:
        scores, sources, claims = {}, {}, {}
        for seat, player in enumerate(self.players):
            if written[seat] is not None:
                claims[player] = written[seat]
            if points:
                scores[player], sources[player] = sum(points[seat]), _by_source(points[seat]).copy()
        return {"scores": scores or None, "sources": sources or None, "written": claims}

    def to_dict(self) -> dict[str, Any]:
        """The audit as `haggis audit --json` prints it."""
        return {
            "source": self.source,
            "index": self.index,
            "id": self.id,
            "players": self.players,
            "rules": self.rules,
            "target": self.target,
            "status": self.status,
            "verified": self.verified,
            "finished": self.finished,
            "winner": self.winner,
            "totals": self.totals,
            "rounds": list(map(self._round, self._points, self._written)),
            "findings": [finding.to_dict() for finding in self.findings],
            "notes": self.notes,
            "date": self.date and self.date.isoformat(),
            "time": self.time,
        }

    def __repr__(self) -> str:
        codes = [finding.code for finding in self.findings]
        return f"<Audit of {self.source!r}, game {self.index}: {self.status}, findings {codes}>"

    def _repr_html_(self) -> str:
        from haggis_replay.views.notebook import audit_html

        return audit_html(self)


@lru_cache(maxsize=1 << 13)
def _by_source(points: tuple[int, ...]) -> dict[str, int]:
    return dict(zip(SOURCES, points, strict=True))
