"""The report in a terminal: the audit, the standings and the three analyses."""

from rich.console import Console

from haggis_replay.analysis.questions.bets import bet_success
from haggis_replay.analysis.questions.bombs import bomb_usage
from haggis_replay.analysis.questions.players import standings
from haggis_replay.analysis.questions.points import point_sources
from haggis_replay.analysis.tables.overview import (
    by_table_size,
    first_of_each_code,
    pooling,
    summary_of,
)
from haggis_replay.analysis.tables.tables import Tables
from haggis_replay.audits.findings import Finding
from haggis_replay.views.terminal.answers import print_answer
from haggis_replay.views.terminal.audits import print_finding, print_other_rules, print_totals
from haggis_replay.views.terminal.console import say

_FINDINGS_OF_A_CODE = 5


def print_report(out: Console, tables: Tables) -> None:
    say(out, "Audit", "bold underline")
    _print_audit(out, tables)
    for title, part in by_table_size(tables):
        out.print()
        say(out, title, "bold underline")
        for note in pooling(part):
            say(out, note, "dim")
        points = point_sources(part).pivot("source", index="player", values="points")
        for heading, frame in {
            "Standings": standings(part).drop("decided", "rounds_won"),
            "Bet success": bet_success(part),
            "Bomb usage by player": bomb_usage(part, by="player"),
            "Bomb usage by type": bomb_usage(part, by="bomb"),
            "Point sources": points,
        }.items():
            out.print()
            say(out, heading, "bold")
            print_answer(out, frame)
    out.print()
    say(
        out,
        "Brackets hold 95% intervals. For every question and its plot, add -o report.html.",
        "dim",
    )


def _print_audit(out: Console, tables: Tables) -> None:
    game = ["source", "index"]
    fitting = tables.findings.drop_nulls("fitting_rules")
    for (rules,), games in fitting.group_by("fitting_rules", maintain_order=True):
        print_other_rules(
            out, rules, games.height, "{} (game {})".format(*games.select(game).row(0))
        )
    errors = tables.findings.filter(severity="error").join(
        fitting, game, "anti", maintain_order="left"
    )
    shown = first_of_each_code(errors, _FINDINGS_OF_A_CODE)
    fields = ("code", "message", "round", "move", "player", "line")
    for source, index, *finding in shown.select(*game, *fields).iter_rows():
        print_finding(out, source, index, Finding(*finding))
    if tables.findings.height:
        say(out, "haggis audit explains every finding.", "dim")
    summary = summary_of(tables)
    print_totals(out, summary)
    say(out, str(summary))
