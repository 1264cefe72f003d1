import sys
import time
from types import SimpleNamespace

import pytest

import haggis_replay as hr
from haggis_replay.batch import workers
from haggis_replay.batch.workers import progress_bar
from haggis_replay.cli.output import note
from tests.helpers import SAMPLES, Screen


@pytest.fixture(autouse=True)
def no_delay(monkeypatch):
    monkeypatch.setattr(workers, "BAR_DELAY_SECONDS", 0)


def advance_and_redraw(advance, amount):
    time.sleep(0.11)  # tqdm redraws at most ten times a second
    advance(amount)


def test_a_terminal_gets_a_bar_that_makes_way_for_notes_and_is_erased(monkeypatch):
    monkeypatch.setattr(sys, "stderr", screen := Screen())
    with progress_bar(True, "game", lambda: 8) as advance:
        assert "0/8" in screen.lines()[0]
        note("a guess")
        advance_and_redraw(advance, 2)
        assert "25%" in screen.lines()[1]
    assert screen.lines() == ["a guess", ""]


@pytest.mark.parametrize(
    ("wanted", "is_terminal", "delay"), [(True, False, 0), (False, True, 0), (True, True, 600)]
)
def test_no_bar_in_a_pipe_or_if_unwanted_or_for_quick_work(monkeypatch, wanted, is_terminal, delay):
    monkeypatch.setattr(sys, "stderr", screen := Screen(is_terminal))
    monkeypatch.setattr(workers, "BAR_DELAY_SECONDS", delay)
    with progress_bar(wanted, "game", lambda: 8) as advance:
        advance_and_redraw(advance, 2)
        note("a guess")
    assert screen.getvalue().strip() == "a guess"


def test_a_small_file_does_not_import_the_bar(monkeypatch):
    monkeypatch.setattr(sys, "stderr", Screen())
    monkeypatch.setitem(sys.modules, "tqdm", None)
    assert [audit.status for audit in hr.audit_all(SAMPLES / "two_players.json")] == ["ok"]


def test_a_notebook_gets_a_bar_that_is_erased_and_nothing_on_standard_error(monkeypatch):
    ipython = SimpleNamespace(get_ipython=lambda: SimpleNamespace(kernel=True))
    monkeypatch.setitem(sys.modules, "IPython", ipython)
    monkeypatch.setattr(sys, "stdout", cell := Screen(is_terminal=False))
    monkeypatch.setattr(sys, "stderr", errors := Screen(is_terminal=False))
    with progress_bar(True, "B", lambda: 4_000_000) as advance:
        advance_and_redraw(advance, 1_000_000)
        assert "1.00M/4.00M" in cell.lines()[0]
    assert (cell.lines(), errors.getvalue()) == ([""], "")
