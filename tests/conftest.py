import io
import sys
from contextlib import contextmanager
from importlib import import_module
from types import SimpleNamespace

import pytest
from hypothesis import settings

import haggis_replay as hr
from haggis_replay.cli import main
from tests.helpers import SAMPLES

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def league():
    return hr.load(SAMPLES / "league", preload=["moves", "tricks", "hands"])


@pytest.fixture
def haggis(monkeypatch, capsys):
    """Runs the command in this process. `stdin` is text or an open file."""

    def call(*arguments, stdin=""):
        monkeypatch.setattr(sys, "argv", ["haggis", *map(str, arguments)])
        typed = io.TextIOWrapper(io.BytesIO(stdin.encode())) if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", typed)
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        assert "Traceback (most recent call last)" not in err, err
        return SimpleNamespace(code=stop.value.code, out=out, err=err)

    return call


@pytest.fixture
def saved(tmp_path):
    """Saves text, bytes or games under a name, and returns the path."""

    def save(content, name="log.json"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str | bytes):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        else:
            hr.write(content, path)
        return path

    return save


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty folder that is both the current one and the home."""
    import_module("matplotlib.font_manager")  # its first import would put a cache in the home
    monkeypatch.chdir(tmp_path)
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    return tmp_path


@pytest.fixture
def full_disk(monkeypatch):
    """Within it, no file grows past a size."""
    resource = pytest.importorskip("resource")
    monkeypatch.setattr(sys, "dont_write_bytecode", True)  # Python would keep a cut .pyc

    @contextmanager
    def limited(size):
        before = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, before)

    return limited
