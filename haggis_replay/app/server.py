"""Runs the app: listens on a port, and serves a session until it is interrupted."""

import secrets
import socket
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import uvicorn
from starlette.applications import Starlette

from haggis_replay.app.access import Guard, is_loopback
from haggis_replay.app.routes import routes
from haggis_replay.app.session import Session
from haggis_replay.errors import explained

USUAL_PORT = 8417


def serve(folder: Path, host: str, port: int | None, announce: Callable[[str, bool], None]) -> None:
    """Serve the library in `folder`. Without a `port`, take the usual one or else any free one.

    As soon as the link works, `announce` is called with it, and with whether it is on loopback.
    """
    session, token = Session(folder), secrets.token_urlsafe(24)
    with _listen(host, port) as listener:
        address, port, *_ = listener.getsockname()
        on_loopback = is_loopback(address)
        app = Guard(Starlette(routes=routes(session)), token, port or 0, on_loopback)
        config = uvicorn.Config(
            app,
            lifespan="off",
            ws="none",
            proxy_headers=False,
            log_level="error",  # an access log would hold the token
            timeout_graceful_shutdown=2,
        )
        announce(f"http://{_in_link(address)}:{port}/?token={token}", on_loopback)
        with session:
            uvicorn.Server(config).run([listener])


def _listen(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    if port is None:
        with suppress(OSError):
            return socket.create_server((host, USUAL_PORT), family=family)
    with explained(f"cannot listen on {host}" + (f", port {port}" if port else "")):
        return socket.create_server((host, port or 0), family=family)


def _in_link(address: str) -> str:
    """An address as a link has it. For "every address", that is this computer's own."""
    address = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
    return f"[{address}]" if ":" in address else address
