import pytest

from tests.helpers import (
    EAST_WALKOVER,
    EXAMPLE,
    WALKOVER,
    game,
    round_,
)
from tests.views.reports.conftest import said, won_by


@pytest.mark.parametrize(
    ("wins", "claim"),
    [
        (3, "North is top with 3 wins in 4 games, but is not clearly the best."),
        (12, "North is top with 12 wins in 13 games: clearly the best win rate."),
        (1, "East and North share the top, each with 1 win in 2 games."),
    ],
)
def test_a_league_claims_a_best_player_only_beyond_the_intervals(wins, claim):
    assert claim in said([won_by("E", 0), *(won_by("N", n) for n in range(wins))])


def test_a_league_claims_that_betting_paid_only_beyond_the_interval():
    def league(won, lost):
        winners = "N" * won + "E" * lost
        return said([won_by(winner, n, bet="N bet 15") for n, winner in enumerate(winners)])

    assert "of 3 bets succeeded, and it is not clear that betting paid" in league(2, 1)
    assert "of 40 bets succeeded, and betting paid" in league(36, 4)
    assert "of 40 bets succeeded, and betting lost points" in league(4, 36)


def test_a_source_that_nobody_scored_does_not_hide_the_largest():
    second = [EXAMPLE, WALKOVER, EAST_WALKOVER]
    games = [game(WALKOVER, second[n % 3], id=str(n)) for n in range(30)]
    assert "going out gave the most points" in said(games)
    assert "no source of points clearly led" in said(games[:2])


def test_a_win_rate_shows_what_it_is_out_of():
    text = said([won_by("N", 1), won_by("N", 2), won_by("E", 3), game(EXAMPLE)])
    assert "player games games won games with a winner win rate" in text
    assert "North 4 2 3 67% (21-94)" in text


def test_the_standings_of_score_sheets_are_as_brief_as_any():
    games = [game(round_(scores=[77, 9]), target=50, id=str(n)) for n in range(2)]
    assert "\nplayer games games won win rate written points a round\n" in said(games)
