"""One server and one browser for the app's screens. Each test starts with no games, as North."""

import pytest
from playwright.sync_api import expect

from scripts.app_process import App
from tests.views.conftest import browser  # noqa: F401

PATIENCE_MS = 30_000
expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def shared_app(tmp_path_factory):
    with App(tmp_path_factory.mktemp("library")) as app:
        app.wait_for_coach()
        yield app


@pytest.fixture
def app(shared_app):
    shared_app.post("/api/me", {"name": "North"})
    yield shared_app
    for log in shared_app.folder.glob("*.json*"):
        log.unlink()
    assert shared_app.get("/api/games")["games"] == []


@pytest.fixture
def open_tab(browser):  # noqa: F811
    """Opens an app's link. A script error, an alert or a request to another site fails the test."""
    contexts, trouble = {}, []

    def open_(app, address="", phone=False):
        if phone not in contexts:
            touch = {
                "viewport": {"width": 360, "height": 740},
                "has_touch": True,
                "is_mobile": True,
            }
            contexts[phone] = browser.new_context(**touch if phone else {})
        tab = contexts[phone].new_page()
        tab.set_default_timeout(PATIENCE_MS)
        tab.on("pageerror", lambda error: trouble.append(error))
        tab.on("dialog", lambda dialog: trouble.append(dialog.dismiss()))
        tab.on("console", lambda line: "Content Security" in line.text and trouble.append(line))
        tab.on("request", lambda sent: "://127.0.0.1:" in sent.url or trouble.append(sent.url))
        tab.goto(app.link + address)
        tab.locator("#screen h1:visible").wait_for()
        return tab

    yield open_
    for context in contexts.values():
        context.close()
    assert trouble == []
