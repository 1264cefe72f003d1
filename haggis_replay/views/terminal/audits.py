"""Printing the results of `haggis audit`."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from rich.console import Console

from haggis_replay.audits.audit import Audit
from haggis_replay.audits.batches import Summary
from haggis_replay.audits.diagnosis import RUNNING_TOTALS
from haggis_replay.audits.findings import Finding, fitting_rules
from haggis_replay.logs.origin import place
from haggis_replay.replays.links import command_line
from haggis_replay.views import captions
from haggis_replay.views.cells import score_sheet
from haggis_replay.views.terminal.console import SEVERITY_STYLES, Grid, say
from haggis_replay.words import count, listing

FINDINGS_PER_CODE = 20


def print_audits(out: Console, audits: Iterable[Audit], summary: Summary, show_all: bool) -> None:
    """Print the findings and a summary, adding each audit to `summary`.

    Nothing is printed until the end, so that a wrong rule set can be pointed out first.
    """
    shown: list[tuple[Audit, list[Finding], list[str]]] = []
    seen, left_out = Counter[str](), Counter[str]()
    by_other_rules: dict[str, list[str]] = {}
    last, explained, misread = None, 0, 0
    for last in audits:
        summary.add(last)
        findings, notes = last.findings, last.notes
        errors = [finding for finding in findings if finding.severity == "error"]
        if errors and (rules := _likely_rules(errors[0])):
            by_other_rules.setdefault(rules, []).append(_game_name(last))
            if len(errors) > 1 and not (last._rules_named or show_all):
                findings, notes = [f for f in findings if f.severity == "warning"], []
                explained += len(errors)
        if errors and RUNNING_TOTALS in errors[0].diagnosis and not show_all:
            findings, notes = [f for f in findings if f not in errors[1:]], []
            misread += len(errors) - 1
        kept = []
        for finding in findings:
            seen[finding.code] += 1
            most = (
                1 if finding.code == "no_moves" else FINDINGS_PER_CODE
            )  # every score sheet has it
            if show_all or seen[finding.code] <= most:
                kept.append(finding)
            else:
                left_out[finding.code] += 1
        if last.totals is None and not errors:
            notes = [*notes, *islice(_missing_scores(last), 1)]
        if kept or (notes and not errors):
            shown.append((last, kept, notes))

    for rules, games in by_other_rules.items():
        print_other_rules(out, rules, len(games), games[0])
    for audit, findings, notes in shown:
        _print_game(out, audit, findings, notes)
    for code, number in left_out.items():
        say(out, f"... and {number:,} more of {code}: --all prints them.", "dim")
    if explained:
        say(out, f"Other rules explain {explained:,} errors: --all prints them.", "dim")
    if misread:
        say(
            out, f"Running totals explain {count(misread, 'more error')}: --all prints them.", "dim"
        )
    if last and last.players and summary.statuses.total() == 1:
        out.print(Grid(score_sheet(last)))
        say(out, captions.outcome(last))
    else:
        print_totals(out, summary)
    say(out, str(summary), "bold")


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


def _likely_rules(first_error: Finding) -> str | None:
    far_fetched = any(cause._far_fetched for cause in first_error.diagnosis)
    return None if far_fetched else fitting_rules(first_error)


def _missing_scores(audit: Audit) -> Iterator[str]:
    for number, round_ in enumerate(audit.rounds, 1):
        lacking = [player for player in audit.players if player not in round_.written]
        if lacking and not round_.scores:
            yield (
                f"{place(audit.source, audit.index, number)} has no score for {listing(lacking)}, "
                "so the totals and the winner are not known."
            )


def _game_name(audit: Audit) -> str:
    return f"{audit.source} (game {audit.index})"


def _print_game(out: Console, audit: Audit, findings: list[Finding], notes: list[str]) -> None:
    index = audit.index if audit.players or audit.index > 1 else None
    for finding in findings:
        print_finding(out, audit.source, index, finding)
    for note in notes:
        say(out, note, "bold")
    if findings or notes:
        out.print()
