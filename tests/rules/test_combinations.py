import pytest

from haggis_replay.rules import cards as c
from haggis_replay.rules.combinations import beating, readings, resolve_readings
from haggis_replay.rules.plays import legal_plays

BOMBS_RISING = ["3r 5b 7g 9y", "J Q", "J K", "Q K", "J Q K", "3r 5r 7r 9r"]


def read(text):
    return readings(c.mask(text.split()))


def beats(new, old):
    return bool(beating(read(old), read(new)))


def test_a_sequence_is_beaten_by_a_higher_one_in_any_suit():
    assert beats("4b 5b 6b", "3r 4r 5r")
    assert beats("6g 7g 8g", "4b 5b 6b")
    assert not beats("3b 4b 5b", "3r 4r 5r")
    assert not beats("4b 5b 6b 7b", "3r 4r 5r")


def test_a_double_sequence_is_one_play():
    assert [tuple(r) for r in read("6r 7r 8r 6b 7b 8b")] == [("sequence", 2, 3, 8)]


def test_three_sixes_are_beaten_by_two_tens_and_a_wild():
    assert beats("10r 10g J", "6r 6g 6b")


def test_three_threes_must_pass():
    hand = c.mask(["3r", "3g", "3b"])
    assert legal_plays(hand, read("6r 6g 6b")) == legal_plays(hand, read("10r 10g J")) == []


@pytest.mark.parametrize("bomb", BOMBS_RISING)
def test_a_bomb_beats_every_combination_and_every_lower_bomb_and_nothing_else(bomb):
    assert all(
        beats(bomb, play) and not beats(play, bomb) for play in ["K", "10r 10g", "8r 9r 10r"]
    )
    assert [other for other in BOMBS_RISING if beats(bomb, other)] == BOMBS_RISING[
        : BOMBS_RISING.index(bomb)
    ]


@pytest.mark.parametrize(
    ("cards", "expected"),
    [
        ("J", {"single J"}),
        ("7r J Q", {"three 7s", "sequence 5-7", "sequence 6-8", "sequence 7-9"}),
        ("10r Q K", {"three 10s", "sequence 8-10", "sequence 9-J", "sequence 10-Q"}),
        ("10r 10g J Q", {"four 10s", "sequence 9-10 in 2 suits", "sequence 10-J in 2 suits"}),
        ("2r 3r J Q", {"sequence 2-5", "sequence 2-3 in 2 suits"}),
        ("2r 2g 2b 2y 2o J Q K", {"eight 2s"}),
        ("4r 5r", set()),
        ("4r 5r 6g", set()),
        ("4r 5r 4g 5b", set()),
        ("3r 5r 7g 9g", set()),
        ("3r 5g 7b J", set()),
    ],
)
def test_readings(cards, expected):
    assert set(map(str, read(cards))) == expected


def test_a_later_play_settles_an_open_reading():
    lead = read("7r J Q")
    assert str(resolve_readings([lead])[0]) == "three 7s"
    assert str(resolve_readings([lead, beating(lead, read("7g 8g 9g"))])[0]) == "sequence 6-8"
