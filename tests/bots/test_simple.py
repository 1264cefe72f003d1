from random import Random

import pytest

import haggis_replay as hr
from tests.helpers import RED_AND_BLUE, THREE, moves
from tests.play.rounds import PLAYERS, stripped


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


def test_it_refuses_a_hand_that_it_cannot_see():
    with pytest.raises(hr.HaggisError, match="all the cards of North's hand"):
        hr.bot("bold-early").move(hr.Board.from_hands({"North": None, "East": None}))


@pytest.mark.slow
@pytest.mark.parametrize("seats", [2, 3])
@pytest.mark.parametrize("share", [1, 0.5])
def test_it_plays_out_a_round_whose_suits_are_not_known(seats, share):
    random, bot = Random(seats), hr.bot("bold-early")
    for seed in range(3):
        dealt = hr.Board.deal(PLAYERS[:seats], seed=seed).to_game()
        board = hr.Board.from_game(stripped(dealt, random, deal=share))
        assert bot.bet(board, "North") in board.legal_bets("North")
        while not board.is_over:
            move = bot.move(board)
            assert move in board.legal_moves()
            board.push(move)
