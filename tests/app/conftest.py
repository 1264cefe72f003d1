import pytest

from haggis_replay.app.session import Session
from tests.app.servers import App


@pytest.fixture
def start_app():
    """Starts `haggis app` on a folder, and stops it after the test."""
    started = []

    def start(folder, *options, **more):
        started.append(App(folder, *options, **more))
        return started[-1]

    yield start
    for app in started:
        app.stop()


@pytest.fixture
def session(tmp_path):
    """A session on an empty library in `tmp_path`, without the expert."""
    return Session(tmp_path)
