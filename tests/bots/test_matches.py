import json
import re
from concurrent.futures import ThreadPoolExecutor
from itertools import permutations
from random import Random
from threading import Lock

import pytest

import haggis_replay as hr
from haggis_replay.bots import matches
from haggis_replay.bots.roster import ROSTER
from tests.bots.players import Timid, timid_but
from tests.helpers import REPO, WALKOVER, game, run


@pytest.mark.parametrize("names", [["bold-early", "cautious-late"], list(ROSTER)[:3]])
def test_the_figures_are_those_of_every_seating_of_each_deal(names, tmp_path):
    result = hr.match(names, deals=3, rules="rulebook", output=tmp_path / "match.jsonl")
    games = list(hr.read_all(tmp_path / "match.jsonl"))
    assert [tuple(each.players) for each in games] == list(permutations(names)) * 3
    deals = {(each.tags["deal"], *each.rounds[0].hands.values()) for each in games}
    assert len(deals) == len({deal[1:] for deal in deals}) == 3
    assert [audit.findings for audit in hr.audit_all(tmp_path / "match.jsonl")] == [[]] * len(games)

    rounds = hr.load(games).rounds
    for row in result.iter_rows(named=True):
        own, others = (rounds.filter((rounds["player"] == row["bot"]) == x) for x in (True, False))
        assert row["rounds"] == own.height
        assert row["margin"] == pytest.approx(own["score"].mean() - others["score"].mean())
        assert row["out_first"] == pytest.approx((own["place"] == 1).sum() / own.height)
        assert row["margin_low"] < row["margin"] < row["margin_high"]


def test_a_bot_draws_with_itself_and_that_is_not_shown_as_certain():
    twin = hr.bot("bold-early")
    result = hr.match([twin, twin], deals=5)
    assert result.select("bot", "margin", "out_first").rows() == [
        ("bold-early", 0, 0.5),
        ("bold-early-2", 0, 0.5),
    ]
    assert result["margin_high"].min() > 0


def test_names_that_a_log_would_confuse_are_told_apart():
    bots = [timid_but(name=name) for name in ("Timid", "timid-2", " TIMID")]
    assert hr.match(bots, deals=1)["bot"].to_list() == ["Timid", "timid-2", "TIMID-3"]


def test_one_deal_gives_no_interval():
    assert hr.match([Timid(), "bold-late"], deals=1)["margin_low"].to_list() == [None, None]


@pytest.mark.parametrize("deals", [3, 20, 100])
def test_the_interval_covers_where_few_deals_differ(deals):
    """A gains 60 in one seating of one deal in ten, so 3 a round."""
    random, covered = Random(0), 0
    for _ in range(200):
        record = matches.BotRecord("A")
        for _ in range(deals):
            luck, gain = random.gauss(0, 60), 60 * (random.random() < 0.1)
            record.add(
                [matches.RoundResult({"A": a, "B": 0}, "A", None) for a in (luck + gain, -luck)]
            )
        row = record.row()
        covered += row["margin_low"] <= 3 <= row["margin_high"]
    assert covered / 200 >= 0.93


@pytest.mark.slow
def test_the_result_is_the_same_for_any_workers_but_not_for_any_seed():
    def result(**options):
        return hr.match(["bold-early", "steady-late"], deals=12, **options).rows()

    with ThreadPoolExecutor(2) as threads:
        assert result(jobs=1) == result(jobs=2) == result(executor=threads) != result(seed=1)


def test_threads_do_not_share_a_bot():
    class Counting(Timid):
        moves = 0

        def move(self, board):
            self.moves += 1
            return super().move(board)

    bot = Counting()
    with ThreadPoolExecutor(2) as threads:
        hr.match([bot, "bold-late"], deals=1, executor=threads)
        assert bot.moves == 0
        with pytest.raises(hr.HaggisError, match="cannot be copied to other workers"):
            hr.match([timid_but(lock=Lock()), "bold-late"], deals=1, executor=threads)


@pytest.mark.parametrize(
    ("bots", "words"),
    [
        ([Timid()], "two or three bots, not 1"),
        ("bold-early", "give the bots as a list"),
        ([Timid, Timid()], r"Timid is a class: .* Timid\(\)"),
        ([object(), Timid()], "this object has no name, bet or move"),
        ([timid_but(name=" "), Timid()], "this Timid has no name"),
        (["bold-erly", Timid()], "did you mean bold-early"),
        ([timid_but(seeded=lambda random: None), Timid()], "the bot timid could not be seeded"),
    ],
)
def test_what_is_no_match_is_refused(bots, words):
    with pytest.raises(hr.HaggisError, match=words):
        hr.match(bots, deals=1)


def test_the_command_prints_the_librarys_figures(haggis):
    command = ["match", "bold-early", "steady-late", "--deals", 4, "--seed", 3, "--rules", "bga"]
    result = hr.match(["bold-early", "steady-late"], deals=4, seed=3, rules="bga")
    assert json.loads(haggis(*command, "--format", "json").out) == result.to_dicts()
    assert "within what chance gives" in haggis(*command).out
    piped = haggis(*command, "-o", "-")
    assert [json.loads(line)["rules"] for line in piped.out.splitlines()] == ["bga"] * 8
    assert "4 deals under bga" in piped.err


def test_the_command_keeps_a_real_log(haggis, saved):
    real = saved(game(WALKOVER))
    done = haggis("match", "bold-early", "bold-late", "--deals", 1, "-o", real)
    assert (done.code, "--force" in done.err, hr.read(real)) == (2, True, game(WALKOVER))


@pytest.mark.slow
def test_the_bot_of_the_docs_plays_legal_games_from_its_file_in_worker_processes(
    tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    page = (REPO / "docs/reference/bots.md").read_text("utf-8")
    bot, *uses = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert len([line for line in bot.splitlines() if line]) <= 20
    exec("\n".join([bot, *uses]), names := {})
    assert {audit.status for audit in hr.audit_all("match.jsonl")} == {"ok"}

    (tmp_path / "shedder.py").write_text(bot)
    options = ["--deals", 10, "--jobs", 2, "--format", "json"]
    done = run("match", f"{tmp_path / 'shedder.py'}:Shedder", "bold-early", *options)
    here = hr.match([names["Shedder"](), "bold-early"], deals=10, jobs=1)
    assert json.loads(done.stdout) == here.to_dicts()
