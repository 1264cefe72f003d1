import polars as pl
import pytest

import haggis_replay as hr
from haggis_replay.analysis.topics import TOPICS
from tests.analysis.conftest import HANDS, rows
from tests.helpers import (
    EXAMPLE,
    THREE,
    WALKOVER,
    game,
    round_,
)


def test_by_takes_columns_of_other_tables_and_tags(small):
    assert rows(hr.bet_success(small, by="table"), "table made") == [("1", 2), ("2", 1)]
    assert rows(hr.bet_success(small, by=["lead", "month"]), "lead month won") == [
        (False, "2026-03", 1),
        (True, "2026-03", 0),
        (True, "2026-04", 1),
    ]
    with pytest.raises(hr.HaggisError, match="did you mean strength"):
        hr.bet_success(small, by="strenght")


@pytest.mark.slow
def test_a_tag_never_spoils_an_answer(small):
    names = {name for topic in TOPICS.values() for name in topic.answer(small).columns} - {"month"}
    tagged = hr.load(game(EXAMPLE, tags=dict.fromkeys(names, "x")))
    plain = hr.load(game(EXAMPLE))
    assert all(topic.answer(tagged).equals(topic.answer(plain)) for topic in TOPICS.values())
    assert hr.bet_success(tagged, by="tag_made").row(0)[:2] == ("x", 2)
    with pytest.raises(hr.HaggisError, match="the answer has a column of that name"):
        hr.bet_success(tagged, by="written_made")


@pytest.mark.parametrize(
    ("question", "tag"),
    [
        (hr.bet_success, "total_after"),
        (hr.score_course, "total_after"),
        (hr.score_course, "written_games"),
        (hr.score_course, "written_mean_total"),
        (hr.score_course, "written_rows"),
        (hr.cards_dealt, "written_score"),
        (hr.natural_bombs, "written_score"),
    ],
)
def test_a_tag_named_like_a_later_column_is_still_a_key(question, tag):
    tagged = hr.load(game(round_(f"N bet 15 / {WALKOVER}", hands=HANDS), tags={tag: "x"}))
    assert set(question(tagged, by=tag)[tag]) == {"x"}


@pytest.mark.slow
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
