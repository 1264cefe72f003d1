"""Starts `haggis app` on loopback, and talks to it as its own page would.

The tests, the benchmark and the screenshots all use it.
"""

import http.client
import json
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self
from urllib.parse import urlsplit

_PATIENCE_SECONDS = 300


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes


class App:
    """A running app. `command` replaces `-m haggis_replay`, for a test that alters the program."""

    def __init__(self, folder: Path, command: Sequence[str] = ("-m", "haggis_replay")) -> None:
        self.folder = folder
        self.process = subprocess.Popen(
            [sys.executable, *command, "app", str(folder), "--no-browser", "--port", "0"],
            cwd=Path(__file__).parents[1],
            stdout=subprocess.PIPE,
            text=True,
        )
        assert self.process.stdout
        self.link = self.process.stdout.readline().strip()
        self.url, _, self.token = self.link.partition("/?token=")
        self.port = urlsplit(self.url).port
        assert self.port, "the app did not start"
        self.cookie = f"haggis-{self.port}={self.token}"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self.process.returncode is None:
            self.process.terminate()
            self.process.communicate(timeout=30)

    def request(
        self,
        method: str,
        path: str,
        body: str | bytes | None = None,
        headers: dict[str, str] | None = None,
    ) -> Answer:
        """Send exactly these headers or, by default, the cookie."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, _PATIENCE_SECONDS)
        try:
            sent = {"Cookie": self.cookie} if headers is None else headers
            connection.request(method, path, body, sent)
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read())
        finally:
            connection.close()

    def get(self, path: str) -> Any:
        return _data(self.request("GET", path))

    def post(self, path: str, data: object = None) -> Any:
        """Send bytes as they are, and anything else as JSON."""
        body = data if isinstance(data, bytes) else json.dumps(data or {})
        return _data(self.request("POST", path, body))

    def wait_for_coach(self) -> None:
        wait_for_coach(lambda: self.get("/api/state"))


def wait_for_coach(get_state: Callable[[], Any]) -> None:
    """Wait until the app's state says that the expert is ready, and has no game left to coach."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while (state := get_state())["coaching"]["waiting"] or not state["expert"]["ready"]:
        assert not state["expert"]["failed"], state
        assert time.monotonic() < deadline, state
        time.sleep(0.05)


def _data(answer: Answer) -> Any:
    assert answer.status == 200, answer.body
    return json.loads(answer.body)
