"""The coach's verdicts as data."""

import datetime

import polars as pl
import pytest

import haggis_replay as hr
from tests.analysis.conftest import HANDS, rows
from tests.helpers import WALKOVER, game, round_

VERDICTS = pl.DataFrame(
    [
        (1, "North", "play", "mistake", "a", 10.0, 1),
        (2, "North", "bet", "mistake", "b", 12.0, 2),
        (2, "North", "play", "inaccuracy", "a", 7.0, 3),
        (3, "North", "play", "good", None, 2.0, 4),
        (3, "North", "play", "forced", None, 0.0, 6),
    ],
    ["game", "player", "kind", "grade", "theme", "loss", "move"],
    orient="row",
).with_columns(source=pl.lit(""), index=1, round=1, played_move=pl.lit("x"), best_move=pl.lit("y"))


def test_losses_group_by_the_verdicts_own_columns():
    by_kind = hr.losses(VERDICTS, by="kind")
    assert rows(by_kind, "kind unforced mistakes") == [("bet", 1, 1), ("play", 3, 1)]
    assert rows(hr.losses(VERDICTS, by="game"), "game loss_each") == [(1, 10), (2, 9.5), (3, 2)]
    with pytest.raises(hr.HaggisError, match="Give tables="):
        hr.losses(VERDICTS, by="month")


def test_with_tables_the_usual_keys_and_filters_apply(small):
    answer = hr.losses(VERDICTS, by="opponent,month", tables=small)
    assert rows(answer, "opponent month loss_each") == [
        ("East", "2026-03", 10),
        ("East", "2026-04", 7),
    ]
    april = hr.leaks(VERDICTS, by="table", tables=small.filter(since="2026-04-01"))
    assert rows(april, "table theme points_lost game") == [("2", "b", 12, 2), ("2", "a", 7, 2)]


def test_verdicts_of_other_games_are_refused(small):
    with pytest.raises(hr.HaggisError, match="not of these tables"):
        hr.losses(VERDICTS.with_columns(source=pl.lit("other.json")), tables=small)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:unreadable")
def test_the_verdicts_join_to_the_tables_and_an_export_keeps_them(saved, tmp_path, monkeypatch):
    played = game(round_(WALKOVER, hands=HANDS), date=datetime.date(2026, 3, 1))
    paths = [saved("{", "a.json"), saved([game(round_(scores=[77, 9])), played], "b.json")]
    tables = hr.load(paths, aliases={"North": "Ann"})
    coached = hr.coach(tables)
    plays = coached.filter(kind="play").join(tables.positions, ["game", "round", "move", "player"])
    assert rows(plays.sort("move"), "game index player") == [
        (3, 2, name) for name in ("Ann", "East", "Ann")
    ]

    hr.export(paths, tmp_path / "first", coach=True, aliases={"North": "Ann"}, player="East")
    paths[1].unlink()
    hr.export(tmp_path / "first", tmp_path / "second")
    stored = hr.load(tmp_path / "second")
    assert hr.coach(stored).equals(coached)
    assert (
        hr.coach(stored, player="Bo", aliases={"Ann": "Bo"}, game=3)["player"].to_list()
        == ["Bo"] * coached.filter(player="Ann").height
    )
    with pytest.warns(hr.Note, match="1 game of 2 had no date"):
        assert hr.losses(stored, by="month").equals(hr.losses(coached, by="month", tables=tables))


def test_tables_without_moves_have_no_verdicts_and_cannot_be_rescored():
    sheet = hr.load(game(round_(scores=[77, 9])))
    assert hr.coach(sheet).is_empty()
    with pytest.warns(hr.Note, match="Nothing to count, as no round was scored from its moves"):
        assert hr.leaks(sheet).is_empty()
    with pytest.raises(hr.HaggisError, match="already read and scored"):
        hr.coach(sheet, rules="bga")
