"""How have the ratings moved?"""

import polars as pl

from haggis_replay.analysis.groups import PERIODS, By, answer, keys_of
from haggis_replay.analysis.questions import Chart, Topic
from haggis_replay.analysis.questions.ratings import latest_ratings
from haggis_replay.analysis.tables.tables import Tables, takes_tables


@takes_tables
def rating_history(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """Each player's rating at the end of each month that they played in, carried on to the next.

    `by` may name `date` or `year` in place of the month. Other keys rate each group's games apart.
    Games without a date are left out.
    """
    given = keys_of(by)
    entrant = list(dict.fromkeys([*(key for key in given if key not in PERIODS), "player"]))
    periods = [key for key in given if key in PERIODS] or ["month"]
    history = latest_ratings(tables, entrant, periods).drop_nulls(periods)
    return answer(history, [*entrant, *periods])


TOPIC = Topic(
    rating_history,
    title="Ratings over time",
    how_to_read="Each rating at the end of a month, from all the games until then.",
    chart=Chart("rating", "rating", count="games", first="games", reference=25, kind="lines"),
    section="players",
    place=5,
)
