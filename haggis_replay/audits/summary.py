"""What a batch of audits comes to."""

from collections import Counter
from dataclasses import dataclass, field

from haggis_replay.audits.findings import EXIT_CODES, STATUS_OF_CODE, Status
from haggis_replay.audits.result import Audit
from haggis_replay.play.words import count


@dataclass
class Summary:
    statuses: Counter[Status] = field(default_factory=Counter)
    codes: Counter[str] = field(default_factory=Counter)
    rule_sets: Counter[str] = field(default_factory=Counter)
    unverified: int = 0
    missing: int = 0
    """Paths that lead to no log, and so to no game."""

    def add(self, audit: Audit) -> None:
        if audit._missing:
            self.missing += 1
            return
        self.statuses[audit.status] += 1
        for finding in audit.findings:
            self.codes[finding.code] += 1
        if audit.rules:
            self.rule_sets[audit.rules] += 1
            self.unverified += not audit.verified

    def exit_code(self, *, strict: bool = False) -> int:
        if self.missing:
            return EXIT_CODES["unreadable"]
        return max([int(strict and bool(self.codes)), *map(EXIT_CODES.__getitem__, self.statuses)])

    def __str__(self) -> str:
        statuses = ", ".join(f"{self.statuses[s]:,} {s}" for s in EXIT_CODES if self.statuses[s])
        errors = sum(n for code, n in self.codes.items() if STATUS_OF_CODE[code] != "ok")
        found = f"{count(errors, 'error')}, {count(self.codes.total() - errors, 'warning')}"
        unverified = f"; {self.unverified:,} not fully verified" if self.unverified else ""
        games = count(self.statuses.total(), "game")
        missing = f" {count(self.missing, 'path')} led to no log." if self.missing else ""
        return (f"{games}: {statuses}; {found}{unverified}." if statuses else f"{games}.") + missing
