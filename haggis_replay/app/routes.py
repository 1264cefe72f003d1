"""The app's routes. Each passes its arguments to a method of the session, and sends the result.

They serve only the app's own pages, and are not a public API.
"""

import inspect
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import FileResponse, HTMLResponse, PlainTextResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from haggis_replay.app.coaching import NotReady
from haggis_replay.app.library import NotFound
from haggis_replay.app.play import Stale
from haggis_replay.app.session import Session
from haggis_replay.app.turns import Refused
from haggis_replay.errors import HaggisError
from haggis_replay.logs import limits
from haggis_replay.views.pages import renderer
from haggis_replay.views.text import clean

STATIC = Path(__file__).with_name("static")
_REPORT_HEADERS = {
    # A report holds its own scripts, so it is kept apart from the app and from the network.
    "Content-Security-Policy": "sandbox allow-scripts allow-modals allow-downloads; "
    "default-src 'unsafe-inline' data:"
}


class _TooLarge(HaggisError):
    """The error for a request that is larger than any log may be."""


_STATUS_OF_ERROR = {NotFound: 404, Stale: 409, _TooLarge: 413, NotReady: 503}


def routes(session: Session) -> list[BaseRoute]:
    """The page, its static files, and a route for each method of the session."""
    games, practice, play = session.games, session.practice, session.play
    methods: dict[tuple[str, str], Callable[..., Any]] = {
        ("GET", "/api/state"): session.state,
        ("POST", "/api/me"): session.set_name,
        ("GET", "/api/games"): games.listing,
        ("POST", "/api/games"): games.paste,
        ("POST", "/api/files"): games.upload,
        ("POST", "/api/sample"): games.add_sample,
        ("GET", "/api/games/{id}"): games.open,
        ("POST", "/api/games/{id}/remove"): games.remove,
        ("POST", "/api/games/{id}/restore"): games.restore,
        ("POST", "/api/games/{id}/grade"): session.variations.grade,
        ("POST", "/api/games/{id}/try"): session.variations.try_move,
        ("GET", "/api/practice"): practice.overview,
        ("GET", "/api/practice/next"): practice.next_puzzle,
        ("POST", "/api/practice/{id}"): practice.attempt,
        ("GET", "/api/play"): play.unfinished,
        ("POST", "/api/play"): play.start,
        ("GET", "/api/play/{id}"): play.resume,
        ("POST", "/api/play/{id}"): play.move,
        ("POST", "/api/play/{id}/resign"): play.resign,
        ("GET", "/api/progress"): session.progress.overview,
        ("GET", "/report"): session.progress.report,
    }
    return [
        Route("/", lambda _: FileResponse(STATIC / "index.html")),
        Mount("/static", StaticFiles(directory=STATIC)),
        Mount("/table", StaticFiles(directory=renderer.STATIC)),
        *(
            Route(path, _endpoint(method), methods=[verb])
            for (verb, path), method in methods.items()
        ),
    ]


def _endpoint(method: Callable[..., Any]) -> Callable[[Request], Awaitable[Response]]:
    """Calls a method with the values in a request's path, query and JSON body.

    They are checked against the method's annotations. An argument `content` gets the raw body.
    """
    signature = inspect.signature(method)
    parameters, is_page = signature.parameters, signature.return_annotation is str
    fields = [
        (p.name, p.annotation, msgspec.NODEFAULT if p.default is p.empty else p.default)
        for p in parameters.values()
    ]
    arguments_type = msgspec.defstruct("Arguments", fields, kw_only=True)

    def call(request: Request, body: bytes) -> Response:
        try:
            if "content" in parameters:
                sent: dict[str, Any] = {"content": body}
            else:
                sent = msgspec.json.decode(body or b"{}", type=dict[str, Any])
            given = {**request.query_params, **sent, **request.path_params}
            arguments = msgspec.convert(given, arguments_type)
        except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
            raise HaggisError(f"The request is malformed: {error}") from None
        result = method(**msgspec.structs.asdict(arguments))
        return HTMLResponse(result, headers=_REPORT_HEADERS) if is_page else _json(result)

    async def endpoint(request: Request) -> Response:
        try:
            return await run_in_threadpool(call, request, await _body(request))
        except Refused as refusal:  # part of playing, and not a fault in the request
            return _json(refusal.data())
        except HaggisError as error:
            text, status = " ".join(map(clean, error.lines)), _STATUS_OF_ERROR.get(type(error), 400)
            return PlainTextResponse(text, status) if is_page else _json({"error": text}, status)

    return endpoint


async def _body(request: Request) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limits.MAX_BYTES:
            raise _TooLarge(f"This is {limits.FILE_TOO_LARGE}.")
    return bytes(body)


def _json(data: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(data), status, media_type="application/json")
