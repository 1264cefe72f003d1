import pytest

from haggis_replay.rules.rulesets import NAMED
from haggis_replay.rules.standing import Standing, game_winner, lead, margin, next_leader


@pytest.mark.parametrize(
    ("totals", "last_winner", "rules", "leader"),
    [
        ([30, 10, 20], 0, "basic", 1),
        ([10, 30, 10], 0, "basic", 2),
        ([20, 20, 20], 2, "basic", 0),
        ([20, 20], 0, "basic", 1),
        ([10, 30, 10], 0, "bga", None),
    ],
)
def test_who_leads(totals, last_winner, rules, leader):
    assert next_leader(totals, last_winner, NAMED[rules]) == leader


def test_a_game_ends_when_one_player_alone_is_highest_at_the_target():
    assert [game_winner(t, 250) for t in ([249, 0], [10, 250], [260, 260], [260, 265])] == [
        None,
        1,
        None,
        1,
    ]


def test_a_standing_follows_the_scores_to_the_end_of_the_game():
    start = Standing(leader=0, totals=(200, 180), target=250)
    second = start.after([10, 50], 1, NAMED["basic"])
    assert (second, second.winner) == (Standing(0, (210, 230), 250, 2), None)
    assert second.after([40, 5], 0, NAMED["basic"]).winner == 0
    assert second.after([40, None], 0, NAMED["basic"]) == Standing(None, None, 250, 3)


def test_a_margin_is_over_the_mean_opponent_and_a_lead_over_the_best():
    assert [margin([60, 10, 30], seat) for seat in range(3)] == [40, -35, -5]
    assert [lead([60, 10, 30], seat) for seat in range(3)] == [30, -50, -30]
