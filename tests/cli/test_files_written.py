"""No command loses a user's file, whichever way it writes one."""

import codecs
import os
import subprocess
import sys
from subprocess import PIPE

import pytest

import haggis_replay as hr
from haggis_replay.analysis.tables import export as exporter
from tests.cli.invocations import EXPORTS, FILE_WRITERS, LOG, LOG_WRITERS, WRITERS
from tests.helpers import HAGGIS, SAMPLES, WALKOVER, game, text_of

REAL = text_of(game(WALKOVER))


def each(writers):
    return pytest.mark.parametrize("writer", writers, ids=lambda writer: writer.command)


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.slow
@each(WRITERS)
def test_a_file_is_written_through_home_and_links_whole_or_not_at_all(
    haggis, folder, full_disk, writer
):
    link, target = folder / f"link{writer.suffix}", folder / f"new/target{writer.suffix}"
    link.symlink_to(target)
    assert haggis(*writer.to(f"~/{link.name}")).code == 0
    assert (link.is_symlink(), target.exists()) == (True, True)
    assert sorted(folder.iterdir()) == [link, target.parent]

    if writer in LOG_WRITERS:
        target.unlink()
    before = contents(folder)
    with full_disk(50):
        done = haggis(*writer.to(link.name))
    assert (done.code, f"{link.name}: cannot be written" in done.err) == (2, True)
    assert contents(folder) == before


@each(WRITERS)
@pytest.mark.parametrize("name", ["loop", "loop/out", "file/out", "x" * 300], ids=lambda n: n[:9])
def test_a_path_that_cannot_be_written_is_one_clear_line(haggis, folder, writer, name):
    for loop in {"loop", f"loop{writer.suffix}"}:
        (folder / loop).symlink_to(loop)
    (folder / "file").touch()
    done = haggis(*writer.to(name + writer.suffix))
    assert (done.code, done.err.count("\n")) == (2, 1)
    assert done.err.startswith(f"haggis: {name}{writer.suffix}: cannot be written: ")


@each(LOG_WRITERS)
@pytest.mark.parametrize("name", ["real.json", "~/real.json", "link.json", "no/../real.json"])
def test_a_real_log_is_not_replaced_without_force(haggis, folder, saved, writer, name):
    (folder / "link.json").symlink_to(real := saved(REAL, "real.json"))
    done = haggis(*writer.to(name))
    assert (done.code, real.read_text()) == (2, REAL)
    assert "--force" in done.err or "another game" in done.err


@each(LOG_WRITERS)
def test_a_log_that_appears_during_the_work_is_kept(haggis, folder, saved, monkeypatch, writer):
    monkeypatch.setattr(os, "fsync", lambda _: saved(REAL, "new.json"))
    done = haggis(*writer.to("new.json"))
    assert (done.code, "written by something else" in done.err) == (2, True)
    assert contents(folder) == {folder / "new.json": REAL.encode()}


@each([writer for writer in FILE_WRITERS if writer.reads_logs])
@pytest.mark.parametrize("way", ["link", "home", "standard input"])
def test_an_input_is_never_replaced(haggis, folder, saved, writer, way):
    log = saved(REAL, f"in{writer.suffix}")
    (folder / "link.json").symlink_to(log)
    given = {"link": "link.json", "home": f"~/{log.name}", "standard input": "-"}[way]
    force = ["--force"] if writer in LOG_WRITERS else []
    with log.open() as file:
        done = haggis(*writer.to(log.name, given), *force, stdin=file)
    assert (done.code, "one of the inputs" in done.err, log.read_text()) == (2, True, REAL)


def test_output_is_not_appended_to_an_input(haggis, saved, monkeypatch):
    log = saved(REAL, "in.jsonl")
    with log.open("a") as file, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", file)
        assert haggis("convert", log, "-o", "-").code == 2
    assert log.read_text() == REAL


def test_of_two_sittings_on_one_file_the_stale_one_refuses(haggis, folder):
    command = [*HAGGIS, "record", "game.json", "--players", "North,East"]
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, text=True) as stale:
        assert stale.stderr.readline().startswith("Recording")
        assert haggis("record", "game.json", stdin="North 2r\n").code == 0
        _, errors = stale.communicate("# a comment\n")
    assert (stale.returncode, "written by something else" in errors) == (2, True)
    assert hr.read("game.json").rounds[0].moves[0].play == "2r"


@each(EXPORTS)
@pytest.mark.parametrize("state", ["absent", "exported", "current"])
def test_a_file_saved_into_an_export_meanwhile_is_kept(
    haggis, folder, saved, monkeypatch, writer, state
):
    if state != "absent":
        hr.export(LOG, "out")
    if state == "current":
        monkeypatch.chdir("out")
    before = contents(folder)
    monkeypatch.setattr(exporter, "check_readable", lambda _: saved("mine", "out/notes.txt"))
    done = haggis(*writer.to(folder / "out"))
    assert (done.code, "no part of an export" in done.err) == (2, True)
    assert contents(folder) == before | {folder / "out": False, folder / "out/notes.txt": b"mine"}


def test_an_export_fills_the_current_folder_and_does_not_swap_it(haggis, folder):
    for form in ("csv", "parquet"):
        assert haggis("export", LOG, "-o", ".", "--format", form).code == 0
        assert {path.suffix for path in folder.iterdir()} == {".json", f".{form}"}
    assert folder.samefile(".")
    assert hr.load(".").games.height == 1


def test_an_export_does_not_replace_its_input(haggis, folder):
    hr.export(LOG, "out")
    assert "one of the inputs" in haggis("export", "~/out", "-o", "out").err


def test_exported_csv_files_tell_excel_that_they_are_utf8(haggis, folder):
    haggis("export", LOG, "-o", "out", "--format", "csv")
    assert {path.read_bytes()[:3] for path in folder.glob("out/*.csv")} == {codecs.BOM_UTF8}


def test_simulate_may_replace_its_own_file_with_the_same_bytes(haggis, tmp_path):
    path, written = tmp_path / "a.json", []
    for _ in range(2):
        assert haggis("simulate", "--games", 2, "--seed", 3, "-o", path).code == 0
        written.append(path.read_bytes())
    assert written[0] == written[1]


@pytest.mark.parametrize("command", ["report", "replay", "coach"])
def test_a_page_never_replaces_a_game_saved_from_the_site(haggis, saved, command):
    game_page = (SAMPLES / "bga/saved.html").read_bytes()
    done = haggis(command, saved(game(WALKOVER)), "-o", path := saved(game_page, "game.html"))
    assert (done.code, path.read_bytes()) == (2, game_page)
    assert "is a saved game" in done.err
