"""How a command ends when its output or its process is cut short."""

import io
import os
import signal
import subprocess
import sys
import warnings
from subprocess import PIPE
from unittest.mock import Mock

import polars as pl
import pytest

import haggis_replay as hr
from haggis_replay.cli import main
from haggis_replay.errors import Note
from tests.cli.invocations import LOG, PRINTERS, TYPED, arguments
from tests.helpers import HAGGIS, SAMPLES

MORE_THAN_A_PIPE_HOLDS = (SAMPLES / "league/2026-01.jsonl").read_bytes()
"""Once this is written to its input, a command has begun its work."""


def heed_signals():
    """A test run in the background, or under nohup, would hand down that they are ignored."""
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


@pytest.fixture
def printing_to(haggis, folder, monkeypatch):
    """Runs a command with its standard output as `python -u` opens it."""

    def call(descriptor, command):
        with (
            io.TextIOWrapper(io.FileIO(descriptor, "w"), "utf-8", write_through=True) as stream,
            monkeypatch.context() as patch,
        ):
            patch.setattr(sys, "stdout", stream)
            return haggis(*arguments(command), stdin=TYPED)

    return call


@pytest.mark.slow
@pytest.mark.parametrize("command", PRINTERS)
def test_output_that_lacks_even_its_last_byte_exits_with_2(printing_to, folder, full_disk, command):
    whole, cut = folder / "whole", folder / "cut"
    assert printing_to(os.open(whole, os.O_WRONLY | os.O_CREAT), command).code == 0
    with full_disk(whole.stat().st_size - 1):
        done = printing_to(os.open(cut, os.O_WRONLY | os.O_CREAT), command)
    assert (done.code, done.err.endswith(": file too large\n")) == (2, True)
    assert cut.read_bytes() == whole.read_bytes()[:-1]


@pytest.mark.slow
@pytest.mark.parametrize("command", PRINTERS)
def test_a_closed_pipe_exits_with_141_and_no_complaint(printing_to, command):
    reader, writer = os.pipe()
    os.close(reader)
    done = printing_to(writer, command)
    assert (done.code, "haggis:" in done.err) == (141, False)


@pytest.mark.parametrize(
    ("redirection", "code", "errors"),
    [
        (">&-", 2, "haggis: the output is incomplete: bad file descriptor\n"),
        ("<&- 2>&-", 0, ""),
        ("--rules nope 2</dev/null", 2, ""),
    ],
)
def test_closed_streams(redirection, code, errors):
    command = ["sh", "-c", f'"$@" {redirection}', "sh", *HAGGIS, "audit", "--json", LOG]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (code, errors)


@pytest.mark.slow
@pytest.mark.parametrize(("interrupt", "code"), [(None, 141), (signal.SIGINT, 130)])
def test_workers_stop_quietly_at_a_closed_pipe_and_at_ctrl_c(interrupt, code):
    command = [*HAGGIS, "audit", "--json", "--jobs", "2", *[SAMPLES / "league"] * 40]
    with subprocess.Popen(command, stdout=PIPE, stderr=PIPE, preexec_fn=heed_signals) as process:
        process.stdout.readline()
        if interrupt:
            process.send_signal(interrupt)
            process.stdout.read()
        process.stdout.close()
        assert process.stderr.read() == b""  # which ends only when the last worker has
        assert process.wait() == code


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "output", "stop", "code"),
    [
        ("export", "out", signal.SIGHUP, 129),
        ("convert", "out.jsonl", signal.SIGHUP, 129),
        ("convert", "out.jsonl", signal.SIGTERM, 143),
        ("convert", "out.jsonl", signal.SIGINT, 130),
    ],
)
def test_a_signal_leaves_no_draft(tmp_path, command, output, stop, code):
    command = [*HAGGIS, command, "-", "--jobs", "1", "-o", tmp_path / output]
    with subprocess.Popen(command, stdin=PIPE, stderr=PIPE, preexec_fn=heed_signals) as process:
        process.stdin.write(MORE_THAN_A_PIPE_HOLDS)
        process.stdin.flush()
        assert [path.suffix for path in tmp_path.iterdir()] == [".part"]
        process.send_signal(stop)
        assert (process.communicate()[1], process.returncode) == (b"", code)
    assert list(tmp_path.iterdir()) == []


def test_a_command_puts_back_the_signal_handler_that_it_found(haggis):
    before = signal.signal(signal.SIGTERM, signal.SIG_DFL)
    haggis("schema")
    assert signal.signal(signal.SIGTERM, before) == signal.SIG_DFL


def test_under_nohup_a_hangup_is_ignored(tmp_path):
    command = ["nohup", *HAGGIS, "convert", "-", "-o", tmp_path / "out.jsonl"]
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE) as process:
        process.stdin.write(MORE_THAN_A_PIPE_HOLDS)
        process.stdin.flush()
        process.send_signal(signal.SIGHUP)
        process.communicate()
    assert process.returncode == 0


@pytest.mark.parametrize(
    ("error", "line"),
    [
        (PermissionError(13, "Permission denied", "logs"), "logs: permission denied"),
        (pl.exceptions.ComputeError("bad page\n\nplan"), "the output is incomplete: bad page"),
        (MemoryError(), "the output is incomplete: there is not enough memory"),
    ],
)
def test_an_error_of_the_system_or_a_library_is_one_line(haggis, monkeypatch, error, line):
    monkeypatch.setattr(hr, "schema", Mock(side_effect=error))
    done = haggis("schema")
    assert (done.code, done.err) == (2, f"haggis: {line}\n")


@pytest.mark.parametrize("error", [KeyError("bug"), EOFError("bug")])
def test_a_bug_is_not_taken_for_an_illegal_move(monkeypatch, capsys, error):
    monkeypatch.setattr(hr, "schema", Mock(side_effect=error))
    monkeypatch.setattr(sys, "argv", ["haggis", "schema"])
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    with pytest.raises(SystemExit) as stop:
        main()
    assert stop.value.code == 2
    assert capsys.readouterr().err


def test_each_note_is_printed_once_as_plain_text(haggis, monkeypatch):
    def noting():
        for text in ("a guess", "\x1b[2J", "a guess"):
            warnings.warn(text, Note, stacklevel=1)

    monkeypatch.setattr(hr, "schema", noting)
    assert haggis("schema").err == "a guess\n\\x1b[2J\n"
