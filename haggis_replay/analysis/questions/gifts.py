"""Who gets the points of a bombed trick?"""

import polars as pl

from haggis_replay.analysis.estimates import per_game, ratio, total
from haggis_replay.analysis.groups import By, answer, keyed, keys_of
from haggis_replay.analysis.joins import POINTS_GIVEN, WINS_TRICK, bombs_played
from haggis_replay.analysis.questions import Chart, Topic
from haggis_replay.analysis.tables.tables import Tables, takes_tables


@takes_tables
def bomb_gifts(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """The points that winning bombs hand over, and to whom."""
    keys = keys_of(by, "player", "receiver")
    gifts = keyed(tables, bombs_played(tables).filter(WINS_TRICK), keys)
    games = per_game(gifts, keys, gifts=WINS_TRICK, points_given=POINTS_GIVEN)
    sums = total("gifts"), total("points_given"), *ratio("per_gift", "points_given", "gifts", 0)
    return answer(games.group_by(keys).agg(sums), keys)


TOPIC = Topic(
    bomb_gifts,
    title="Points handed over by bombs",
    how_to_read="The card points in each trick that a bomb won, and who received them.",
    chart=Chart("per_gift", "points in each trick given", count="gifts", first="gifts"),
    section="bombs",
    place=4,
    needs=("moves", "tricks"),
)
