"""Who may use the app: only a browser that has the link, and only from the app's own pages."""

import secrets
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "Cache-Control": "no-cache",
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; "
    "style-src 'self' 'unsafe-inline'; base-uri 'none'; form-action 'self'; frame-ancestors 'self'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def is_loopback(host: str) -> bool:
    """Whether a name or an address can only mean this computer."""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


class Guard:
    """Middleware that answers 403 to a request without the token, or from a foreign page."""

    def __init__(self, app: ASGIApp, token: str, port: int, on_loopback: bool) -> None:
        self._app, self._token, self._on_loopback = app, token, on_loopback
        self._cookie = f"haggis-{port}"  # browsers share cookies between the ports of a host

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = HTTPConnection(scope)
        has_link = self._is_token(request.query_params.get("token"))
        if refusal := self._refusal(request, has_link):
            return await PlainTextResponse(refusal, 403)(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                if has_link:
                    cookie = f"{self._cookie}={self._token}; HttpOnly; Path=/; SameSite=Lax"
                    headers.append("Set-Cookie", cookie)
            await send(message)

        return await self._app(scope, receive, send_with_headers)

    def _refusal(self, request: HTTPConnection, has_link: bool) -> str | None:
        host = request.headers.get("host", "")
        # Another site can point its own name at this computer, and then has the same origin.
        if self._on_loopback and not is_loopback(_host_name(host)):
            return "The app answers only at this computer's own address."
        if request.headers.get("origin", f"http://{host}") != f"http://{host}":
            return "The app does not answer requests from other sites."
        if not (has_link or self._is_token(request.cookies.get(self._cookie))):
            return "Open the link that “haggis app” printed. It is new each time the app starts."
        return None

    def _is_token(self, given: str | None) -> bool:
        return secrets.compare_digest((given or "").encode(), self._token.encode())


def _host_name(header: str) -> str:
    try:
        return urlsplit(f"//{header}").hostname or ""
    except ValueError:
        return ""
