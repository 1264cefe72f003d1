"""Files in the encodings that people save them in."""

import json

import pytest

import haggis_replay as hr
from haggis_replay.logs import files
from haggis_replay.logs.decoding import decode
from tests.logs.test_validate import CLEAN


def line_for(name):
    return json.dumps({"players": [name, "Bo"], "totals": {"Bo": 9}}, ensure_ascii=False) + "\n"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
@pytest.mark.filterwarnings("ignore:.*encoding was guessed")
def test_encodings_line_ends_and_layouts(saved, encoding, name):
    expected, line = hr.read(saved(CLEAN)), CLEAN.replace("\n", " ")
    for text, count in [(CLEAN, 1), (f"\n{line}\n\n{line}", 2), (f"[{CLEAN},\n{line},]", 2)]:
        path = saved(text.replace("\n", "\r\n").encode(encoding), name)
        assert list(hr.read_all(path)) == [expected] * count


@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
def test_a_guessed_encoding_is_noted_and_can_be_given(saved, name, recwarn):
    text = json.dumps(json.loads(CLEAN.replace("Zoë", "Łucja")), ensure_ascii=False)
    path = saved(text.encode("cp1250"), name)
    assert hr.read(path, encoding="cp1250").players[0] == "Łucja"
    assert hr.read(saved(text, "b.json"), encoding="cp1250").players[0] == "Łucja"
    japanese = saved(text.replace("Łucja", "表能").encode("shift_jis"), "c.json")
    assert hr.read(japanese, encoding="shift_jis").players[0] == "表能"
    assert not recwarn
    with pytest.warns(hr.Note, match="guessed to be Windows-1252"):
        assert hr.read(path).players[0] == "£ucja"
    with pytest.raises(hr.HaggisError, match="unknown encoding 'polish'"):
        hr.read(path, encoding="polish")


@pytest.mark.parametrize("name", ["Niccolò", "ÉÈÀÇ\xa0", "♥♠", "😀", "★彡Ace彡★", "xXДимXx北"])
@pytest.mark.parametrize("given", [None, "cp1250", "shift_jis"])
def test_utf8_is_never_taken_for_another_encoding(name, given):
    for text in (f"{name}=Bo", f"Round,{name},Bo\n1,20,30", line_for(name)):
        assert decode(text.encode(), given) == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_without_a_byte_order_mark_is_read(saved, encoding):
    path = saved(line_for("Zoë").encode(encoding))
    assert hr.read(path).players[0] == "Zoë"


@pytest.mark.filterwarnings("ignore:.*encoding was guessed")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_streamed_file_may_have_its_first_accent_anywhere(saved, monkeypatch, encoding):
    monkeypatch.setattr(files, "BLOCK_SIZE", 128)
    for padding in range(1, 130):
        names = ["Al", "Al", "Al", "x" * padding, "Zoëë€", "Åsa"]
        path = saved("".join(map(line_for, names)).encode(encoding), "a.jsonl")
        assert [game.players[0] for game in hr.read_all(path)] == names


def test_undecodable_bytes_spoil_only_their_game(saved):
    good = line_for("Zoë").encode()
    path = saved(good + good.replace(b"Zo", b"\x81") + good, "a.jsonl")
    with pytest.warns(hr.Note, match="game 2, line 2: the text is not UTF-8"):
        assert [game.players[0] for game in hr.read_all(path)] == ["Zoë", "Zoë"]


def test_damaged_utf8_is_never_misread_in_silence(saved):
    path = saved(CLEAN.encode().replace(b"see", b"\xe9"))
    with pytest.warns(hr.Note, match="guessed to be Windows-1252"):
        hr.read(path)
    with pytest.raises(hr.LogError, match="line 5: the text is neither"):
        hr.read(path, encoding="utf-8")
