"""The real command, on loopback: who gets in, bad requests, two tabs, and being killed."""

import http.client
import json
import signal
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest
from starlette.routing import Route

import haggis_replay as hr
from haggis_replay.app.access import is_loopback
from haggis_replay.app.routes import routes
from haggis_replay.app.session import Session
from haggis_replay.logs.limits import MAX_BYTES
from scripts.app_process import App
from tests.app.moves import simplest_move
from tests.helpers import EXAMPLE, SAMPLES, WALKOVER, game

pytestmark = pytest.mark.slow

KILLED_IN_A_SAVE = """
import os, pathlib, signal
from haggis_replay.cli import main

def killing(owner, name):
    original = getattr(owner, name)
    def call(*arguments):
        if name == {when!r} and pathlib.Path({armed!r}).exists():
            os.kill(os.getpid(), signal.SIGKILL)
        return original(*arguments)
    setattr(owner, name, call)

killing(os, "fsync")
killing(pathlib.Path, "hardlink_to")
main()
"""


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    outer = tmp_path_factory.mktemp("outer")
    hr.write(game(WALKOVER, comment="private"), outer / "outside.json")
    with App(outer / "library") as started:
        yield started


def status(app, path="/api/state", method="GET", body=None, **headers):
    return app.request(method, path, body, {"Cookie": app.cookie} | headers).status


def test_it_listens_only_on_loopback(app):
    sockets = psutil.Process(app.process.pid).net_connections()
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}
    assert app.link == f"http://127.0.0.1:{app.port}/?token={app.token}"
    assert len(app.token) >= 32


def test_the_link_opens_the_page_and_sets_the_cookie(app):
    answer = app.request("GET", f"/?token={app.token}", headers={})
    assert (answer.status, answer.headers.get_content_type()) == (200, "text/html")
    assert answer.headers["Set-Cookie"] == f"{app.cookie}; HttpOnly; Path=/; SameSite=Lax"
    assert "default-src 'self'" in answer.headers["Content-Security-Policy"]
    assert status(app) == 200


def test_every_route_needs_the_token(app, session):
    for route in routes(session):
        is_file = not isinstance(route, Route)
        path = f"{route.path}/base.css" if is_file else route.path.replace("{id}", "0" * 12)
        for method in ["GET"] if is_file else route.methods:
            answer = app.request(method, path, headers={})
            assert (answer.status, answer.headers["Set-Cookie"]) == (403, None), path


@pytest.mark.parametrize("token", ["", "wrong", "%C3%A9%FF"])
def test_a_wrong_token_is_refused(app, token):
    assert status(app, f"/?token={token}", Cookie="") == 403
    assert status(app, Cookie=f"haggis-{app.port}={token}") == 403


def test_a_foreign_origin_is_refused_even_with_the_token(app):
    before = app.get("/api/games")
    for origin in ("http://example.invalid", "null", f"http://127.0.0.1:{app.port + 1}"):
        assert status(app, f"/api/sample?token={app.token}", "POST", Origin=origin) == 403
    assert app.get("/api/games") == before
    assert status(app, Origin=app.url) == 200


def test_a_foreign_host_is_refused(app):
    for name in ("example.invalid", "localhost.example.invalid", "127.0.0.1.example.invalid", "["):
        host = f"{name}:{app.port}"
        assert status(app, Host=host) == status(app, Host=host, Origin=f"http://{host}") == 403
    assert [status(app, Host=f"{name}:{app.port}") for name in ("localhost", "[::1]")] == [200] * 2
    assert not is_loopback("0.0.0.0")


def test_no_request_reads_a_file_outside_the_folder(app):
    outside = app.folder.parent / "outside.json"
    paths = ["/static/../store.py", "/static/%2e%2e/store.py", f"/static/{outside}"]
    paths += ["/table/../replay.py", "/api/games/..%2Foutside.json", "/report?game=../outside.json"]
    paths += ["/api/play/..%2F..%2F..%2Foutside", "/api/play/.."]
    assert {path: status(app, path) for path in paths} == dict.fromkeys(paths, 404)
    assert status(app, "/api/games/../restore", "POST") == 404
    assert app.post("/api/games", {"text": str(outside)})["games"] == []
    assert app.post(f"/api/files?name={outside}", b"")["games"] == []


def test_pasted_html_is_never_sent_back_as_a_page(app):
    script = "<script>alert(1)</script>"
    html = (SAMPLES / "bga/saved.html").read_text(encoding="utf-8").replace("<p>", f"{script}<p>")
    html = html.replace("ducker", "&lt;img src=x&gt;")
    id = app.post("/api/games", {"html": html})["games"][0]["id"]
    opened, report = (
        app.request("GET", path) for path in (f"/api/games/{id}", f"/report?game={id}")
    )
    assert "<img src=x>" in json.loads(opened.body)["row"]["players"]
    assert opened.headers.get_content_type() == "application/json"
    assert (report.status, b"<img src=x>" in report.body) == (200, False)
    assert b"alert(1)" not in opened.body + report.body
    assert report.headers["Content-Security-Policy"].startswith("sandbox")


def test_the_readers_limits_hold(app):
    assert status(app, "/api/files?name=big.json", "POST", b" " * (MAX_BYTES + 1)) == 413
    deep = '{"players": ["Ann", "Bo"], "x": ' + "[" * 200 + "]" * 200 + "}"
    assert "limit of 100 levels" in app.post("/api/games", {"text": deep})["problems"][0]


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/api/games", "{"),
        ("/api/games", "[]"),
        ("/api/games", b'{"text": "\xff"}'),
        ("/api/games", '{"text": ' + "[" * 5000),
        ("/api/games", '{"text": 5}'),
        ("/api/me", "{}"),
        ("/api/play", '{"players": 4}'),
        ("/api/play", '{"strength": "beginner", "rules": "chess"}'),
        ("/api/play", '{"strength": "beginner", "target": 0}'),
        ("/api/play", '{"strength": "scripts/players.py:ducker"}'),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_request_gets_a_sentence(app, path, body):
    answer = app.request("POST", path, body)
    assert (answer.status, list(json.loads(answer.body))) == (400, ["error"])


def test_of_two_tabs_that_move_at_once_one_is_told_to_reload(app):
    turn = app.post("/api/play", {"strength": "beginner"})
    body = json.dumps({"step": turn["step"], "play": simplest_move(turn)})
    with ThreadPoolExecutor(2) as tabs:
        answers = list(
            tabs.map(app.request, ["POST"] * 2, [f"/api/play/{turn['id']}"] * 2, [body] * 2)
        )
    moved, refused = sorted(answers, key=lambda answer: answer.status)
    assert (moved.status, refused.status) == (200, 409)
    assert app.get(f"/api/play/{turn['id']}")["step"] == json.loads(moved.body)["step"]


def test_a_port_that_is_taken_is_named(tmp_path, haggis):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = haggis("app", tmp_path, "--no-browser", "--port", port)
    assert (result.code, result.out) == (2, "")
    assert f"cannot listen on 127.0.0.1, port {port}" in result.err


@pytest.fixture
def doomed(tmp_path, start_app):
    """Starts an app, and returns it with a way to post a request in which it is killed."""

    def start(when):
        armed = tmp_path / "armed"
        program = KILLED_IN_A_SAVE.format(when=when, armed=str(armed))
        app = start_app(tmp_path / "library", command=("-c", program))

        def post(path, data):
            armed.touch()
            with suppress(OSError, http.client.HTTPException):
                app.post(path, data)
            assert app.process.wait(30) == -signal.SIGKILL
            app.process.communicate(timeout=30)  # the workers hold its output open while they live

        return app, post

    return start


def test_a_kill_during_the_save_of_a_move_loses_no_earlier_move(doomed):
    app, post_and_die = doomed("fsync")
    app.post("/api/games", {"text": json.dumps(game(EXAMPLE).to_dict())})
    turn = app.post("/api/play", {"strength": "beginner", "name": "Ann"})
    post_and_die(f"/api/play/{turn['id']}", {"step": turn["step"], "play": simplest_move(turn)})

    later = Session(app.folder)
    assert later.play.resume(turn["id"])["frames"] == turn["frames"][-1:]
    assert later.play.move(turn["id"], turn["step"], simplest_move(turn))["step"] > turn["step"]
    assert (later.state()["me"], list(hr.read_all(app.folder))) == ("Ann", [game(EXAMPLE)])


def test_a_kill_while_a_copy_is_replaced_keeps_the_earlier_one(doomed):
    app, post_and_die = doomed("hardlink_to")
    app.post("/api/games", {"text": json.dumps(game(EXAMPLE).to_dict())})
    post_and_die("/api/games", {"text": json.dumps(game(EXAMPLE, WALKOVER).to_dict())})
    assert list(hr.read_all(app.folder)) == [game(EXAMPLE)]


def test_a_game_that_ends_as_the_app_is_killed_reaches_the_library(doomed):
    app, post_and_die = doomed("hardlink_to")
    turn = app.post("/api/play", {"strength": "beginner"})
    turn = app.post(f"/api/play/{turn['id']}", {"step": turn["step"], "play": simplest_move(turn)})
    post_and_die(f"/api/play/{turn['id']}/resign", {"step": turn["step"]})

    assert list(app.folder.glob("*.json")) == []
    Session(app.folder)
    assert [record.conceded for record in hr.read_all(app.folder)] == ["You"]
