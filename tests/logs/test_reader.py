"""Reading from paths, open files and text."""

import gzip
import io
import zipfile

import pytest

import haggis_replay as hr
from haggis_replay.logs.reader import game_from, read_contents
from tests.helpers import EXAMPLE, SAMPLES, WALKOVER, game, text_of

TEXT_SAMPLES = sorted(
    path for path in SAMPLES.rglob("*") if path.suffix in (".json", ".txt", ".html", ".csv")
)


def test_read_needs_a_number_where_there_are_several_games(saved):
    path = saved([game(WALKOVER), game(EXAMPLE)])
    assert hr.read(path, game=2) == game(EXAMPLE)
    for number, words in [(None, "several games"), (3, "the last is game 2")]:
        with pytest.raises(hr.HaggisError, match=words):
            hr.read(path, game=number)


@pytest.mark.parametrize("path", TEXT_SAMPLES, ids=lambda path: path.name)
def test_text_and_open_files_read_as_their_path_does(path):
    expected, text = hr.read(path, game=1), path.read_text(encoding="utf-8")
    assert hr.loads(text, game=1) == hr.loads(path.read_bytes(), game=1) == expected
    assert hr.read(io.StringIO(text), game=1) == expected
    with path.open(encoding="utf-8") as as_text, path.open("rb") as as_bytes:
        for file in (as_text, as_bytes):
            first = next(hr.read_all(file))
            assert (first, first.origin.source, file.closed) == (expected, str(path), False)


def test_a_game_may_be_given_as_a_record_a_path_or_an_open_file(saved):
    record = game(EXAMPLE)
    for given in (record, saved(record), io.StringIO(text_of(record))):
        assert game_from(given) == record
    with pytest.raises(hr.HaggisError, match="expected a Game, not 5"):
        game_from(5)


def test_an_open_file_may_be_packed():
    data, packed = text_of(game(EXAMPLE)).encode(), io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("a.json", data)
    for content in (packed.getvalue(), gzip.compress(data)):
        assert hr.read(io.BytesIO(content)) == game(EXAMPLE)


def test_text_is_never_taken_for_a_path(saved):
    with pytest.raises(hr.LogError, match=r"<text>: this text, which starts"):
        hr.loads(str(saved(game(EXAMPLE))))


def test_what_cannot_be_read_says_why(saved):
    closed = io.StringIO()
    closed.close()
    for call, words in [
        (lambda: hr.loads(""), "empty"),
        (lambda: hr.loads(None), "expected the text of a log"),
        (lambda: hr.loads("\ud800"), "cannot be read"),
        (lambda: hr.read(closed), "the file is closed"),
        (lambda: hr.read("{\n\n\n}"), "hr.loads reads text"),
        (lambda: hr.read(io.TextIOWrapper(io.BytesIO(b"\xff"), "utf-8")), "cannot be read"),
    ]:
        with pytest.raises(hr.HaggisError, match=words):
            call()


def test_an_upload_gives_its_failures_and_notes_as_data(recwarn):
    line = text_of(game(EXAMPLE, id="CAFE")).replace("CAFE", "café")
    contents = read_contents(f"{line}\n{{}}\n{line}".encode("cp1252"), "club.jsonl")
    assert [record.id for record in contents.games] == ["café", "café"]
    assert [(bad.source, bad.number) for bad in contents.unreadable] == [("club.jsonl", 2)]
    assert ["guessed" in note for note in contents.notes] == [True]
    assert not recwarn
