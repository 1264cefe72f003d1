import re

import polars as pl
import pytest

import haggis_replay as hr
from tests.bots.players import Timid
from tests.helpers import SAMPLES, WALKOVER, game


@pytest.mark.parametrize("rules", ["basic", "rulebook", "tournament", "bga"])
@pytest.mark.parametrize("players", [2, 3])
def test_games_are_legal_finished_and_clean(saved, rules, players):
    path = saved(hr.simulate(3, players=players, rules=rules), "games.jsonl")
    audits = hr.audit_all(path, strict=True)
    assert [(a.findings, a.finished, a.rules) for a in audits] == [([], True, rules)] * 3


@pytest.mark.slow
def test_the_same_seed_gives_the_same_games_on_any_number_of_cores():
    games = list(hr.simulate(30, seed=4, target=40, jobs=1))
    assert games == list(hr.simulate(30, seed=4, target=40, jobs=2))
    assert games[0].rounds != next(hr.simulate(seed=5, target=40)).rounds


@pytest.mark.parametrize(
    ("options", "totals"),
    [
        ({"seed": 1}, {"bold-late": 254, "steady-late": 188}),
        (
            {"seed": 2, "players": 3, "rules": "rulebook"},
            {"steady-late": 259, "bold-late": 244, "bold-early": 217},
        ),
    ],
)
def test_a_seed_gives_the_game_that_it_gave_in_the_first_release(options, totals):
    assert next(hr.simulate(**options)).totals == totals


@pytest.mark.parametrize(
    ("bots", "players", "tables"),
    [
        (["bold-late"], 3, {("bold-late", "bold-late-2", "bold-late-3")}),
        ([Timid(), "bold-late"], 2, {("bold-late", "timid")}),
        (
            [Timid(), "bold-late", "steady-late"],
            2,
            {("bold-late", "timid"), ("steady-late", "timid"), ("bold-late", "steady-late")},
        ),
    ],
)
def test_each_game_draws_its_players_from_the_bots(bots, players, tables):
    games = list(hr.simulate(12, players=players, bots=bots, target=20, rules="bga"))
    assert {tuple(sorted(game.players)) for game in games} == tables
    assert [hr.audit(each).findings for each in games] == [[]] * 12


def test_the_command_replaces_only_simulated_games(haggis, saved, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    real = saved(game(WALKOVER), "real.json")
    before, command = real.read_bytes(), ["simulate", "--output=~/real.json", "--bot", "bold-late"]
    assert (haggis(*command).code, real.read_bytes()) == (2, before)
    assert [haggis(*command, "--force").code, haggis(*command).code] == [0, 0]
    assert sorted(hr.read(real).players) == ["bold-late", "bold-late-2"]


@pytest.mark.slow
def test_the_analyses_recover_the_styles_of_the_simple_bots():
    games = hr.simulate(24, bots=["bold-early", "cautious-late"], jobs=1)
    tables = hr.load(list(games), preload=["moves", "hands"])
    verdicts = dict(hr.bet_calibration(tables).select("player", "verdict").rows())
    assert verdicts == {"bold-early": "over-bets", "cautious-late": "under-bets"}
    early = hr.bomb_timing(tables).filter(moment="early").sort("player")
    assert early["share_low"][0] > early["share_high"][1]


def test_strength_predicts_going_out_first_in_the_league(league):
    weak, strong = hr.hand_strength(league, by=pl.col("strength") >= 5).rows(named=True)
    assert strong["rate_low"] > weak["rate_high"]


def test_the_samples_are_as_their_readme_says():
    audits = list(hr.audit_all(SAMPLES, strict=True))
    flawed = {audit.source for audit in audits if audit.status != "ok"}
    assert flawed == {a.source for a in audits if re.search("with_mistakes|season.xlsx", a.source)}
    assert sum(path.stat().st_size for path in (SAMPLES / "league").iterdir()) <= 3_000_000
