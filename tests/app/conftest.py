import pytest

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
