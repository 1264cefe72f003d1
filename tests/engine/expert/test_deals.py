import numpy as np
import pytest

import haggis_replay as hr
from haggis_replay.engine.expert.deals import all_deals, random_deals, sampled_deals
from haggis_replay.engine.expert.options import view_of_board
from haggis_replay.play.board import run_of
from haggis_replay.rules import cards as c

pytestmark = pytest.mark.slow

NO_TWOS = "3b 3g 3y 4b 4g 5r 5y 6b 6g 7r 8g 8y 9b 10b"


def views_of(board):
    return view_of_board(board, board.turn)[1]


def positions(players, bot, seeds, made):
    for seed in seeds:
        game = next(hr.simulate(players=players, bots=[bot], rules="rulebook", target=1, seed=seed))
        if len(game.rounds[0].moves) > made:
            yield hr.Board.from_game(game, round=1, move=made)


def counts(hands):
    """How many natural cards of each rank each hand has."""
    ranks = (c.ranks_in(int(hand) & c.NATURALS) for hand in hands)
    return np.array([np.bincount(np.array(held, int), minlength=11)[2:] for held in ranks])


def mean_counts(deals, seat):
    return deals.weights @ counts(deals.states["hands"][:, seat])


@pytest.mark.parametrize("players", [2, 3])
def test_every_deal_gives_each_opponent_the_right_number_of_unseen_cards(players):
    for board in positions(players, "bold-early", range(3), made=9):
        (view,) = views_of(board)
        deals = sampled_deals([view], 32)
        assert deals.weights.sum() == pytest.approx(1)
        for hands in deals.states["hands"].tolist():
            hidden = [hand & view.unseen for hand in hands]
            assert [each.bit_count() for each in hidden] == [view.hidden(s) for s in range(3)]
            assert sum(hidden).bit_count() == sum(view.hidden(s) for s in range(3))
            assert [h & ~view.unseen for h in hands] == (view.now["hands"] & ~view.unseen).tolist()


@pytest.mark.parametrize(("players", "bot"), [(2, "expert"), (3, "expert"), (2, "bold-early")])
def test_sampled_deals_are_nearer_the_real_one_than_random_deals(players, bot):
    errors = np.zeros(2)
    for board in positions(players, bot, range(30), made=6 * players):
        (view,) = views_of(board)
        seat = (view.seat + 1) % players
        real = counts([run_of(board).state.holdable[seat]])
        both = sampled_deals([view], 64), random_deals(view, 64)
        errors += [((mean_counts(deals, seat) - real) ** 2).sum() for deals in both]
    assert errors[0] < 0.92 * errors[1]


def test_sampled_deals_agree_with_the_list_of_all_deals():
    (view,) = next(
        views
        for board in positions(2, "expert", range(40), made=14)
        if (views := views_of(board))[0].hidden(1 - views[0].seat) in (3, 4)
    )
    other = 1 - view.seat
    listed, even = (mean_counts(d, other) for d in (all_deals([view]), random_deals(view, 4000)))
    sampled = 0.9 * mean_counts(sampled_deals([view], 4000), other) + 0.1 * even
    assert abs(listed - even).max() > 0.1
    assert sampled == pytest.approx(listed, abs=0.04)


def test_a_player_who_leads_one_two_is_unlikely_to_hold_another():
    board = hr.Board.from_hands({"A": None, "B": NO_TWOS}, rules="rulebook", leader="A")
    board.push(hr.Move("A", "2b"))
    views = views_of(board)
    both = sampled_deals(views, 200), random_deals(views[0], 200)
    likely, even = (deals.weights @ counts(deals.states["hands"][:, 0])[:, 0] for deals in both)
    assert likely < even - 0.5


def test_a_players_own_bet_does_not_change_their_deals():
    board = hr.Board.from_hands({"A": None, "B": NO_TWOS}, rules="rulebook", leader="A")
    board.push(hr.Move("A", "2b"))
    before = sampled_deals(views_of(board), 32)
    board.push(hr.Move("B", bet=30))
    assert (sampled_deals(views_of(board), 32).states["hands"] == before.states["hands"]).all()
