import io
import os
import stat
import sys
import zipfile
from pathlib import Path
from unittest.mock import Mock

import pytest

import haggis_replay as hr
from haggis_replay.logs.outputs import FileChanged, Output, replacing, replacing_folder
from tests.helpers import WALKOVER, game, text_of


def save(output, content):
    with replacing(output) as file:
        file.write(content)


@pytest.mark.parametrize("has_hard_links", [True, False])
def test_of_two_new_files_the_first_to_finish_stays(tmp_path, monkeypatch, has_hard_links):
    if not has_hard_links:
        monkeypatch.setattr(Path, "hardlink_to", Mock(side_effect=PermissionError))
    first, second = Output.new(path := tmp_path / "a"), Output.new(path)
    save(second, b"second")
    with pytest.raises(FileChanged):
        save(first, b"first")
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], b"second")


def test_a_disposable_file_is_replaced_only_as_it_was_found(saved):
    output = Output.new(path := saved("simulated"), disposable=lambda _: True)
    saved("real game")
    with pytest.raises(FileChanged):
        save(output, b"new")
    save(Output.new(path, force=True), b"forced")
    assert path.read_bytes() == b"forced"


def test_a_resumed_file_minds_changes_of_content_only(saved):
    output = Output.resumed(path := saved("one"))
    save(output, b"two")
    os.utime(path, (0, 0))
    save(output, b"three")
    path.unlink()
    save(output, b"four")
    path.write_bytes(b"FOUR")
    with pytest.raises(FileChanged):
        save(output, b"five")
    assert path.read_bytes() == b"FOUR"


def test_a_replaced_file_or_folder_stays_private(saved, tmp_path):
    (path := saved("old")).chmod(0o600)
    save(path, b"new")
    (folder := tmp_path / "out").mkdir(0o700)
    with replacing_folder(folder, (), lambda _: None):
        pass
    assert [stat.S_IMODE(each.stat().st_mode) for each in (path, folder)] == [0o600, 0o700]


def test_an_archive_is_an_input_if_a_member_is(tmp_path):
    with zipfile.ZipFile(path := tmp_path / "logs.zip", "w") as archive:
        archive.writestr("a.json", text_of(game(WALKOVER)))
    with pytest.raises(hr.HaggisError, match="one of the inputs"):
        Output(path, path / "a.json")


def test_a_named_pipe_is_written_into_and_not_replaced(tmp_path):
    os.mkfifo(path := tmp_path / "pipe")
    with os.fdopen(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        save(Output.new(path), b"through")
        assert (reader.read(), path.is_fifo()) == (b"through", True)
    with pytest.raises(hr.HaggisError, match="name a file"):
        Output.resumed(path)


@pytest.mark.parametrize(
    ("name", "words"), [(".", "it is a folder"), ("a\0", "no name"), ("", "name is empty")]
)
def test_what_is_no_file_is_refused_before_the_work(name, words):
    with pytest.raises(hr.HaggisError, match=words):
        Output(name)


def test_the_library_names_its_own_argument_and_no_flag(saved):
    with pytest.raises(hr.HaggisError, match="force=True"):
        hr.convert(saved(game(WALKOVER)), saved("mine", "out.json"))


def test_standard_output_may_take_only_text(monkeypatch):
    monkeypatch.setattr(sys, "stdout", cell := io.StringIO())
    save("-", "Zoë".encode())
    assert cell.getvalue() == "Zoë"


def test_a_short_write_to_unbuffered_standard_output_is_an_error(tmp_path, monkeypatch, full_disk):
    with io.TextIOWrapper(io.FileIO(tmp_path / "cut", "w")) as unbuffered:
        monkeypatch.setattr(sys, "stdout", unbuffered)
        with pytest.raises(hr.HaggisError, match="file too large"), full_disk(50):
            hr.write(game(WALKOVER), "-")
