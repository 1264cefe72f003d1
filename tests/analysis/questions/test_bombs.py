import haggis_replay as hr
from tests.analysis.conftest import rows
from tests.helpers import (
    EXAMPLE,
    GREEN_AND_YELLOW,
    THREE,
    game,
    round_,
)


def test_bombs(small):
    assert rows(hr.bomb_usage(small), "player bomb played won_trick points_given") == [
        ("East", "JQK", 1, 1, 10),
        ("North", "JQK", 1, 1, 10),
        ("North", "suited", 1, 1, 4),
    ]
    assert rows(hr.bomb_timing(small), "player moment played") == [
        ("East", "late", 1),
        ("North", "early", 1),
        ("North", "late", 1),
    ]
    assert rows(hr.bomb_gifts(small), "player receiver per_gift") == [
        ("East", "North", 10),
        ("North", "East", 7),
    ]


def test_an_over_bombed_bomb_gives_nothing_and_a_natural_one_is_counted():
    north = "2b 2r 3b 3r 4b 4r 5b 5r 6b 6r 7b 7r 8r 9r"
    text = "E J Q / N 3r 5r 7r 9r / E pass / N 2b 3b 4b 5b 6b 7b / E pass / N 2r 4r 6r 8r J Q K"
    tables = hr.load(game(round_(text, hands=[north, GREEN_AND_YELLOW])))
    assert rows(hr.bomb_usage(tables), "bomb won_trick points_given") == [
        ("JQ", 0, 0),
        ("suited", 1, 9),
    ]
    assert rows(hr.bomb_outcomes(tables), "bomb over_bombed out_first") == [
        ("JQ", 1, 0),
        ("suited", 0, 1),
    ]
    assert rows(hr.natural_bombs(tables), "player dealt played rate") == [
        ("East", 0, 0, None),
        ("North", 1, 1, 1),
    ]


def test_wild_fates():
    fates = hr.wild_fates(hr.load([game(THREE, players=3), game(EXAMPLE)]), by="player")
    assert rows(fates, "player fate wilds") == [
        ("East", "single", 1),
        ("East", "caught", 5),
        ("North", "bomb", 2),
        ("North", "wild", 3),
        ("North", "single", 1),
        ("West", "single", 1),
        ("West", "caught", 2),
    ]
