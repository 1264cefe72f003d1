"""Printing the results of `haggis audit`."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from rich.console import Console

from haggis_replay.audits.audit import Audit, has_named_rules
from haggis_replay.audits.batches import Summary
from haggis_replay.audits.diagnosis import RUNNING_TOTALS
from haggis_replay.audits.findings import Finding, likely_rules
from haggis_replay.logs.origin import place
from haggis_replay.views import captions
from haggis_replay.views.cells import score_sheet
from haggis_replay.views.terminal.console import SEVERITY_STYLES, Grid, say
from haggis_replay.words import command_line, count, listing

FINDINGS_PER_CODE = 20


def print_audits(out: Console, audits: Iterable[Audit], summary: Summary, show_all: bool) -> None:
    """Print the findings and a summary, adding each audit to `summary`.

    Nothing is printed until the end, so that a wrong rule set can be pointed out first.
    """
    findings, last = _ShownFindings(show_all), None
    for last in audits:
        summary.add(last)
        findings.add(last)
    findings.print(out)
    if last and last.players and summary.statuses.total() == 1:
        out.print(Grid(score_sheet(last)))
        say(out, captions.outcome(last))
    else:
        print_totals(out, summary)
    say(out, str(summary), "bold")


class _ShownFindings:
    """The findings worth printing, and counts of those left out as repeats or side effects."""

    def __init__(self, show_all: bool) -> None:
        self._show_all = show_all
        self._games: list[tuple[Audit, list[Finding], list[str]]] = []
        self._games_by_likely_rules: dict[str, list[str]] = {}
        self._seen, self._over_limit = Counter[str](), Counter[str]()
        self._due_to_rules = self._due_to_running_totals = 0

    def add(self, audit: Audit) -> None:
        findings, notes = audit.findings, audit.notes
        errors = [finding for finding in findings if finding.severity == "error"]
        if errors and (rules := likely_rules(errors[0])):
            name = f"{audit.source} (game {audit.index})"
            self._games_by_likely_rules.setdefault(rules, []).append(name)
            if len(errors) > 1 and not (has_named_rules(audit) or self._show_all):
                findings, notes = [f for f in findings if f.severity == "warning"], []
                self._due_to_rules += len(errors)
        if errors and RUNNING_TOTALS in errors[0].diagnosis and not self._show_all:
            findings, notes = [f for f in findings if f not in errors[1:]], []
            self._due_to_running_totals += len(errors) - 1
        if not self._show_all:
            findings = list(self._within_limit(findings))
        if audit.totals is None and not errors:
            notes = [*notes, *islice(_missing_scores(audit), 1)]
        if findings or (notes and not errors):
            self._games.append((audit, findings, notes))

    def print(self, out: Console) -> None:
        for rules, games in self._games_by_likely_rules.items():
            print_other_rules(out, rules, len(games), games[0])
        for audit, findings, notes in self._games:
            _print_game(out, audit, findings, notes)
        left_out = [f"... and {n:,} more of {code}" for code, n in self._over_limit.items()]
        if errors := self._due_to_rules:
            left_out.append(f"Other rules explain {errors:,} errors")
        if errors := self._due_to_running_totals:
            left_out.append(f"Running totals explain {count(errors, 'more error')}")
        for line in left_out:
            say(out, f"{line}: --all prints them.", "dim")

    def _within_limit(self, findings: list[Finding]) -> Iterator[Finding]:
        for finding in findings:
            self._seen[finding.code] += 1
            # Every game of a score sheet has no_moves, so once is enough.
            limit = 1 if finding.code == "no_moves" else FINDINGS_PER_CODE
            if self._seen[finding.code] <= limit:
                yield finding
            else:
                self._over_limit[finding.code] += 1


def print_other_rules(out: Console, rules: str, games: int, first: str) -> None:
    subject = first if games == 1 else f"{games:,} games, the first {first},"
    say(
        out,
        f"{subject} may have been played by other rules. "
        f"With {command_line(['--rules', rules])} there is no error.",
        "bold yellow",
    )
    out.print()


def print_totals(out: Console, summary: Summary) -> None:
    if summary.codes:
        say(out, "Findings: " + ", ".join(f"{n:,} {c}" for c, n in summary.codes.most_common()))
    if summary.rule_sets:
        used = (f"{name} ({count(n, 'game')})" for name, n in summary.rule_sets.most_common())
        say(out, f"Rules: {', '.join(used)}")


def print_finding(out: Console, source: str, index: int | None, finding: Finding) -> None:
    where = place(source, index, finding.round, finding.move, finding.line, finding.spot)
    say(out, f"{where}: {finding.severity} {finding.code}", SEVERITY_STYLES[finding.severity])
    message = finding.message.removeprefix(f"{source}: ")
    for line in (message, *finding.details, *captions.finding_lines(finding)[1:]):
        say(out, f"  {line}")


def _missing_scores(audit: Audit) -> Iterator[str]:
    for number, round_ in enumerate(audit.rounds, 1):
        lacking = [player for player in audit.players if player not in round_.written]
        if lacking and not round_.scores:
            yield (
                f"{place(audit.source, audit.index, number)} has no score for {listing(lacking)}, "
                "so the totals and the winner are not known."
            )


def _print_game(out: Console, audit: Audit, findings: list[Finding], notes: list[str]) -> None:
    index = audit.index if audit.players or audit.index > 1 else None
    for finding in findings:
        print_finding(out, audit.source, index, finding)
    for note in notes:
        say(out, note, "bold")
    if findings or notes:
        out.print()
