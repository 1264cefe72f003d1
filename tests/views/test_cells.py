import polars as pl
import pytest

from haggis_replay.analysis.topics import TOPICS
from haggis_replay.views.cells import cells


def test_a_column_has_one_precision_and_a_dash_for_the_unknown():
    rates = {"rate": [0.5, 0.25, None], "rate_low": [0.494, 0.1, None]}
    frame = pl.DataFrame(rates | {"rate_high": [0.506, 0.5, None]})
    assert cells(frame).rows == [["50.0% (49.4-50.6)"], ["25.0% (10.0-50.0)"], ["-"]]


def test_our_terms_lose_their_underscores_and_names_do_not():
    frame = pl.DataFrame({"opponent": ["bet_won"], "source": ["bet_won"], "per_round": [1.0]})
    assert cells(frame)[::2] == (
        ["opponent", "source", "points a round"],
        [["bet_won", "bet won", "1.0"]],
    )


@pytest.mark.slow
def test_no_answer_shows_a_raw_name(league):
    tables = league.filter(players=3)
    for topic in TOPICS.values():
        table = cells(topic.answer(tables).drop("player", "opponent", "receiver", strict=False))
        assert not [h for h in table.headings if "_" in h or " per " in f" {h}"]
        assert not [cell for row in table.rows for cell in row if "_" in cell]
