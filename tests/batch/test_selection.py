import io

import pytest

import haggis_replay as hr
from tests.helpers import WALKOVER, game

FILE = "# the club\r\n\r\nnorth = N.\r\nN.=Nora\r\nAbsent=Zoë\r\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_may_chain_names_and_hold_those_of_other_games(encoding, saved):
    file = saved(FILE.encode(encoding), "names.txt")
    tables = hr.load(game(WALKOVER), alias_file=file, aliases={"East": "Eve"})
    assert tables.results["player"].to_list() == ["Nora", "Eve"]


def test_a_file_in_windows_1252_is_read_with_a_note(saved):
    file = saved("North=Niccolò".encode("cp1252"), "names.txt")
    with pytest.warns(hr.Note, match=r"names\.txt is not UTF-8"):
        tables = hr.load(game(WALKOVER), alias_file=file)
    assert tables.results["player"].to_list() == ["Niccolò", "East"]


def test_the_commands_take_the_file(saved, haggis):
    options = saved(game(WALKOVER)), "--alias-file", saved(FILE, "names.txt"), "--player", "Nora"
    assert "Nora" in haggis("stats", "players", *options).out
    assert "1 game: 1 ok" in haggis("audit", *options).out


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("A=B\nNorth", r"names\.txt, line 2: an alias is OLD=NEW"),
        ("A=B\na=C", "line 2: 'a' already has another alias"),
        ("A=B\nB=C\nC=A", "go round in a circle"),
        (b"Zo\x81=A", "must be saved as UTF-8"),
    ],
)
def test_a_bad_file_is_an_error(content, words, saved):
    with pytest.raises(hr.HaggisError, match=words):
        hr.load(game(WALKOVER), alias_file=saved(content, "names.txt"))


def test_aliases_must_be_a_mapping():
    with pytest.raises(hr.HaggisError, match="maps old names to new ones"):
        hr.load([], aliases="Anna=Ana")


def test_the_lines_of_an_open_file_are_not_taken_for_paths():
    with pytest.raises(hr.HaggisError, match="not an open file"):
        hr.load(io.StringIO("one line\nanother"))
