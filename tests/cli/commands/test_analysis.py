import json
import shlex

import pytest

import haggis_replay as hr
from tests.cli.invocations import LOG
from tests.helpers import EXAMPLE, SAMPLES, THREE, WALKOVER, game, text_of


def test_stats_notes_go_to_standard_error(haggis, saved):
    logs = saved([game(WALKOVER, "E 2r"), game(THREE, players=3, rules={"first_out_bonus": 5})])
    done = haggis("stats", "players", logs, saved("{", "bad.json"), "--format", "json")
    assert (done.code, len(json.loads(done.out))) == (0, 3)
    assert all(
        words in done.err
        for words in (
            "bad.json",
            "Left out 1 of 3 rounds",
            "pools two- and three",
            "pools the rule sets",
        )
    )
    done = haggis("stats", "bets", logs, "--since", "2030-01-01", "--format", "json")
    assert (done.out, done.err.splitlines()[0]) == ("[]\n", "No game matches the filters.")
    assert "Left out 2 games with no date" in done.err


def test_stats_reads_standard_input_once(haggis):
    done = haggis("stats", "bombs", "-", "--format", "json", stdin=text_of(game(EXAMPLE)))
    assert json.loads(done.out)[0]["points_given"] == 4


def test_a_found_moment_opens_with_its_command(haggis, saved):
    path = saved([game(WALKOVER), game(EXAMPLE)], "it's here.json")
    command = haggis("find", path, "--bomb", "suited", "--rules", "rulebook").out.splitlines()[1]
    out = haggis(*shlex.split(command)[1:]).out.splitlines()
    assert ("rules rulebook" in out[0], "suited bomb" in out[1]) == (True, True)


def test_compare_gives_a_verdict_and_a_plot(haggis, saved, tmp_path):
    pair = ["bold-early", "cautious-late"]
    games = list(hr.simulate(4, bots=pair, target=30))
    wins = sum(each.totals["bold-early"] > each.totals["cautious-late"] for each in games)
    done = haggis("compare", *pair, saved(games), "--plot", tmp_path / "a.svg")
    assert f"and behind in {4 - wins}: that is within what chance gives" in done.out
    assert "bold-early led first" in (tmp_path / "a.svg").read_text("utf-8")


def test_an_empty_answer_says_why(haggis, saved):
    assert "as no game has a date" in haggis("stats", "form", saved(game(WALKOVER))).err
    assert "as no hand is known" in haggis("stats", "strength", saved(game(WALKOVER))).err


@pytest.mark.slow
def test_an_export_holds_the_experts_chances_if_asked(haggis, folder):
    for name, flags in [("plain", []), ("full", ["--chances"])]:
        assert haggis("export", LOG, "-o", name, *flags).code == 0
    assert "out_first_chance" not in hr.load("plain").hands.columns
    assert hr.load("full").hands.equals(hr.load(LOG, chances=True).hands)


def test_ratings_since_a_date_say_that_they_start_afresh(haggis):
    asked = ["stats", "rating-history", SAMPLES / "season.xlsx"]
    assert "afresh" not in haggis(*asked).err
    assert "afresh, from the games since 2026-03-01" in haggis(*asked, "--since", "2026-03-01").err


def test_by_opponent_pools_no_table_sizes(haggis):
    notes = haggis("stats", "players", SAMPLES / "season.xlsx", "--by", "opponent").err
    assert "Left out 6 three-player games" in notes
    assert "pools" not in notes
