from contextlib import ExitStack

import pytest

from haggis_replay.app.session import Session
from scripts.app_process import App


@pytest.fixture
def start_app():
    """Starts `haggis app` on a folder, and stops it after the test."""
    with ExitStack() as started:
        yield lambda folder, **options: started.enter_context(App(folder, **options))


@pytest.fixture
def session(tmp_path):
    """A session on an empty library in `tmp_path`, without the expert."""
    return Session(tmp_path)
