"""Compiling and caching, on a small function of the engine in a copy of the package."""

import os
import re
import shutil
import subprocess
import sys
import time

import pytest

from haggis_replay.engine.cache import compiled_sources
from tests.helpers import REPO

ASK = """
from haggis_replay.engine.encoding import points
print(flush=True), input()
print(points(1 << 45), "loaded" if points.stats.cache_hits else "compiled")
"""
DAY = 24 * 3600


class Install:
    """A copy of the package, which is asked for the points of a jack."""

    def __init__(self, folder, **env):
        self.package = folder / "haggis_replay"
        self.env = os.environ | {"PYTHONPATH": ""} | {key: str(env[key]) for key in env}
        skip = shutil.ignore_patterns("__pycache__", "*.npz")
        shutil.copytree(REPO / "haggis_replay", self.package, ignore=skip)

    def edit(self, file, old, new):
        path = self.package / file
        assert old in path.read_text("utf-8")
        path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")

    def start(self):
        """A process that has imported the engine, and waits for a line."""
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        command = [sys.executable, "-B", "-c", ASK]
        process = subprocess.Popen(command, cwd=self.package.parent, env=self.env, **pipes)
        process.stdout.readline()
        return process

    def ask(self):
        return self.start().communicate("\n")[0].strip()


@pytest.fixture
def cache(tmp_path):
    return tmp_path / "cache"


@pytest.fixture
def install(tmp_path, cache):
    return Install(tmp_path / "one", NUMBA_CACHE_DIR=cache)


@pytest.mark.slow
def test_the_cache_follows_every_compiled_source_and_no_other(install, tmp_path, cache):
    other = Install(tmp_path / "two", NUMBA_CACHE_DIR=cache)
    other.edit("engine/loading.py", "import warnings", "import warnings  # plain Python")
    assert (install.ask(), other.ask()) == ("2 compiled", "2 loaded")
    counted = "builder.ctpop(args[0])"
    other.edit("engine/intrinsics.py", counted, f"builder.neg({counted})")
    assert other.ask() == "-2 compiled"
    other.edit("rules/cards.py", "POINT_CARDS = ", "POINT_CARDS = JACK | ")
    assert (other.ask(), install.ask()) == ("-3 compiled", "2 loaded")


def test_compiled_code_imports_only_what_the_cache_follows():
    sources = {file for file in compiled_sources() if "engine" in file.parts[-3:]}
    text = "\n".join(file.read_text("utf-8") for file in sources)
    imported = set(re.findall(r"^(?:from|import) (haggis_replay\S*)", text, re.MULTILINE))
    followed = r"haggis_replay\.(rules(\.\w+)?|engine\.[\w.]+)"
    assert [name for name in imported if not re.fullmatch(followed, name)] == []
    assert "haggis_replay.engine.intrinsics" in imported


@pytest.mark.slow
def test_processes_that_start_together_compile_once(install):
    processes = [install.start() for _ in range(3)]
    for process in processes:
        print(file=process.stdin, flush=True)
    answers = sorted(process.communicate()[0] for process in processes)
    assert answers == ["2 compiled\n", "2 loaded\n", "2 loaded\n"]


@pytest.mark.slow
def test_a_shared_cache_loses_only_versions_that_nobody_has_used_for_a_week(install, cache):
    install.ask()
    (own,) = cache.iterdir()
    old, recent = (cache / f"haggis-replay-{digit * 16}" for digit in "01")
    foreign = cache / "haggis-replay-notes"
    for folder, days in ((own, 30), (old, 8), (recent, 6), (foreign, 30)):
        folder.mkdir(exist_ok=True)
        os.utime(folder, (time.time() - days * DAY,) * 2)
    assert install.ask() == "2 loaded"
    assert set(cache.iterdir()) == {own, recent, foreign}
    assert time.time() - own.stat().st_mtime < DAY


@pytest.mark.slow
def test_an_upgrade_clears_the_cache_in_the_package(tmp_path):
    install = Install(tmp_path, NUMBA_CACHE_DIR="")
    released = install.package / "expert" / "__pycache__" / "net.forward-50.py311.1.nbc"
    released.parent.mkdir(parents=True)
    released.touch()
    install.ask()
    install.edit("rules/cards.py", "POINT_CARDS = ", "POINT_CARDS = JACK | ")
    assert install.ask() == "3 compiled"
    assert len(list(install.package.rglob("*.nbc"))) == 1


@pytest.mark.slow
def test_a_damaged_entry_is_replaced(install, cache):
    install.ask()
    (file,) = cache.rglob("*.nbi")
    file.write_bytes(file.read_bytes()[:40])
    assert (install.ask(), install.ask()) == ("2 compiled", "2 loaded")


@pytest.mark.slow
def test_a_full_disk_costs_only_time(install, full_disk):
    with full_disk(2000):
        assert install.ask() == "2 compiled"
    assert install.ask() == "2 compiled"


@pytest.mark.slow
def test_no_place_for_a_cache_costs_only_time(tmp_path):
    file = tmp_path / "haggis_replay" / "engine" / "__pycache__"
    install = Install(tmp_path, NUMBA_CACHE_DIR=file, XDG_CACHE_HOME=file, HOME=file)
    file.touch()
    assert install.ask() == "2 compiled"
    assert list(tmp_path.rglob("*.nbc")) == []
