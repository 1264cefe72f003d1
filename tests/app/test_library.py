import datetime
import io
import json
import os
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

import haggis_replay as hr
from haggis_replay.app import library, store
from haggis_replay.app.library import NotFound
from haggis_replay.app.session import Session
from haggis_replay.logs.names import renamed
from scripts.make_pages import as_html, as_text
from tests.helpers import CASES, EXAMPLE, SAMPLES, WALKOVER, game, needs

START = datetime.datetime(2026, 3, 14, 19, 30)


@pytest.fixture(scope="module")
def page():
    """The text and the HTML of one game's page on the site."""
    played = next(hr.simulate(seed=1, rules="bga", jobs=1, progress=False))
    return as_text(played, 7, START), as_html(played, 7, START)


def paste(session, record):
    (added,) = session.games.paste(json.dumps(record.to_dict()))["games"]
    return added


def rows(session):
    return session.games.listing()["games"]


def logs(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def between(*names, moves=EXAMPLE):
    return renamed(game(moves), dict(zip(["North", "East"], names, strict=True)).get)


def test_every_command_reads_the_library_cleanly(session, page, tmp_path, haggis):
    session.games.paste(page[0])
    session.games.add_sample()
    session.games.remove(paste(session, game(EXAMPLE))["id"])
    session.play.start(strength="beginner", name="Ann")
    result = haggis("audit", tmp_path, "--strict")
    assert (result.code, result.err) == (0, "")
    assert "2 games: 2 ok; 0 errors, 0 warnings" in result.out


def test_a_game_is_added_once_and_a_copy_with_suits_replaces_it(session, page, tmp_path):
    text, html = page
    pastes = [(text,), (text,), (text, html), (text,), (text, html)]
    outcomes = [session.games.paste(*each)["games"][0]["outcome"] for each in pastes]
    assert outcomes == ["added", "duplicate", "replaced", "duplicate", "duplicate"]
    assert [row["suits"] for row in rows(session)] == [True]
    assert len(logs(tmp_path)) == 1
    assert session.games.listing()["removed"] == []


def test_clipboard_html_that_is_no_game_gives_way_to_the_text(session):
    added = session.games.paste("Round\tAnn\tBo\n1\t71\t15", "<table><tr><td>Round</table>")
    assert (len(added["games"]), added["problems"]) == (1, [])
    assert session.games.open(added["games"][0]["id"])["row"]["totals"] == [71, 15]


def test_what_cannot_be_read_comes_back_with_the_readers_sentence(session, tmp_path):
    text = '{"players": ["Ann", "Bo"], "rounds": [{"moves": [{"player": "Ann", "play": "7x"}]}]}'
    for added in session.games.paste(text), session.games.upload("a.json", text.encode()):
        assert (added["games"], added["text"]) == ([], text)
        assert "unknown card '7x'" in added["problems"][0]
    assert logs(tmp_path) == {}


def test_one_bad_game_in_an_archive_does_not_stop_the_others(session):
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as zipped:
        zipped.writestr("bad.json", "{")
        for name in ("good.json", "again.json"):
            zipped.writestr(name, json.dumps(game(EXAMPLE).to_dict()))
    added = session.games.upload("club.zip", archive.getvalue())
    assert sorted(each["outcome"] for each in added["games"]) == ["added", "duplicate"]
    assert (len(added["problems"]), added["text"]) == (1, None)


@needs(CASES.exists(), "../shared")
def test_a_stored_page_has_the_audit_of_the_page(session, tmp_path):
    path = CASES / "pages/people/logs/whole-page.txt"
    session.games.paste(path.read_text(encoding="utf-8"))
    (stored,) = hr.read_all(tmp_path)
    assert stored == hr.read(path)


def test_names_cannot_steer_a_file_out_of_the_folder(tmp_path):
    session = Session(tmp_path / "in" / "library")
    text = json.dumps(between("../../up", "北/\\:*").to_dict())
    session.games.upload("../../outside.json", text.encode())
    assert [path.parent for path in tmp_path.rglob("*.json")] == [tmp_path / "in" / "library"]
    assert rows(session)[0]["own"]


def test_others_logs_are_listed_and_hidden_but_never_changed(session, page, tmp_path):
    (tmp_path / "pasted.txt").write_text(page[0], encoding="utf-8")
    (tmp_path / "notes.txt").write_text("Buy more cards")
    (tmp_path / "broken.json").write_text("{")
    hr.write([game(EXAMPLE), game(WALKOVER)], tmp_path / "club.jsonl")
    before, listing = logs(tmp_path), session.games.listing()
    assert [row["own"] for row in listing["games"]] == [False] * 3
    assert ["broken.json" in problem for problem in listing["unreadable"]] == [True]

    assert session.games.paste(*page)["games"][0]["outcome"] == "replaced"
    walkover = paste(session, game(WALKOVER))
    assert session.games.open(walkover["id"])["row"]["totals"] == [91, 10]
    session.games.remove(walkover["id"])
    assert sorted(row["hidden"] for row in rows(Session(tmp_path))) == [False, False, True]
    assert paste(session, game(WALKOVER)) == walkover
    assert [row["hidden"] for row in rows(session)] == [False] * 3
    assert before.items() < logs(tmp_path).items()


def test_removing_a_game_does_not_bring_back_the_copy_that_it_replaced(session, page, tmp_path):
    (tmp_path / "pasted.txt").write_text(page[0], encoding="utf-8")
    (added,) = session.games.paste(*page)["games"]
    session.games.remove(added["id"])
    assert [(row["file"], row["hidden"]) for row in rows(session)] == [("pasted.txt", True)]
    session.games.restore(added["id"])
    assert [(row["suits"], row["hidden"]) for row in rows(session)] == [(True, False)]


def test_a_large_folder_is_listed_in_batches_the_latest_first(session, tmp_path, monkeypatch):
    monkeypatch.setattr(library, "_FIRST_BATCH", 2)
    for number in range(9):
        hr.write(game(WALKOVER, id=f"game {number}"), path := tmp_path / f"{number}.json")
        os.utime(path, (number, number))
    assert [row["file"] for row in rows(session)] == ["8.json", "7.json"]
    states = [session.state() for _ in range(3)]
    assert [state["unread"] for state in states] == [5, 1, 0]
    assert [state["ask_me"] for state in states] == [None, None, ["North", "East"]]
    assert len(rows(session)) == 9


def test_a_log_that_the_user_has_edited_is_theirs(session, tmp_path):
    paste(session, game(EXAMPLE))
    (path,) = tmp_path.glob("*.json")
    hr.write(game(WALKOVER), path)
    (row,) = rows(session)
    session.games.remove(row["id"])
    assert paste(session, game(EXAMPLE))["outcome"] == "added"
    assert hr.read(path) == game(WALKOVER)


def test_removing_can_be_undone_after_a_restart(session, tmp_path):
    id, before = paste(session, game(EXAMPLE))["id"], logs(tmp_path)
    session.games.remove(id)
    assert (rows(session), logs(tmp_path)) == ([], {})
    with pytest.raises(NotFound):
        session.games.open(id)
    later = Session(tmp_path)
    assert [row["id"] for row in later.games.listing()["removed"]] == [id]
    later.games.restore(id)
    assert (logs(tmp_path), later.games.listing()["removed"]) == (before, [])


def test_two_apps_that_add_one_game_at_once_save_it_once(tmp_path):
    sessions = [Session(tmp_path), Session(tmp_path)] * 2
    with ThreadPoolExecutor(4) as tabs:
        outcomes = tabs.map(lambda session: paste(session, game(EXAMPLE))["outcome"], sessions)
    assert sorted(outcomes) == ["added", "duplicate", "duplicate", "duplicate"]
    assert len(logs(tmp_path)) == 1


def test_a_restart_lists_the_games_without_reading_them(session, tmp_path, monkeypatch):
    session.games.upload("a.json", (SAMPLES / "with_mistakes/illegal_play.json").read_bytes())
    listed = rows(session)
    monkeypatch.delattr(library, "read_piece")
    assert rows(Session(tmp_path)) == listed
    assert listed[0]["status"] == "illegal"


def test_the_user_is_asked_for_once_and_again_only_after_the_sample(session):
    assert session.state()["ask_me"] is None
    session.games.add_sample()
    assert session.state()["ask_me"] == ["North", "East"]
    assert session.set_name("East")["ask_me"] is None
    assert rows(session)[0]["result"] == "lost"
    paste(session, between("Ann", "Bo"))
    assert session.state()["ask_me"] == ["Ann", "Bo"]
    assert session.set_name(None)["ask_me"] is None


def test_the_one_player_in_every_game_is_the_user(session):
    paste(session, between("Ann", "Bo"))
    paste(session, between("Cy", "Ann"))
    assert (session.state()["me"], session.state()["ask_me"]) == ("Ann", None)


def test_the_first_version_of_the_profile_opens(tmp_path):
    (folder := tmp_path / store.FOLDER_NAME).mkdir()
    (folder / "profile.json").write_text(
        '{"format": "haggis-app/1", "name": "Ann", "asked_name": true, "hidden": ["0a"],'
        ' "attempts": {"0a-1-2-play": {"solved": true, "time": 5.0}}}'
    )
    expected = store.Profile("haggis-app/1", "Ann", True, {"0a"})
    expected.attempts["0a-1-2-play"] = store.Attempt(True, 5)
    assert store.Store(tmp_path).profile() == expected


@pytest.mark.parametrize(
    ("text", "cause"), [('{"format": "haggis-app/2"}', "upgrade"), ('{"form', "is damaged")]
)
def test_a_profile_that_cannot_be_read_is_left_alone(tmp_path, haggis, text, cause):
    (folder := tmp_path / store.FOLDER_NAME).mkdir()
    (folder / "profile.json").write_text(text)
    result = haggis("app", tmp_path, "--no-browser", "--port", 0)
    assert (result.code, cause in result.err) == (2, True)
    assert logs(folder) == {"profile.json": text.encode()}


def test_a_cache_is_dropped_when_its_code_changes(tmp_path, monkeypatch):
    (source := tmp_path / "package" / "engine").mkdir(parents=True)
    monkeypatch.setattr(store, "_PACKAGE", source.parent)
    kept = store.Store(tmp_path / "library")

    def cache_with(weights):
        (source / "weights.npz").write_text(weights)
        return store.Cache(kept, "coaching", ("engine",))

    cache_with("old").put("game", [1.5])
    assert cache_with("old").get("game", list[float]) == [1.5]
    assert cache_with("old").get("game", list[str]) is None
    assert cache_with("new").get("game", list[float]) is None
    assert list((kept.folder / "cache").iterdir()) == []
