"""Drives Firefox through Marionette, its own protocol. Playwright drives only its own builds."""

import json
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
CONTROL = "\ue009"
SECONDS = 60
PREFERENCES = {
    "marionette.port": 0,  # any free port
    # With no names and no proxy, Firefox can reach only the app, whose link is an address.
    "network.dns.disabled": True,
    "network.trr.mode": 5,  # no DNS over HTTPS
    "network.proxy.type": 0,
    # It should not try its maker's services either. Marionette turns off the others.
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "media.gmp-manager.updateEnabled": False,
}


class Firefox:
    def __init__(self, stream):
        self._stream = stream
        self._receive()  # a greeting
        self.send("NewSession", timeouts={"implicit": 1000 * SECONDS})

    def send(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self._stream.write(b"%d:%b" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._receive()
        assert not error, error["message"]
        return result

    def find(self, xpath):
        """Waits for an element, and returns its id."""
        (element,) = self.send("FindElement", using="xpath", value=xpath)["value"].values()
        return element

    def click(self, xpath):
        self.send("ElementClick", id=self.find(xpath))

    def text(self, xpath):
        return self.send("GetElementText", id=self.find(xpath))["value"]

    def press(self, *keys):
        """Presses these keys together."""
        actions = [{"type": kind, "value": key} for kind in ("keyDown", "keyUp") for key in keys]
        self.send("PerformActions", actions=[{"type": "key", "id": "keys", "actions": actions}])

    def _receive(self):
        length = b""
        while (digit := self._stream.read(1)).isdigit():
            length += digit
        return json.loads(self._stream.read(int(length)))


@contextmanager
def firefox(profile):
    """A headless Firefox with a new profile in this folder."""
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    command = [FIREFOX, "--headless", "--marionette", "--no-remote", "--profile", profile]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        port, deadline = profile / "MarionetteActivePort", time.monotonic() + SECONDS
        while not (port.exists() and port.read_text()):
            assert time.monotonic() < deadline, "Firefox did not start"
            time.sleep(0.1)
        address = "127.0.0.1", int(port.read_text())
        with socket.create_connection(address, 2 * SECONDS) as link, link.makefile("rwb") as stream:
            yield Firefox(stream)
    finally:
        process.terminate()
        process.wait()
