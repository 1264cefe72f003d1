"""Audits one game: its findings with their places in the file, its totals and its winner."""

import datetime
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from os import PathLike
from typing import Any, Literal, NamedTuple

from haggis_replay.audits.check import AuditedRound, GameCheck
from haggis_replay.audits.diagnosis import other_rules
from haggis_replay.audits.findings import (
    ABOUT_THE_FILE,
    STATUS_OF_CODE,
    Finding,
    Status,
    field_path,
    worst_status,
)
from haggis_replay.audits.fingerprint import Fingerprint, fingerprint
from haggis_replay.logs.options import ReadOptions
from haggis_replay.logs.origin import FieldPath, round_and_move
from haggis_replay.logs.reader import Unreadable, game_from
from haggis_replay.logs.records import Game, Target
from haggis_replay.play.game import Overrides
from haggis_replay.rules.rulesets import RuleSet, rule_set
from haggis_replay.rules.scoring import SOURCES
from haggis_replay.rules.standing import Standing, complete
from haggis_replay.words import figures


class RoundScore(NamedTuple):
    """One round's scores by player. `scores` and `sources` are None if it was not scored."""

    scores: dict[str, int] | None
    sources: dict[str, dict[str, int]] | None
    written: dict[str, int]


@dataclass(repr=False)
class Audit:
    """The result of auditing one game. `audit` and `audit_all` return these.

    Args:
        source: The file that the game came from.
        index: The game's number in that file, from 1.
        findings: The errors and warnings, in the order of the game.
        id: The game's id, if it has one.
        date: The day that it was played, if known.
        players: The players' names, in seat order.
        tags: The game's tags.
        rules: The name of the rule set that it was audited under.
        target: The total that ends the game, or "none".
        verified: Whether every score could be checked against legal moves.
        finished: Whether the game reached its end.
        winner: Who won, by the computed totals.
        totals: Each player's computed total; None if one is not known.
        notes: How correcting the scores changes the game: who won, or when it ended.
        time: The local time of day, such as "19:30".

    Example:
        >>> result = hr.audit("sample_logs/with_mistakes/illegal_play.json")
        >>> result.status, result.verified
        ('illegal', False)
    """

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
    # Plain tuples, since a batch sends every audit from one process to another.
    _points: list[list[tuple[int, ...]] | None] = field(default_factory=list)
    _written: list[tuple[int | None, ...]] = field(default_factory=list)
    _fingerprint: Fingerprint | None = None
    _rules_named: bool = False
    time: str | None = None
    _missing: bool = False

    @property
    def status(self) -> Status:
        """The worst that was found: "ok", "mismatch" (of a score), "illegal" or "unreadable"."""
        return worst_status(finding.code for finding in self.findings)

    @property
    def rounds(self) -> list[RoundScore]:
        """For each round, the computed `scores`, their `sources`, and the `written` scores."""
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


def without_scores(audit: Audit) -> Audit:
    """A copy without the scores of each round, which is quicker to send between processes."""
    return replace(audit, _points=[], _written=[])


def fingerprint_of(audit: Audit) -> Fingerprint | None:
    """The fingerprint of the audited game; None if it could not be read."""
    return audit._fingerprint


@lru_cache(maxsize=1 << 13)
def _by_source(points: tuple[int, ...]) -> dict[str, int]:
    return dict(zip(SOURCES, points, strict=True))


class AuditedGame(NamedTuple):
    """A game with its audit and its rounds as they were run, so that none need be run again."""

    game: Game
    audit: Audit
    rounds: list[AuditedRound]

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
    dates: str | None = None,
    columns: Mapping[str, str] | None = None,
) -> Audit:
    """Check every move and every score of one game.

    Args:
        game: A `Game`, or the path of a file that holds one game.
        rules: A rule set to use in place of the log's own, such as "rulebook".
        target: A total that ends the game, or "none", in place of the log's own.
        encoding: The encoding of a file that is not Unicode, as for `read`.
        running_totals: Whether a score sheet holds running totals, as for `read`.
        dates: "dmy" or "mdy": the order of day and month in dates such as 03/04/2026.
        columns: What a score sheet's headings mean, such as `{"Giro": "round"}`.

    Example:
        >>> hr.audit("sample_logs/two_players.json").status
        'ok'
        >>> hr.audit("sample_logs/with_mistakes/scores_swapped.json").findings[0].code
        'score_mismatch'
    """
    record = game_from(game, ReadOptions(encoding, running_totals, dates, columns))
    return audit_game(record, Overrides.of(rules, target)).audit


def audit_game(game: Game, overrides: Overrides) -> AuditedGame:
    """Audit a game that has already been validated."""
    rules, target = overrides.rules or rule_set(game.rules), overrides.target or game.target
    check = GameCheck(game, rules, target)
    findings = list(check.findings())
    first = next((i for i, finding in enumerate(findings) if finding.severity == "error"), None)
    if first is not None:
        findings[first] = _with_likely_cause(findings[first], game, rules, target)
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
        notes=list(_effects_of_corrections(check)),
        _points=[list(map(tuple, r.points)) if r.points else None for r in check.rounds],
        _written=[tuple(r.written) for r in check.rounds],
        _fingerprint=fingerprint(game, check.rounds),
        _rules_named=bool(overrides.rules or game.rules),
    )
    return AuditedGame(game, result, check.rounds)


def unreadable_audit(failure: Unreadable) -> Audit:
    """The audit of a game that could not be read."""
    message = f"{failure.source}: {failure.reason}"
    finding = Finding(
        "unreadable", message, failure.round, failure.move, line=failure.line, spot=failure.spot
    )
    return Audit(failure.source, failure.number, [finding], _missing=failure.missing)


def _with_likely_cause(
    finding: Finding, game: Game, rules: RuleSet, target: Target | None
) -> Finding:
    """A game's first error, with what may explain them all: other rules, or a misread file."""
    if game.origin.caution:
        finding = replace(finding, message=f"{finding.message}; {game.origin.caution}")
    for other in rules.alternatives():
        if all(f.severity == "warning" for f in GameCheck(game, other, target).findings()):
            cause = other_rules(game, rules, other)
            return replace(finding, diagnosis=(*finding.diagnosis, cause))
    return finding


def _located(findings: list[Finding], game: Game) -> list[Finding]:
    """The findings with their places in the file, and with the reader's warnings among them."""

    def placed(finding: Finding, path: FieldPath) -> Finding:
        return replace(finding, line=game.origin.line_of(path), spot=game.origin.spot_of(path))

    located = [placed(finding, field_path(finding)) for finding in findings]
    for code, message, path in game.origin.remarks:
        round_, move = round_and_move(path)
        if STATUS_OF_CODE[code] != "ok" and any(
            f.round == round_ and f.severity == "error" for f in findings
        ):
            continue  # one slip gives one finding
        later = (i for i, f in enumerate(located) if _order(f) > (round_ or 0, move or 0))
        remark = placed(Finding(code, message, round_, move), path)
        located.insert(next(later, len(located)), remark)
    return located


def _order(finding: Finding) -> tuple[float, float]:
    absent = 0 if finding.code in ABOUT_THE_FILE else float("inf")
    return finding.round or absent, finding.move or absent


def _effects_of_corrections(check: GameCheck) -> Iterator[str]:
    """Notes on how the corrected scores change when the game ended, or who won it."""
    scoreboard, players = check.scoreboard, check.players
    if check.has_impossible_round:
        return  # that round's right scores are not known, so nothing was corrected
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
