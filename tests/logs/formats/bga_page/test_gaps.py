"""Copies of a page that lack part of the log."""

import re

import pytest

import haggis_replay as hr
from scripts.make_pages import as_text
from tests.logs.formats.bga_page.helpers import START, log, simulated, statuses


def test_a_log_cut_at_any_line_is_never_called_wrong(saved):
    text = as_text(simulated(2, 2), 1, START)
    lines = text[text.index("Move 1") :].splitlines()
    second_round = [i for i, line in enumerate(lines) if line.endswith("new round")][1]
    for end in range(second_round - 12, second_round + 4):
        assert statuses(saved("\n".join([*lines[:end], "2 days ago", "+5 XP"]))) == ["ok"]
    haggis = next(i for i, line in enumerate(lines) if line.startswith("Haggis"))
    assert statuses(saved("\n".join([*lines[:haggis], lines[haggis][:12].strip(", ")]))) == ["ok"]


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 3])
def test_a_log_cut_in_mid_line_is_unfinished(saved, players):
    text = as_text(simulated(players, 2), 1, START)
    text = text[text.index("Move 1") :]
    first_round_ends = text.index("\n", text.index("\nHaggis: ") + 1)
    for end in range(text.index("goes out") - 40, first_round_ends, 5):
        audit = hr.audit(saved(text[:end]))
        assert (audit.status, len(audit.players)) == ("ok", players), text[end - 60 : end]


@pytest.mark.parametrize(
    ("lines", "is_cut"),
    [
        (["North plays 3-4"], True),
        (["North plays 9-1"], True),
        (["North plays 5-5-Q-K as a se"], True),
        (["North plays 4-4", "East bets 5 poi"], True),
        (["North plays 4-4", "East plays 6"], True),
        (["North plays 8", "East plays 3"], True),
        (["North plays 4-4", "East plays 3-5"], True),
        (["North plays J-K", "East plays J-Q"], True),
        (["North plays K", "East plays J"], True),
        (["North plays J"], False),
        (["North plays 8", "East plays J"], False),
        (["North plays 3-5-7-9", "East plays J-Q"], False),
        (["North plays 4-5-6-7-8", "East plays 3-5-7-9"], False),
    ],
)
def test_half_a_line_is_left_out_and_quoted(saved, lines, is_cut):
    game = hr.read(saved(log("East bets 5 points", *lines)))
    audit = hr.audit(game)
    assert (audit.status, len(game.rounds[0].moves)) == ("ok", 1 + len(lines) - is_cut)
    quoting = [f.line for f in audit.findings if f'"{lines[-1]}" is cut short' in f.message]
    assert quoting == ([3 + len(lines)] if is_cut else [])


@pytest.mark.parametrize(("lead", "answer"), [("8", "6"), ("6-6", "4-4"), ("4-4", "6-7-9")])
def test_a_last_play_that_starts_no_legal_play_is_illegal_and_not_cut(saved, lead, answer):
    audit = hr.audit(saved(log(f"North plays {lead}", f"East plays {answer}")))
    assert audit.status == "illegal"
    assert not any("cut short" in finding.message for finding in audit.findings)


def test_half_a_play_is_seen_after_a_player_goes_out(saved):
    page = log(
        "North plays 2-2-3-3-4-4-5-5-6-6-7-7-8-8",
        "North wins the trick and scores 6 points",
        "North plays J-Q-K",
        "North goes out and scores 85 points from 17 cards of East",
        "West plays 3",
    )
    assert statuses(saved(page)) == ["ok"]


def test_a_lost_round_is_noticed_without_final_totals(saved):
    lines = as_text(simulated(2, 2), 1, START).splitlines()
    first, second, third, *_ = (i - 1 for i, line in enumerate(lines) if "new round" in line)
    assert hr.audit(saved("\n".join(lines[first:]))).findings == []
    findings = hr.audit(saved("\n".join(lines[first:second] + lines[third:]))).findings
    (warning,) = (finding for finding in findings if finding.code == "unfinished")
    assert "a round may be missing" in warning.message
    assert warning.line == second - first + 1


def test_an_error_says_when_the_copy_may_be_at_fault(saved):
    text = as_text(simulated(2, 2), 1, START)
    second_round = text.rindex("\n", 0, text.index("new round", text.index("Haggis: ")))
    for copied, words in [
        (text[: text.index("Move 9 ")], "stops before the end of the game"),
        (text[: text.index("Move 9 ")] + text[text.index("Move 4 ") :], "Move 4 follows Move 8"),
        (text[: text.index("Move 1 ")] + text[second_round:], "may lack its start"),
    ]:
        errors = [f for f in hr.audit(saved(copied)).findings if f.severity == "error"]
        assert words in errors[0].message


@pytest.mark.slow
def test_no_lost_line_goes_unnoticed(saved):
    lines = as_text(simulated(2, 3), 1, START).splitlines()
    telling = [
        i for i, line in enumerate(lines[:120]) if re.search("plays|[1-9].* point|new", line)
    ]
    for lost in telling:
        assert statuses(saved("\n".join(lines[:lost] + lines[lost + 1 :]))) != ["ok"], lines[lost]
