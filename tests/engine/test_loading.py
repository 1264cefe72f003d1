import subprocess
import sys
from threading import Event

import pytest

import haggis_replay as hr
from haggis_replay.batch import workers
from haggis_replay.engine import cache, compiler, loading, warm_up
from tests.helpers import REPO, SAMPLES, Screen

pytestmark = pytest.mark.slow

GAME = SAMPLES / "two_players.json"
USE_EVERYTHING = """
import gc
import haggis_replay as hr
from haggis_replay.engine.loading import load_engine
from numba.core.dispatcher import Dispatcher

def loaded():
    functions = [each for each in gc.get_objects() if isinstance(each, Dispatcher)]
    return {(f.__name__, types) for f in functions for types in f.signatures}

load_engine()
before = loaded()
for rules in ("basic", "rulebook"):
    for seats in (2, 3):
        board = hr.Board.deal(["A", "B", "C"][:seats], rules=rules, seed=2)
        hr.hint(board, deep=True)
game = hr.read("sample_logs/two_players.json")
del game.rounds[1:]
hr.luck(game), hr.review(game, cards=12)
print(sorted(name for name, _ in loaded() - before))
"""


def test_nothing_is_left_to_compile_once_the_engine_is_loaded():
    """If this fails, `engine/warm_up.py` lacks a call."""
    assert subprocess.check_output([sys.executable, "-c", USE_EVERYTHING], cwd=REPO) == b"[]\n"


@pytest.fixture
def small_engine(monkeypatch):
    """An engine that is not loaded yet, and has one function besides its entry point."""
    monkeypatch.setattr(loading, "_loaded", Event())
    monkeypatch.setattr(workers, "BAR_DELAY_SECONDS", 0)
    monkeypatch.setattr(compiler, "declared", [])
    monkeypatch.setattr(compiler, "cache_folder", lambda: None)
    double = compiler.compiled()(lambda number: 2 * number)
    entry_point = compiler.compiled()(lambda: double(21))
    monkeypatch.setattr(warm_up, "call_every_entry_point", entry_point)


@pytest.mark.parametrize("progress", [True, False])
def test_a_terminal_shows_the_progress_of_compiling(small_engine, monkeypatch, progress):
    monkeypatch.setattr(sys, "stderr", screen := Screen())
    loading.load_engine(progress=progress)
    assert ("Compiling, the first time only" in screen.getvalue()) == progress
    assert screen.lines() == [""]


@pytest.mark.parametrize(
    "arguments",
    [
        ("coach", GAME),
        ("coach", GAME, "--json"),
        ("review", GAME),
        ("match", "expert", "bold-early"),
        ("simulate", "--bot", "expert", "-o", "games.jsonl"),
    ],
    ids=lambda arguments: arguments[0],
)
def test_the_engine_is_compiled_before_any_worker_starts(haggis, folder, monkeypatch, arguments):
    def interrupted():
        raise KeyboardInterrupt

    monkeypatch.setattr(loading, "_loaded", Event())
    monkeypatch.setattr(workers, "BAR_DELAY_SECONDS", 0)
    monkeypatch.setattr(warm_up, "call_every_entry_point", interrupted)
    monkeypatch.setattr(workers, "process_pool", None)
    monkeypatch.setattr(sys, "stdout", Screen())
    monkeypatch.setattr(sys, "stderr", screen := Screen())
    assert haggis(*arguments, "--jobs", 2).code == 130
    assert "Compiling" in screen.getvalue()


def test_a_cache_that_cannot_be_written_is_noted(small_engine, monkeypatch):
    monkeypatch.setattr(cache.FunctionCache, "write_error", OSError(28, "No space left on device"))
    with pytest.warns(hr.Note, match=r"\(no space left on device\).*NUMBA_CACHE_DIR"):
        loading.load_engine()
