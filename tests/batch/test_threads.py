"""Every call that takes an executor gives the same on threads, which share one memory."""

import inspect
from concurrent.futures import ThreadPoolExecutor

import polars as pl
import pytest
from msgspec.structs import replace

import haggis_replay as hr
from haggis_replay.batch import workers
from tests.helpers import SAMPLES

LOGS = [SAMPLES / "league/2026-01.jsonl", SAMPLES / "with_mistakes"]
GAME = SAMPLES / "two_players.json"


def rows_of(tables):
    names = ("games", "results", "rounds", "tricks", "moves", "hands", "findings")
    return [getattr(tables, name).rows() for name in names]


def loaded(_, **how):
    return rows_of(hr.load(LOGS, preload=["moves", "tricks", "hands"], **how))


def exported(folder, **how):
    hr.export(LOGS, folder / "out", **how)
    return rows_of(hr.load(folder / "out"))


def converted(folder, **how):
    hr.convert(LOGS, folder / "out.jsonl", fill_scores=True, anonymise=True, force=True, **how)
    return (folder / "out.jsonl").read_bytes()


def two_rounds():
    game = hr.read(GAME)
    return replace(game, rounds=game.rounds[:2], totals={})


CALLS = {
    "audit_all": lambda _, **how: list(hr.audit_all(LOGS, **how)),
    "load": loaded,
    "export": exported,
    "convert": converted,
    "simulate": lambda _, **how: list(hr.simulate(52, target=30, **how)),
    "match": lambda _, **how: hr.match(["bold-early", "cautious-late"], deals=60, **how),
    "review": lambda _, **how: hr.review(GAME, cards=16, deals=2, **how),
    "coach": lambda _, **how: hr.coach(two_rounds(), **how),
    "luck": lambda _, **how: hr.luck(two_rounds(), **how),
}


class Threads(ThreadPoolExecutor):
    tasks = 0

    def submit(self, *arguments):
        self.tasks += 1
        return super().submit(*arguments)


def test_every_call_that_takes_an_executor_is_listed():
    functions = [name for name in hr.__all__ if inspect.isfunction(getattr(hr, name))]
    batch = {n for n in functions if "executor" in inspect.signature(getattr(hr, n)).parameters}
    assert batch == CALLS.keys()


@pytest.mark.slow
@pytest.mark.parametrize("name", CALLS)
def test_threads_give_what_one_thread_gives(name, tmp_path, monkeypatch):
    monkeypatch.setattr(workers, "CHUNK_BYTES", 50_000)
    with Threads(3) as threads:
        together = CALLS[name](tmp_path, executor=threads)
    alone = CALLS[name](tmp_path, jobs=1)
    assert threads.tasks > 1
    assert together.equals(alone) if isinstance(alone, pl.DataFrame) else together == alone
