import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from operator import length_hint
from threading import Barrier

import pytest
from distributed import Client
from polars.testing import assert_frame_equal

import haggis_replay as hr
from haggis_replay.batch import workers
from haggis_replay.batch.workers import BackgroundIterator, Workers
from tests.helpers import SAMPLES

LOGS = [
    SAMPLES / "league/2026-01.jsonl",
    SAMPLES / "with_mistakes",
    SAMPLES / "league/2026-01.jsonl",
]


@pytest.fixture(autouse=True)
def small_chunks(monkeypatch):
    monkeypatch.setattr(workers, "CHUNK_BYTES", 50_000)


@pytest.mark.slow
def test_two_processes_give_the_same_in_the_same_order():
    assert list(hr.audit_all(LOGS, jobs=2)) == list(hr.audit_all(LOGS, jobs=1))
    assert_frame_equal(hr.load(LOGS, jobs=2, preload=["moves"]).moves, hr.load(LOGS, jobs=1).moves)


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same():
    with Client(
        n_workers=1, threads_per_worker=2, dashboard_address="127.0.0.1:0", host="127.0.0.1"
    ) as client:
        executor = client.get_executor()
        assert list(hr.audit_all(LOGS, executor=executor)) == list(hr.audit_all(LOGS))
        assert_frame_equal(hr.load(LOGS, executor=executor).rounds, hr.load(LOGS).rounds)
        review = partial(hr.review, SAMPLES / "two_players.json", cards=16, deals=0)
        assert_frame_equal(review(executor=executor), review())


def test_the_input_is_read_only_a_little_ahead_of_the_results():
    unread = iter(range(1000))
    with ThreadPoolExecutor(2) as pool:
        results = Workers(2, pool).map(str, unread, 1)
        ahead = [1000 - length_hint(unread) - done for done, _ in enumerate(results, 1)]
    assert len(ahead) == 1000
    assert max(ahead) < 50


def test_every_worker_has_work_at_once():
    everyone = Barrier(20, timeout=30)
    with ThreadPoolExecutor(20) as pool:
        places = Workers(20, pool).map(lambda _: everyone.wait(), range(20), 1)
        assert sorted(places) == list(range(20))


def test_a_worker_that_dies_is_an_error():
    with pytest.raises(hr.HaggisError, match="worker process died"):
        list(Workers(2).map(os._exit, [1, 1, 1], 1))


@pytest.mark.slow
def test_a_script_needs_no_main_guard(saved):
    league = str(SAMPLES / "league")
    code = f"import haggis_replay as hr\nprint(len(list(hr.audit_all({league!r}, jobs=2))))"
    done = subprocess.run(
        [sys.executable, saved(code, "script.py")], capture_output=True, text=True
    )
    assert (done.stdout, done.stderr) == ("204\n", "")


KILLED_PARENT = """
import os, signal
from haggis_replay.batch.workers import Workers

def die():
    os.kill(os.getpid(), signal.SIGKILL)

def items():
    yield from range(3)
    if {as_they_start}:  # the first items have just been sent out
        die()
    yield from range(100)

for _ in Workers(2).map(abs, items(), 1):
    die()
"""


@pytest.mark.slow
@pytest.mark.parametrize("as_they_start", [True, False])
def test_no_worker_outlives_a_killed_parent(as_they_start):
    command = [sys.executable, "-c", KILLED_PARENT.format(as_they_start=as_they_start)]
    with subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True) as parent:
        try:
            parent.communicate(timeout=60)  # the pipe closes when the last worker has gone
        except subprocess.TimeoutExpired:
            os.killpg(parent.pid, signal.SIGKILL)
            raise
    assert parent.returncode == -signal.SIGKILL


@pytest.mark.slow
def test_ctrl_c_as_workers_start_does_not_reach_them():
    code = """
import os, signal
from haggis_replay.batch.workers import Workers

def items():
    yield from range(3)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.killpg(0, signal.SIGINT)
    yield 3

print(sum(Workers(2).map(abs, items(), 1)))
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, start_new_session=True)
    assert (done.stdout, done.stderr) == (b"6\n", b"")


def drained(background):
    items = []
    while background.is_running:
        items.append(background.latest())
        time.sleep(0.01)
    return [item for item in items if item is not None]


def test_a_background_iterator_ends_with_its_last_item():
    background = BackgroundIterator(partial(iter, range(30)))
    items = drained(background)
    assert (items == sorted(items), items[-1], background.problem) == (True, 29, None)


@pytest.mark.parametrize(
    ("task", "items", "words"),
    [(hr.bot, ["nobody"], "unknown bot"), (os._exit, [1], "worker process died")],
)
def test_a_background_iterator_says_why_it_stopped(task, items, words):
    background = BackgroundIterator(partial(map, task, items))
    assert drained(background) == []
    assert words in background.problem


def test_closing_a_background_iterator_does_not_wait_for_its_work():
    background = BackgroundIterator(partial(map, time.sleep, [3600]))
    background.close()
    assert (background.is_running, background.latest()) == (False, None)
