import json

import pytest

from tests.helpers import SAMPLES, WALKOVER, game, text_of


@pytest.mark.parametrize(
    ("text", "code", "strict_code"),
    [
        (text_of(game(WALKOVER)), 0, 0),
        (text_of(game("N 2r")), 0, 1),
        (text_of(game("N pass")), 1, 1),
        ("{", 2, 2),
    ],
)
def test_exit_codes(haggis, text, code, strict_code):
    assert haggis("audit", "-", stdin=text).code == code
    assert haggis("audit", "-", "--strict", "--json", stdin=text).code == strict_code


def test_audit_json_and_overrides(haggis, saved):
    line = json.loads(
        haggis(
            "audit",
            saved(game(WALKOVER)),
            "--json",
            "--rules",
            "basic,leftovers=first_out",
            "--target",
            100,
        ).out
    )
    assert (line["status"], line["winner"], line["totals"]) == (
        "ok",
        "North",
        {"North": 111, "East": 10},
    )
    assert line["rounds"][0]["sources"]["North"]["leftovers"] == 20


def test_other_rules_are_named_once_and_first(haggis):
    out = haggis("audit", SAMPLES / "with_mistakes/rulebook_not_named.json").out
    assert "--rules rulebook" in out.splitlines()[0]
    assert "error score_mismatch" not in out


def test_twenty_findings_of_a_code_unless_all(haggis, saved):
    path = saved([game("N pass", id=str(n)) for n in range(23)])
    out = haggis("audit", path).out
    assert (out.count("error pass_on_lead"), "3 more of pass_on_lead" in out) == (20, True)
    assert out.splitlines()[-1].startswith("23 games: 23 illegal")
    assert haggis("audit", path, "--all").out.count("error pass_on_lead") == 23


def test_a_lone_error_is_shown_even_if_other_rules_allow_it(haggis, saved):
    out = haggis("audit", saved(game("N 2r / E bet 30"))).out
    assert "--rules rulebook" in out.splitlines()[0]
    assert "East bets 30 too late" in out
