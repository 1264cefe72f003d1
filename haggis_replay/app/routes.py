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
from starlette.responses import FileResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles

from haggis_replay.app.coaching import NotReady
from haggis_replay.app.library import NotFound
from haggis_replay.app.session import Session
from haggis_replay.errors import HaggisError
from haggis_replay.logs import limits
from haggis_replay.views.pages import renderer
from haggis_replay.views.text import clean

STATIC = Path(__file__).with_name("static")
TABLE = Path(renderer.__file__).with_name("static")


class _TooLarge(HaggisError):
    """The error for a request that is larger than any log may be."""


_STATUS_OF_ERROR = {NotFound: 404, _TooLarge: 413, NotReady: 503}


def routes(session: Session) -> list[BaseRoute]:
    games = session.games
    methods: dict[str, Callable[..., Any]] = {
        "GET /api/state": session.state,
        "POST /api/me": session.set_name,
        "GET /api/games": games.listing,
        "POST /api/games": games.paste,
        "POST /api/files": games.upload,
        "POST /api/sample": games.add_sample,
        "GET /api/games/{id}": games.open,
        "POST /api/games/{id}/remove": games.remove,
        "POST /api/games/{id}/restore": games.restore,
    }
    return [
        Route("/", lambda _: FileResponse(STATIC / "index.html")),
        Mount("/static", StaticFiles(directory=STATIC, check_dir=False)),
        Mount(
            "/table",
            StaticFiles(directory=TABLE, check_dir=False),
        ),
        *(
            Route(line.split()[1], _endpoint(method), methods=line.split()[:1])
            for line, method in methods.items()
        ),
    ]


def _endpoint(method: Callable[..., Any]) -> Callable[[Request], Awaitable[Response]]:
    """Calls a method with the values in a request's path, query and JSON body.

    They are checked against the method's annotations. An argument `content` gets the raw body.
    """
    parameters = inspect.signature(method).parameters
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
        return _json(method(**msgspec.structs.asdict(arguments)))

    async def endpoint(request: Request) -> Response:
        try:
            return await run_in_threadpool(call, request, await _body(request))
        except HaggisError as error:
            message = " ".join(map(clean, error.lines))
            return _json({"error": message}, _STATUS_OF_ERROR.get(type(error), 400))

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
