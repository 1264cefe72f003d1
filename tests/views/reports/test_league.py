import re

import pytest

from haggis_replay.logs.names import renamed
from haggis_replay.views.reports import report_of
from tests.helpers import (
    EAST_WALKOVER,
    EXAMPLE,
    WALKOVER,
    game,
    round_,
)
from tests.views.reports.conftest import printed, said, won_by

pytestmark = pytest.mark.slow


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
    assert "of 40 bets succeeded, and betting paid. It breaks even at 50%." in league(36, 4)
    assert "of 40 bets succeeded, and betting lost points" in league(4, 36)


def test_a_source_that_nobody_scored_does_not_hide_the_largest():
    second = [EXAMPLE, WALKOVER, EAST_WALKOVER]
    games = [game(WALKOVER, second[n % 3], id=str(n)) for n in range(30)]
    assert "“going out” gave the most points" in said(games)
    assert "no source clearly led" in said(games[:2])


def test_a_win_rate_shows_what_it_is_out_of():
    text = said([won_by("N", 1), won_by("N", 2), won_by("E", 3), game(EXAMPLE)])
    assert "player games games won games with a winner win rate" in text
    assert "North 4 2 3 67% (21-94)" in text


def test_the_standings_of_score_sheets_are_as_brief_as_any():
    games = [game(round_(scores=[77, 9]), target=50, id=str(n)) for n in range(2)]
    assert "\nplayer games games won win rate written points a round\n" in said(games)
    assert "Bets, bombs and point sources\nThese need moves" in said(games)


def test_the_three_answers_name_who_stands_out_above_the_glossary(league):
    text = re.sub(" +", " ", printed(report_of(league.filter(players=2), for_page=False), 1000))
    in_order = [
        "Standings, two players",
        "and clearly lost points for squanderer.",
        "bomber bombs clearly more often than the field: in 93% of rounds, against 41%.",
        "hoarder bombs clearly less often",
        "against 55%. So do squanderer and ducker.",
        "gambler scores clearly more from “bet won” than the field",
        "The six sources of points",
        "What this covers",
    ]
    assert sorted(in_order, key=text.index) == in_order


def test_few_games_name_the_extremes_and_claim_nothing():
    text = said([won_by("N", 1, bet="N bet 15"), won_by("N", 2), won_by("E", 3)])
    assert text.startswith("3 games among 2 players")
    assert "No player's bets clearly paid or lost." in text
    assert "with a bomb, the highest is 67% for North, and the lowest 33% for East." in text


def test_players_who_share_an_extreme_are_all_named():
    annes = renamed(game(EXAMPLE), lambda name: name.replace("North", "Ann"))
    text = said([won_by("N", 1), annes])
    assert "the highest is 100% for Ann and North, and the lowest 0% for East." in text


def test_the_standings_say_which_results_are_corrected_or_doubtful():
    corrected = game(round_(WALKOVER, scores=[10, 91]), target=50)
    text = said([corrected, game(round_(scores=[1, 2]), target=2), won_by("E", 1)])
    assert "The results use the corrected scores of 1 game" in text
    assert "The results count the doubtful scores of 1 game as written" in text
