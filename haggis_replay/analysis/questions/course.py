"""How does the score run through a game?"""

import polars as pl

from haggis_replay.analysis.estimates import per_game, ratio
from haggis_replay.analysis.groups import By, answer, keyed, keys_of
from haggis_replay.analysis.questions import Chart, Topic
from haggis_replay.analysis.tables.tables import Tables, takes_tables

_EACH_ROW = pl.col("score").is_not_null()


@takes_tables
def score_course(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """The mean running score after each round, for those who won the game and those who lost."""
    keys = [*dict.fromkeys([*keys_of(by, "won_game"), "round"])]
    rounds = keyed(tables, tables.scan("rounds").drop_nulls("score_before"), keys)
    if "won_game" in keys:
        rounds = rounds.drop_nulls("won_game")
    games = per_game(rounds, keys, rows=_EACH_ROW, after=pl.col("score_before") + pl.col("score"))
    means = games.group_by(keys).agg(pl.len().alias("games"), *ratio("mean_total", "after", "rows"))
    return answer(means, keys)


TOPIC = Topic(
    score_course,
    title="The score through a game",
    how_to_read="The mean running score after each round. Later rounds come only from the longer, "
    "closer games.",
    chart=Chart("mean_total", "mean score", count="games", first="games", kind="lines"),
    section="points",
    place=4,
)
