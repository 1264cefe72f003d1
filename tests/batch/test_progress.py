import io
import queue
import sys
import threading
from types import SimpleNamespace

import pytest

from haggis_replay.batch import progress
from haggis_replay.batch.progress import progress_bar
from haggis_replay.cli.output import note

ERASE_LINE, HIDE_CURSOR = "\x1b[2K", "\x1b[?25l"


class Screen(io.StringIO):
    """Lets a test wait for the thread that draws."""

    def __init__(self, is_terminal=True):
        super().__init__()
        self.isatty, self.writes = lambda: is_terminal, queue.SimpleQueue()

    def write(self, text):
        self.writes.put(text)
        return super().write(text)

    def wait_for(self, words):
        while words not in self.writes.get(timeout=60):
            pass


@pytest.fixture(autouse=True)
def no_patience(monkeypatch):
    monkeypatch.setattr(progress, "PATIENCE_SECONDS", 0)
    monkeypatch.setattr(progress, "_SECONDS_A_FRAME", 0.01)
    monkeypatch.setenv("TERM", "xterm")


def test_a_terminal_gets_a_bar_that_makes_way_for_notes_and_is_erased(monkeypatch):
    monkeypatch.setattr(sys, "stderr", screen := Screen())
    with progress_bar(True, "game", lambda: 8) as advance:
        screen.wait_for("0/8")
        advance(2)
        screen.wait_for("25%")
        note("a guess")
    assert f"{ERASE_LINE}a guess\n" in screen.getvalue()
    assert screen.getvalue().endswith(ERASE_LINE)
    assert HIDE_CURSOR not in screen.getvalue()


@pytest.mark.parametrize(
    ("wanted", "is_terminal", "patience"), [(True, False, 0), (False, True, 0), (True, True, 600)]
)
def test_no_bar_in_a_pipe_or_if_unwanted_or_for_quick_work(
    monkeypatch, wanted, is_terminal, patience
):
    monkeypatch.setattr(sys, "stderr", screen := Screen(is_terminal))
    monkeypatch.setattr(progress, "PATIENCE_SECONDS", patience)
    threads = threading.active_count()
    with progress_bar(wanted, "game", lambda: 8):
        assert threading.active_count() - threads == bool(patience)
    assert screen.getvalue() == ""


def test_a_notebook_gets_an_output_that_is_emptied_and_nothing_on_standard_error(
    monkeypatch, capsys
):
    cell, shown = Screen(), []

    def show(content, raw=False, **_):
        shown.append(content if raw else content._repr_mimebundle_(None, None))
        cell.write(shown[-1]["text/html"])
        return SimpleNamespace(update=show)

    ipython = SimpleNamespace(
        get_ipython=lambda: SimpleNamespace(kernel=True), display=SimpleNamespace(display=show)
    )
    monkeypatch.setitem(sys.modules, "IPython", ipython)
    with progress_bar(True, "B", lambda: 4_000_000) as advance:
        advance(1_000_000)
        cell.wait_for("1.0/4.0 MB")
    assert set(shown[-1].values()) == {""}
    assert capsys.readouterr().err == ""
