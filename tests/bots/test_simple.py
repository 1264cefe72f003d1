import pytest

import haggis_replay as hr
from tests.helpers import RED_AND_BLUE, THREE, moves


@pytest.mark.parametrize(("east", "receiver"), [(10, "East"), (90, "West")])
def test_a_bombed_trick_goes_to_whoever_trails(east, receiver):
    hands = {"North": RED_AND_BLUE, "East": None, "West": None}
    board = hr.Board.from_hands(hands, totals={"North": 0, "East": east, "West": 50})
    for move in moves(THREE)[:-1]:
        board.push(move)
    assert hr.bot("bold-early").move(board) == hr.Move("North", give=receiver)


def test_being_asked_again_makes_it_no_bolder():
    bot = hr.bot("bold-early")
    boards = (hr.Board.deal(["North", "East"], seed=seed) for seed in range(30))
    answers = [[bot.bet(board, "North") for _ in range(5)] for board in boards]
    assert {first for first, *_ in answers} > {0}
    assert not any(any(later) for _, *later in answers)


@pytest.mark.parametrize("hand", [None, "2 2 3 3 4 4 5 5 6 6 7 7 8 8"])
def test_it_refuses_a_hand_that_it_cannot_see(hand):
    with pytest.raises(hr.HaggisError, match="North's hand, with their suits"):
        hr.bot("bold-early").move(hr.Board.from_hands({"North": hand, "East": None}))
