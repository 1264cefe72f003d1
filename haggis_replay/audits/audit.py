"""The outcome of auditing one game."""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from os import PathLike
from typing import Any, Literal, NamedTuple

from haggis_replay.audits.check import CheckedRound, GameCheck
from haggis_replay.audits.findings import ABOUT_THE_FILE, Diagnosis, Finding, Status, worst_status
from haggis_replay.audits.fingerprint import Identity, identify
from haggis_replay.audits.scores import claims_of
from haggis_replay.logs.origin import FieldPath, round_and_move
from haggis_replay.logs.reader import Unreadable, read
from haggis_replay.logs.records import Game, Target, checked
from haggis_replay.play.game import Overrides
from haggis_replay.rules.rulesets import RuleSet, rule_set
from haggis_replay.rules.scoring import SOURCES, is_possible
from haggis_replay.rules.standing import Standing, complete
from haggis_replay.words import figures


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


def is_missing_path(audit: Audit) -> bool:
    """Whether the audit is of a path that leads to no log, and so of no game."""
    return audit._missing


def has_named_rules(audit: Audit) -> bool:
    """Whether the log or the caller named the rule set, so that it is not just the default."""
    return audit._rules_named


def fingerprint_of(audit: Audit) -> Identity | None:
    """The fingerprint of the audited game; None if it could not be read."""
    return audit._identity


@lru_cache(maxsize=1 << 13)
def _by_source(points: tuple[int, ...]) -> dict[str, int]:
    return dict(zip(SOURCES, points, strict=True))


# FROM-DOCSTRING Audits one game: its findings, each with its line, and what they mean for the result.

_FIELD_AT_FAULT = {"total_mismatch": "totals", "bad_deal": "hands"}


class Examined(NamedTuple):
    game: Game
    audit: Audit
    rounds: list[CheckedRound]

    def standing(self, number: int) -> Standing:
        """How the game stood before round `number`."""
        checked = self.rounds[number - 1]
        first_out = self.rounds[number - 2].run.first_out if number > 1 else None
        rules = checked.run.state.rules
        return Standing.of(checked.before, first_out, self.audit.target, number, rules)


def audit(
    game: Game | str | PathLike[str],
    *,
    rules: str | None = None,
    target: int | str | None = None,
    encoding: str | None = None,
    running_totals: bool = False,
) -> Audit:
    """Check every move and every score of a game. The last two options are as for `read`."""
    if isinstance(game, str | PathLike):
        record = read(game, encoding=encoding, running_totals=running_totals)
    else:
        record = checked(game)
    return examine(record, Overrides.of(rules, target)).audit


def examine(game: Game, overrides: Overrides) -> Examined:
    rules, target = overrides.rules or rule_set(game.rules), overrides.target or game.target
    check = GameCheck(game, rules, target)
    findings = list(check.findings())
    first = next((i for i, finding in enumerate(findings) if finding.severity == "error"), None)
    if first is not None:
        findings[first] = _as_first_error(findings[first], game, rules, target)
    totals = complete(check.scoreboard.computed)
    result = Audit(
        source=game.origin.source,
        index=game.origin.index,
        findings=_located(findings, game),
        id=game.id,
        date=game.date,
        time=game.time,
        players=game.players,
        tags=game.tags,
        rules=rules.name,
        target=check.scoreboard.target,
        verified=check.verified,
        finished=check.finished,
        winner=check.winner,
        totals=dict(zip(game.players, totals, strict=True)) if totals else None,
        notes=list(_consequences(check)),
        _points=[list(map(tuple, r.points)) if r.points else None for r in check.rounds],
        _written=[tuple(r.written) for r in check.rounds],
        _identity=identify(game, check.rounds),
        _rules_named=bool(overrides.rules or game.rules),
    )
    return Examined(game, result, check.rounds)


def unreadable(failure: Unreadable) -> Audit:
    message = f"{failure.source}: {failure.reason}"
    finding = Finding(
        "unreadable", message, failure.round, failure.move, line=failure.line, spot=failure.spot
    )
    return Audit(failure.source, failure.number, [finding], _missing=failure.missing)


def _as_first_error(finding: Finding, game: Game, rules: RuleSet, target: Target | None) -> Finding:
    """Add what may account for every error: other rules, or a doubt about the reading."""
    if game.origin.caution:
        finding = replace(finding, message=f"{finding.message}; {game.origin.caution}")
    for other in rules.alternatives():
        if all(f.severity == "warning" for f in GameCheck(game, other, target).findings()):
            cause = _other_rules(game, rules, other)
            return replace(finding, diagnosis=(*finding.diagnosis, cause))
    return finding


def _other_rules(game: Game, rules: RuleSet, other: RuleSet) -> Diagnosis:
    option = f"--rules {other.name} (in Python, rules=)"
    message = f"the whole game has no error under other rules: {option}"
    far_fetched = other.leftovers != rules.leftovers and _mostly_adds_up(game, rules)
    if far_fetched:
        message = (
            f"a miscount, since most rounds do add up under {rules.name}. "
            f"{option} accepts the game, but only by not checking that sum"
        )
    return Diagnosis("other_rules", message, other.name, far_fetched)


def _mostly_adds_up(game: Game, rules: RuleSet) -> bool:
    """Whether a score sheet plainly counts leftovers, so that a laxer rule only hides a slip."""
    if rules.leftovers == "nobody" or any(record.moves for record in game.rounds):
        return False
    fits = [is_possible(claims_of(record, game.players), rules) for record in game.rounds]
    return sum(fits) > max(2, len(fits) / 2)


def _located(findings: list[Finding], game: Game) -> list[Finding]:
    """Give findings their places in the file, and put the reader's remarks among them."""

    def placed(finding: Finding, path: FieldPath) -> Finding:
        return replace(finding, line=game.origin.line_of(path), spot=game.origin.spot_of(path))

    located = [placed(finding, _path(finding)) for finding in findings]
    for code, message, path in game.origin.remarks:
        round_, move = round_and_move(path)
        later = (i for i, f in enumerate(located) if _order(f) > (round_ or 0, move or 0))
        remark = placed(Finding(code, message, round_, move), path)
        located.insert(next(later, len(located)), remark)
    return located


def _order(finding: Finding) -> tuple[float, float]:
    absent = 0 if finding.code in ABOUT_THE_FILE else float("inf")
    return finding.round or absent, finding.move or absent


def _path(finding: Finding) -> FieldPath:
    path: FieldPath = ("rounds", finding.round - 1) if finding.round else ()
    if finding.move:
        return (*path, "moves", finding.move - 1)
    if finding._field:
        return (*path, *finding._field)
    if field := _FIELD_AT_FAULT.get(finding.code):
        return (*path, field, finding.player.lower()) if finding.player else (*path, "haggis")
    return path


def _consequences(check: GameCheck) -> Iterator[str]:
    scoreboard, players = check.scoreboard, check.players
    if check.has_impossible_round:
        return  # its right scores are not known, so nothing has been corrected
    if last := check.should_have_ended:
        totals = check.rounds[last - 1].after
        if (seat := scoreboard.winner(totals)) is not None:
            yield (
                f"The game to {scoreboard.target} should have ended after round {last}, "
                f"won by {players[seat]} at {figures(players, totals)}."
            )
    known = complete(scoreboard.computed) and complete(scoreboard.written)
    if not known or check.game.conceded or any(r.after_end for r in check.rounds):
        return
    claimed, real = scoreboard.winner(scoreboard.written), scoreboard.winner(scoreboard.computed)
    if claimed != real:
        as_written, corrected = (
            f"{'nobody' if seat is None else players[seat]} has won ({figures(players, totals)})"
            for seat, totals in ((claimed, scoreboard.written), (real, scoreboard.computed))
        )
        yield f"The correction changes who won: as written, {as_written}; corrected, {corrected}."
