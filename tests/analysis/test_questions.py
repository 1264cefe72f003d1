"""Each question, on games small enough to work out here."""

import datetime

import polars as pl
import pytest

import haggis_replay as hr
from haggis_replay.analysis.compare import describe_comparison
from haggis_replay.analysis.topics import TOPICS
from haggis_replay.rules.scoring import SOURCES
from tests.helpers import (
    EAST_WALKOVER,
    EXAMPLE,
    GREEN_AND_YELLOW,
    RED_AND_BLUE,
    THREE,
    WALKOVER,
    by_name,
    game,
    round_,
)

HANDS = [RED_AND_BLUE, GREEN_AND_YELLOW]


@pytest.fixture(scope="module")
def small():
    """North wins 77 to 9 in March, then 106 to 10 in April. East wins 91 to 10 in April."""
    march, april = datetime.date(2026, 3, 1), datetime.date(2026, 4, 1)
    return hr.load(
        [
            game(EXAMPLE, target="none", date=march, tags={"table": 1}),
            game(
                round_(f"N bet 15 / {WALKOVER}", hands=HANDS),
                target="none",
                date=april,
                tags={"table": 2},
            ),
            game(EAST_WALKOVER, target="none", date=april),
        ]
    )


def rows(frame, columns):
    return frame.select(columns.split()).rows()


def test_bet_success_with_wilson_intervals(small):
    frame = hr.bet_success(small)
    assert rows(frame, "player bet made won") == [("East", 30, 1, 0), ("North", 15, 2, 2)]
    assert rows(frame, "rate_low rate_high") == [
        (0, pytest.approx(0.7935, abs=1e-4)),
        (pytest.approx(0.3424, abs=1e-4), 1),
    ]


def test_by_takes_columns_of_other_tables_and_tags(small):
    assert rows(hr.bet_success(small, by="table"), "table made") == [("1", 2), ("2", 1)]
    assert rows(hr.bet_success(small, by=["lead", "month"]), "lead month won") == [
        (False, "2026-03", 1),
        (True, "2026-03", 0),
        (True, "2026-04", 1),
    ]
    with pytest.raises(hr.HaggisError, match="did you mean strength"):
        hr.bet_success(small, by="strenght")


def test_bet_value_with_two_players(small):
    assert rows(hr.bet_value(small), "player gained per_bet break_even") == [
        ("East", -30, -30, 0.5),
        ("North", 30, 15, 0.5),
    ]


@pytest.mark.parametrize(
    ("lost_bet", "gained", "break_even"),
    [("winner", -15, 1 / 3), ("winner_and_non_bettors", -30, 1 / 2)],
)
def test_bet_value_follows_the_rule_set(lost_bet, gained, break_even):
    tables = hr.load(game(f"E bet 30 / {THREE}", players=3, rules={"lost_bet": lost_bet}))
    assert rows(hr.bet_value(tables), "gained break_even") == [(gained, pytest.approx(break_even))]


def test_unbet_wins(small):
    assert rows(hr.unbet_wins(small), "player rounds_won unbet") == [
        ("East", 1, 1),
        ("North", 2, 0),
    ]


def test_strength_and_calibration_use_only_known_hands(small):
    assert rows(hr.hand_strength(small), "strength_band hands out_first") == [("very strong", 2, 1)]
    assert rows(hr.bet_calibration(small), "player usual_rate excess") == [
        ("East", 0.5, -0.5),
        ("North", 0.5, 0.5),
    ]
    assert small.hands["plays_needed"].to_list() == [None, None, 1, 1, None, None]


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


def test_point_sources(small):
    north = hr.point_sources(small).filter(player="North")
    assert dict(rows(north, "source points")) == dict(
        zip(SOURCES, [105, 18, 10, 0, 30, 30], strict=True)
    )
    assert rows(north, "share per_round")[0] == (pytest.approx(105 / 193), 35)
    assert rows(hr.point_sources(small, by="won_game"), "won_game points") == [
        (False, 29),
        (True, 274),
    ]


def test_a_means_interval_is_students_over_games(small):
    # North's scores are 77, 106 and 10. Their squares about the mean sum to 4,848.7, and the
    # largest, 2,952.1, counts twice: an error of 36.058, and t is 4.3027.
    north = hr.standings(small).row(0, named=True)
    mean, reach = 193 / 3, 4.3027 * 36.058
    assert north["per_round_high"] == pytest.approx(
        (mean**0.5 + reach / 2 / mean**0.5) ** 2, abs=0.05
    )
    # The margins are 68, 96 and -81, and have no floor.
    assert hr.compare(small, "North", "East")["margin_low"][0] == pytest.approx(-276.1, abs=0.1)


def test_many_rounds_of_one_game_give_no_interval():
    tables = hr.load(game(WALKOVER, EAST_WALKOVER, WALKOVER))
    assert rows(hr.standings(tables), "rounds per_round_low") == [(3, None), (3, None)]


def test_players(small):
    assert rows(hr.standings(small), "player games games_won rounds rounds_won points") == [
        ("North", 3, 2, 3, 2, 193),
        ("East", 3, 1, 3, 1, 110),
    ]
    assert rows(hr.head_to_head(small), "player ahead behind") == [("East", 1, 2), ("North", 2, 1)]
    assert rows(hr.form(small).filter(player="North"), "month win_rate") == [
        ("2026-03", 1),
        ("2026-04", 0.5),
    ]
    assert rows(hr.score_course(small), "won_game round mean_total") == [
        (False, 1, pytest.approx(29 / 3)),
        (True, 1, pytest.approx(274 / 3)),
    ]
    led = hr.leads(small).filter(player="East")
    assert rows(led, "combination led") == [
        ("single", 1),
        ("sequence", 2),
        ("wide_sequence", 1),
        ("bomb", 1),
    ]


def test_compare_splits_by_who_led_first(small):
    frame = hr.compare(small, "north", "East")
    assert rows(frame, "split games ahead better") == [
        ("all", 3, 2, None),
        ("East led first", 2, 1, None),
        ("North led first", 1, 1, None),
    ]
    assert frame["margin"][0] == pytest.approx((193 - 110) / 3)


def test_find(small):
    assert rows(hr.find(small, bomb="suited"), "game round move player") == [(1, 1, 8, "North")]
    assert rows(hr.find(small, lost_bet="big"), "game move what") == [
        (1, 2, "lost a bet of 30, scored 9")
    ]
    assert rows(hr.find(small, score_above=91), "game move") == [(2, 4)]
    assert rows(hr.find(small, combination="wide_sequence", player="East"), "game") == [(3,)]
    assert small.replay(hr.find(small, combination="6B")).start == 7


@pytest.mark.parametrize("topic", TOPICS)
def test_no_games_one_game_and_a_sheet_give_the_same_columns(topic, small):
    expected = TOPICS[topic].answer(small).schema
    assert TOPICS[topic].answer(hr.load([])).is_empty()
    for games in ([], [game(WALKOVER)], [game(round_(scores=[130, 5]), target=100)]):
        assert TOPICS[topic].answer(hr.load(games)).schema == expected
    assert "table" in TOPICS[topic].answer(small, "table").columns


def test_totals_reconcile(league):
    rounds, tricks, moves = league.rounds, league.tricks, league.moves
    assert rounds.select(pl.sum_horizontal(SOURCES) == pl.col("score")).to_series().all()
    assert hr.point_sources(league)["points"].sum() == league.results["total"].sum()
    assert hr.wild_fates(league)["wilds"].sum() == 3 * rounds.height
    assert hr.bomb_usage(league)["points_given"].sum() == rounds["bomb_gifts"].sum()
    assert (
        tricks["points"].sum()
        == moves["card_points"].sum()
        == (rounds["tricks"] + rounds["bomb_gifts"]).sum()
    )
    assert hr.leads(league)["led"].sum() == tricks.height
    assert hr.standings(league)["games_won"].sum() == league.games.height


def test_a_player_filter_changes_neither_their_rating_nor_the_field(league):
    player = league.filter(players=2).results["player"][0]
    own = league.filter(player=player).filter(players=2)
    for question in (hr.ratings, hr.bet_calibration):
        everyone = question(league.filter(players=2))
        assert question(own).rows() == everyone.filter(player=player).rows()


@pytest.mark.parametrize(
    ("wins", "losses", "p_value", "better"),
    [(5, 0, 1 / 16, None), (6, 0, 1 / 32, "North"), (4, 13, 0.049, "East"), (2, 2, 1, None)],
)
def test_who_is_better_is_decided_by_the_exact_sign_test(wins, losses, p_value, better):
    totals = [[260, 90 + n] for n in range(wins)] + [[90 + n, 260] for n in range(losses)]
    frame = hr.compare(hr.load([game(totals=by_name(each)) for each in totals]), "North", "East")
    assert rows(frame, "p_value better")[0] == (pytest.approx(p_value, abs=1e-3), better)
    assert "a round" not in describe_comparison(frame, "North", "East")


def test_the_players_of_one_game_are_one_observation(league):
    standings, points = (q(league, by="player_count") for q in (hr.standings, hr.point_sources))
    assert rows(standings.sort("player_count"), "per_round_low") == rows(points, "per_round_low")


def test_a_tag_never_spoils_an_answer(small):
    names = {name for topic in TOPICS.values() for name in topic.answer(small).columns} - {"month"}
    tagged = hr.load(game(EXAMPLE, tags=dict.fromkeys(names, "x")))
    plain = hr.load(game(EXAMPLE))
    assert all(topic.answer(tagged).equals(topic.answer(plain)) for topic in TOPICS.values())
    assert hr.bet_success(tagged, by="tag_made").row(0)[:2] == ("x", 2)
    with pytest.raises(hr.HaggisError, match="the answer has a column of that name"):
        hr.bet_success(tagged, by="written_made")


def test_the_leader_the_cards_caught_and_the_cards_dealt(small):
    assert rows(hr.leader_success(small), "player led out_first") == [
        ("East", 2, 1),
        ("North", 1, 1),
    ]
    assert rows(hr.cards_caught(small), "player caught per_catch") == [
        ("East", 2, (4 + 17) / 2),
        ("North", 1, 17),
    ]
    assert rows(hr.cards_dealt(small), "hands tens_dealt mean_rank_sum") == [(1, 0, 70)] * 2


def test_a_bet_of_5_is_counted_and_found():
    tables = hr.load(game(f"N bet 5 / {WALKOVER}", rules={"smallest_bet": 5}))
    assert rows(hr.bet_value(tables, by="bet"), "bet won gained") == [(5, 1, 5)]
    assert rows(hr.find(tables, won_bet=5), "player move") == [("North", 1)]


def test_bare_ranks_in_a_search_match_any_suits(small):
    assert rows(hr.find(small, combination="8 8 8 J"), "game move") == [(1, 12)]


@pytest.mark.parametrize("topic", TOPICS)
def test_every_topic_groups_by_opponent_and_by_an_expression(topic, small):
    frame = TOPICS[topic].answer(small, ["player", "opponent"])
    assert set(rows(frame, "player opponent")) == {("North", "East"), ("East", "North")}
    late = (pl.col("game") > 1).alias("late")
    assert True in TOPICS[topic].answer(small, late)["late"]
    with pytest.raises(hr.HaggisError, match="takes the tables that load"):
        TOPICS[topic].question(small.hands)


def test_a_three_player_game_has_no_one_opponent():
    tables = hr.load([game(f"N bet 30 / {THREE}", players=3), game(f"N bet 15 / {WALKOVER}")])
    assert rows(hr.bet_success(tables, by="opponent,bet"), "opponent bet") == [("East", 15)]


def test_an_expression_never_hides_the_column_that_it_reads(small):
    assert rows(hr.bet_value(small, by=pl.col("bet") > 15), "bet_group made gained") == [
        (False, 2, 30),
        (True, 1, -30),
    ]


@pytest.mark.parametrize(
    ("by", "words"),
    [
        (pl.col("seat").alias("bet"), "already a column bet"),
        ([pl.col("bet") > 5, pl.col("bet") > 15], "its own alias"),
        (pl.col("player") + 1 > 2, "cannot group by"),
        (pl.col("nothing") > 1, "unknown column"),
        (pl.all(), "one column"),
        (3, "names of columns"),
    ],
)
def test_a_bad_key_is_an_error(small, by, words):
    with pytest.raises(hr.HaggisError, match=words):
        hr.bet_success(small, by=by)


def result(winner, day, time=None):
    totals = by_name([260, day] if winner == "North" else [day, 260])
    return game(totals=totals, date=datetime.date(2026, 1, 1) + datetime.timedelta(day), time=time)


def test_a_days_games_are_rated_in_order_of_time():
    games = [result("North", 0, "21:00"), result("East", 0, "19:30")]
    first, second = (hr.ratings(hr.load(order)) for order in (games, games[::-1]))
    assert first.equals(second)
    assert first["player"][0] == "North"  # the later win, over a stronger player, counts for more


def test_the_rating_history_carries_on_from_month_to_month():
    games = [result("North", 0), result("North", 1), result("East", 70)]
    tables = hr.load([*games[::-1], game(totals=by_name([250, 3]))], player="North")
    january, march = (hr.ratings(hr.load(games[:n], player="North"))["rating"][0] for n in (2, 3))
    assert rows(hr.rating_history(tables), "player month games rating") == [
        ("North", "2026-01", 2, january),
        ("North", "2026-03", 3, march),
    ]
    assert hr.rating_history(tables, by="date").height == 3


def test_every_public_question_is_a_topic_and_a_plot():
    functions = {name: getattr(hr, name) for name in hr.__all__}
    public = {
        name: function
        for name, function in functions.items()
        if ".questions." in getattr(function, "__module__", "")
    }
    assert {topic.function: topic.question for topic in TOPICS.values()} == public
    assert public.keys() <= set(hr.plot.__all__)
