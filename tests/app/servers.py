"""Starts `haggis app` on loopback, and talks to it as its own page would."""

import http.client
import json
import subprocess
import sys
import time
from typing import NamedTuple
from urllib.parse import urlsplit

from tests.helpers import REPO


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes


class App:
    """A running app. `command` replaces `-m haggis_replay`, for a test that alters the program."""

    def __init__(self, folder, *options, command=("-m", "haggis_replay")):
        self.folder = folder
        arguments = ["app", str(folder), "--no-browser", "--port", "0", *options]
        self.process = subprocess.Popen(
            [sys.executable, *command, *arguments], cwd=REPO, stdout=subprocess.PIPE, text=True
        )
        self.link = self.process.stdout.readline().strip()
        self.url, _, self.token = self.link.partition("/?token=")
        self.port = urlsplit(self.url).port
        assert self.port, "the app did not start"
        self.cookie = f"haggis-{self.port}={self.token}"

    def request(self, method, path, body=None, headers=None):
        """Sends exactly these headers or, by default, the cookie."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        try:
            sent = {"Cookie": self.cookie} if headers is None else headers
            connection.request(method, path, body, sent)
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read())
        finally:
            connection.close()

    def get(self, path):
        return self._data(self.request("GET", path))

    def post(self, path, data=None):
        """Sends bytes as they are, and anything else as JSON."""
        body = data if isinstance(data, bytes) else json.dumps(data or {})
        return self._data(self.request("POST", path, body))

    def wait_until(self, holds, seconds=300):
        """Waits until `holds` is true of the app's state."""
        deadline = time.monotonic() + seconds
        while not holds(state := self.get("/api/state")):
            assert not state["expert"]["failed"], state
            assert time.monotonic() < deadline, state
            time.sleep(0.1)

    def wait_for_coach(self):
        self.wait_until(lambda state: state["expert"]["ready"] and not state["coaching"]["waiting"])

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def stop(self):
        if self.process.returncode is None:
            self.process.terminate()
            self.process.communicate(timeout=30)

    def _data(self, answer):
        assert answer.status == 200, answer.body
        return json.loads(answer.body)


def simplest_move(turn):
    """A legal move for the table that was sent: no bet, a pass, or else the lowest card."""
    can, position = turn["can"], turn["frames"][-1]["position"]
    if can["give"]:
        return {"give": can["give"][0]}
    if not can["play"]:
        return {"bet": 0}
    seat = position["seats"][position["pov"]]
    return {"pass": True} if can["pass"] else {"cards": (seat["cards"] + seat["wilds"])[:1]}
