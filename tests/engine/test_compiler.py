import os
import re
import shutil
import subprocess
import sys

from haggis_replay.engine import compiler
from tests.helpers import REPO

ASK = """
from haggis_replay.engine.encoding import points
print(points(1 << 45), len(points.stats.cache_hits))
"""


def test_the_cache_follows_the_content_of_every_compiled_source_and_not_its_path(tmp_path):
    def points_of_a_jack_and_cache_hits(checkout):
        env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache"), "PYTHONPATH": ""}
        command = [sys.executable, "-B", "-c", ASK]
        return subprocess.check_output(command, cwd=tmp_path / checkout, env=env, text=True).split()

    def edit(file, old, new):
        path = tmp_path / "two" / "haggis_replay" / file
        path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")

    for checkout in ("one", "two"):
        skip = shutil.ignore_patterns("__pycache__", "*.npz")
        shutil.copytree(REPO / "haggis_replay", tmp_path / checkout / "haggis_replay", ignore=skip)
    edit("engine/expert/search.py", "deals=64", "deals=65")
    assert points_of_a_jack_and_cache_hits("one") == ["2", "0"]
    assert points_of_a_jack_and_cache_hits("two") == ["2", "1"]
    edit("engine/intrinsics.py", "builder.ctpop(args[0])", "builder.neg(builder.ctpop(args[0]))")
    assert points_of_a_jack_and_cache_hits("two") == ["-2", "0"]
    edit("rules/cards.py", "POINT_CARDS = ", "POINT_CARDS = JACK | ")
    assert points_of_a_jack_and_cache_hits("two") == ["-3", "0"]


def test_no_compiled_code_is_in_or_imports_a_file_that_the_cache_ignores():
    ignored = "|".join(name.removesuffix(".py") for name in compiler.PLAIN_PYTHON)
    for path in (REPO / "haggis_replay" / "engine").rglob("*.py"):
        banned = "@compiled" if path.name in compiler.PLAIN_PYTHON else rf"\.({ignored}) import"
        assert not re.search(banned, path.read_text("utf-8")), path


def test_a_function_is_compiled_where_no_folder_can_hold_the_cache(monkeypatch):
    monkeypatch.setattr(compiler._CacheImpl, "_locator_classes", [])

    @compiler.compiled()
    def double(number):
        return 2 * number

    assert (double(21), len(double.signatures)) == (42, 1)
