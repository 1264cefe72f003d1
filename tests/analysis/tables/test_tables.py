import datetime
import os
import pickle
from concurrent.futures import ThreadPoolExecutor

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import haggis_replay as hr
from haggis_replay.analysis.caveats import missing_data
from haggis_replay.analysis.tables.tables import audit_summary, metadata_of, omissions
from tests.helpers import (
    EXAMPLE,
    SAMPLES,
    WALKOVER,
    game,
    round_,
)


def test_a_row_of_each_table():
    tables = hr.load(game(EXAMPLE, WALKOVER))
    assert (
        tables.rounds.row(3, named=True).items()
        >= {
            "round": 2,
            "player": "East",
            "seat": 2,
            "lead": False,
            "place": 2,
            "score_before": 9,
            "margin_before": -68,
            "score_position": "behind",
            "cards_held": 17,
        }.items()
    )
    assert tables.tricks.row(2) == (1, 1, 3, 7, "East", "North", "East", "single", 2, 4, True)
    assert tables.moves.row(11) == (
        1,
        1,
        12,
        5,
        "North",
        "play",
        "8b 8g 8y J",
        "set",
        "larger_set",
        None,
        4,
        1,
        8,
        1,
        2,
        4,
        True,
        True,
        None,
        None,
    )


@pytest.mark.parametrize(
    ("filters", "games"),
    [
        ({"player": "west"}, [2]),
        ({"players": 2}, [1, 3]),
        ({"rule_set": "rulebook"}, [3]),
        ({"tags": {"table": "2"}}, [1]),
        ({"since": "2026-03-14", "until": datetime.date(2026, 3, 14)}, [1]),
        ({"since": "2026-03-15"}, []),
        ({"player": "North", "aliases": {"N.": "North"}}, [1, 2, 3]),
    ],
)
@pytest.mark.filterwarnings("ignore:Left out")
def test_filters_are_the_same_for_tables_and_audits(logs, filters, games):
    assert hr.load(logs, **filters).games["game"].to_list() == games
    assert [audit.index for audit in hr.audit_all(logs, **filters)] == games


def test_a_player_filter_keeps_their_rows_under_their_merged_name(logs):
    tables = hr.load(logs, player="North", aliases={"N.": "North"})
    assert hr.standings(tables).select("player", "games").rows() == [("North", 3)]


@pytest.mark.parametrize(
    ("filters", "words"),
    [
        ({"player": "Nort"}, "did you mean North"),
        ({"tags": {"tabel": 2}}, "did you mean table"),
        ({"aliases": {"East": "North"}}, "merge players of one game"),
        ({"since": "03/04/2026"}, "YYYY-MM-DD"),
    ],
)
def test_a_bad_filter_is_an_error(logs, filters, words):
    with pytest.raises(hr.HaggisError, match=words):
        hr.load(logs, **filters)


def test_a_tag_never_hides_a_column(logs):
    assert hr.load(logs).games.select("winner", "tag_winner").row(0) == (None, "x")


def test_hands_are_measured_only_on_first_use(logs, monkeypatch):
    monkeypatch.setattr("haggis_replay.analysis.tables.rows.known_features", None)
    tables = hr.load(SAMPLES / "two_players.json")
    assert hr.point_sources(tables).height == 12
    with pytest.raises(TypeError):
        _ = tables.hands


def test_logs_that_change_before_a_later_pass_are_noticed(saved):
    tables = hr.load(saved(game(WALKOVER)))
    saved(game(EXAMPLE))
    with pytest.raises(hr.HaggisError, match="have changed"):
        _ = tables.moves


def test_unreadable_logs_warn_unless_they_are_all_there_is(logs, saved):
    with pytest.warns(UserWarning, match="bad.json"):
        assert hr.load([logs, saved("{", "bad.json")]).games.height == 3
    with pytest.raises(hr.LogError, match=r"bad\.json"):
        hr.load(logs.with_name("bad.json"))


def test_a_row_never_opens_another_game(saved):
    tables = hr.load(saved([game(WALKOVER, id="a"), game(EXAMPLE, id="b")]), aliases={"North": "N"})
    assert tables.replay({"game": 2}, pov="N").audit.id == "b"
    saved([game(EXAMPLE, id="b")])
    with pytest.raises(hr.HaggisError, match="have changed"):
        tables.replay({"game": 1})


def test_relative_sources_are_found_from_another_folder(logs, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    direct = hr.load(logs.name)
    hr.export(logs.name, "out")
    monkeypatch.chdir(tmp_path.parent)
    for tables in (direct, hr.load(tmp_path / "out")):
        found = hr.find(tables, bomb="suited")
        assert str(logs) in found["command"][0]
        assert tables.replay(found).start == 8


def test_games_in_memory_go_to_the_executor_which_may_then_close():
    with ThreadPoolExecutor(1) as pool:
        tables = hr.load([game(WALKOVER, id=str(n)) for n in range(150)], executor=pool)
        assert pool._threads
    assert tables.moves["game"].to_list() == [n for n in range(1, 151) for _ in range(3)]


def test_a_suit_that_was_only_chosen_is_in_no_table():
    north = "2 3 3 4 4 5 5 6 6 7 7 8 9 10"
    text = "N 3 5 7 9 / E pass / N 2 3 4 5 6 7 8 / E pass / N 4 6 J / E pass / N 10 Q K as set"
    tables = hr.load(game(round_(text, hands=[north])))
    bomb = tables.moves.filter(kind="bomb").select("cards", "bomb", "card_points")
    assert bomb.rows() == [("3 5 7 9", "3579", 4)]
    assert hr.find(tables, bomb="3579").height == 1
    known = {name: value for name, value in tables.hands.row(0, named=True).items() if value}
    place = {"game": 1, "round": 1, "player": "North"}
    assert known == place | {"cards": north, "high_cards": 2, "tens": 1, "rank_sum": 79}
    assert hr.hand_strength(tables, by="strength").is_empty()
    assert "figures that need suits" in " ".join(missing_data(tables, ["strength"]))


def test_a_tag_called_time_keeps_its_column_and_does_not_order_games():
    late = game(round_(scores=[50, 5]), target=50, id="a", time="21:00", tags={"time": "blitz"})
    early = game(round_(scores=[5, 50]), target=50, id="b", time="19:00", tags={"time": "slow"})
    tables = hr.load([late, early])
    assert tables.games.select("time", "game_time").row(0) == ("blitz", "21:00")
    assert hr.standings(tables, by="time")["time"].to_list() == ["blitz", "slow"]
    late.tags, early.tags = {}, {}
    assert_frame_equal(hr.ratings(tables), hr.ratings(hr.load([late, early])))


def test_changing_a_loaded_game_changes_no_table():
    tables = hr.load(record := game(EXAMPLE, WALKOVER))
    record.rounds[0].moves[0].bet = 30
    record.rounds.pop()
    assert tables.moves.select(pl.col("round").max(), pl.col("amount").first()).row(0) == (2, 15)
    assert len(tables.replay({"game": 1}).audit.rounds) == 2


@pytest.mark.parametrize("given", ["log.json", "*.json", "."])
def test_tables_pickle_and_read_again_without_changing_folder(given, saved, tmp_path, monkeypatch):
    monkeypatch.chdir(saved(game(EXAMPLE), "odd [1]/log.json").parent)
    with ThreadPoolExecutor(1) as pool:
        tables = hr.load(given, player="N", aliases={"North": "N"}, executor=pool)
    hr.export(given, tmp_path / "out")
    monkeypatch.chdir(tmp_path)
    with monkeypatch.context() as patch:
        patch.setattr(os, "chdir", None)
        assert hr.bomb_usage(pickle.loads(pickle.dumps(tables)))["player"].to_list() == ["N"]
        assert pickle.loads(pickle.dumps(hr.load("out"))).moves.height == 14


def test_tables_say_what_was_asked_for_and_what_that_dropped(logs):
    tables = hr.load(logs, rules="basic", players=2, aliases={"N.": "North"}).filter(
        since="2026-01-01"
    )
    assert metadata_of(tables).describe() == [
        "two players",
        "since 2026-01-01",
        "scored by the rules basic",
        "N. counted as North",
    ]
    assert next(omissions(tables)).startswith("Left out 1 game with no date")
    with pytest.warns(hr.Note, match="Left out 2 games with no date"):
        assert len(list(hr.audit_all(logs, until="2027-01-01"))) == 1
    assert "--" not in repr(hr.load(logs))


@pytest.mark.parametrize("nowhere", ["nowhere.json", "~nowhere9/log.json", "nowhere" * 50])
def test_a_path_that_leads_nowhere_is_no_game(logs, nowhere):
    with pytest.warns(hr.Note, match="nowhere"):
        summary = audit_summary(hr.load([logs, nowhere], preload="moves"))
    assert (summary.statuses.total(), summary.missing) == (3, 1)


def test_a_piped_game_opens_again(logs, monkeypatch):
    with logs.open() as piped:
        monkeypatch.setattr("sys.stdin", piped)
        assert hr.load("-").replay({"game": 2}).audit.players == ["North", "East", "West"]


@pytest.mark.parametrize("given", [3, None, pl.DataFrame({"game": [1]}), [{"players": []}]])
def test_what_is_neither_a_path_nor_a_game_is_refused(given):
    with pytest.raises(hr.HaggisError, match="give paths or games"):
        hr.load(given)


def test_the_only_game_replays_the_same_from_pickled_tables(saved):
    path = saved(game(EXAMPLE))
    tables = pickle.loads(pickle.dumps(hr.load(path)))
    assert tables.replay({"game": 1}, pov="East").steps == hr.replay(path, pov="East").steps
