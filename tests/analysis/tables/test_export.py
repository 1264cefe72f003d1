"""Tables written to a folder, and loaded from it again."""

import json
import re
import shutil

import duckdb
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import haggis_replay as hr
from haggis_replay.analysis.caveats import missing_data
from haggis_replay.analysis.tables import export as exporter
from haggis_replay.analysis.tables.schema import SCHEMAS
from haggis_replay.analysis.topics import TOPICS
from tests.helpers import (
    EXAMPLE,
    RED_AND_BLUE,
    REPO,
    SAMPLES,
    WALKOVER,
    game,
    round_,
)

MIXED = [
    SAMPLES / "league/2026-02.jsonl",
    SAMPLES / "with_mistakes",
    SAMPLES / "league/2026-02.jsonl",
]


@pytest.mark.slow
def test_an_export_gives_the_same_as_its_logs(tmp_path):
    hr.export(MIXED, tmp_path / "out [1]")
    stored, direct = hr.load(tmp_path / "out [1]"), hr.load(MIXED)
    for name in SCHEMAS:
        assert_frame_equal(getattr(stored, name), getattr(direct, name))
    for topic in TOPICS.values():
        assert_frame_equal(topic.answer(stored), topic.answer(direct), check_exact=True)


def test_an_export_of_format_1_opens():
    tables = hr.load(REPO / "tests/data/export-1")
    assert hr.standings(tables).select("player", "points").rows() == [("East", 9), ("North", 77)]
    assert (tables.moves.height, tables.games["table"][0]) == (14, "2")


def test_the_duckdb_query_in_the_docs_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    hr.export(SAMPLES / "league/2026-02.jsonl", "league-tables")
    (query,) = re.findall(
        r"```sql\n(.*?)```", (REPO / "docs/guides/analysis.md").read_text("utf-8"), re.DOTALL
    )
    expected = hr.bet_success(hr.load("league-tables"), by="player_count,bet")
    assert (
        duckdb.sql(query).fetchall() == expected.select("player_count", "bet", "made", "won").rows()
    )


def test_an_interrupted_export_leaves_the_earlier_one_whole(logs, tmp_path, monkeypatch):
    def interrupted(frames, metadata, draft, *_):
        (draft / "games.parquet").write_text("half")
        raise KeyboardInterrupt

    hr.export(logs, tmp_path / "out")
    monkeypatch.setattr(exporter, "_write_files", interrupted)
    with pytest.raises(KeyboardInterrupt):
        hr.export(MIXED, tmp_path / "out")
    assert hr.load(tmp_path / "out").games.height == 3
    assert sorted(path.name for path in tmp_path.iterdir()) == ["log.json", "out"]


def test_an_export_never_replaces_other_files(logs, tmp_path):
    with pytest.raises(hr.HaggisError, match="no part of an export"):
        hr.export(logs, tmp_path)
    assert logs.exists()


def test_exports_that_cannot_be_loaded_say_why(logs, tmp_path):
    out = tmp_path / "out"
    hr.export(logs, out, format="csv")
    with pytest.raises(hr.LogError, match="only a Parquet export"):
        hr.load(out)
    hr.export(logs, out)
    (out / "moves.parquet").write_text("junk")
    with pytest.raises(hr.LogError, match=r"moves\.parquet"):
        hr.load(out)
    (out / "manifest.json").write_text(json.dumps({"format": "haggis-export/9"}))
    with pytest.raises(hr.LogError, match="unknown format"):
        hr.load(out)


def test_an_old_export_gains_what_can_be_derived_and_says_what_cannot(tmp_path):
    logs = [
        game(round_(WALKOVER, hands=[RED_AND_BLUE]), round_(scores=[50, 5]), tags={"time": "x"})
    ]
    hr.export(logs, old := tmp_path / "old")
    manifest = json.loads((old / "manifest.json").read_text())
    del manifest["rows"]["written"], manifest["lacks"], manifest["filters"]
    (old / "written.parquet").unlink()
    (old / "manifest.json").write_text(json.dumps(manifest | {"tags": {"time": "time"}}))
    pl.read_parquet(path := old / "hands.parquet").drop("tens", "rank_sum").write_parquet(path)
    games = pl.read_parquet(path := old / "games.parquet")
    games.drop("game_time", "audit_notes").write_parquet(path)

    hr.export(old, tmp_path / "again")
    for tables in map(hr.load, (old, tmp_path / "again")):
        assert_frame_equal(tables.hands, hr.load(logs).hands)
        assert_frame_equal(tables.games, hr.load(logs).games)
        assert hr.standings(tables)["written_points"].to_list() == [None, None]
        assert "too old to hold written scores" in repr(tables)
        assert "too old to hold times" in next(missing_data(tables, ["rating"]))


def test_an_export_that_is_rewritten_under_loaded_tables_says_so(logs, tmp_path):
    hr.export(logs, tmp_path / "out")
    tables = hr.load(tmp_path / "out")
    hr.export(game(EXAMPLE), tmp_path / "out")
    for use in (lambda: tables.moves, lambda: hr.standings(tables)):
        with pytest.raises(hr.LogError, match="has changed since it was loaded"):
            use()
    shutil.rmtree(tmp_path / "out")
    with pytest.raises(hr.LogError, match="has changed since it was loaded"):
        _ = tables.tricks
