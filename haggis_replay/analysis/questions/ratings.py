"""Who is really better?"""

from itertools import groupby
from operator import itemgetter
from typing import Any

import polars as pl

from haggis_replay.analysis.estimates import Z
from haggis_replay.analysis.groups import By, answer, keyed, keys_of
from haggis_replay.analysis.questions import Chart, Topic
from haggis_replay.analysis.tables.columns import time_column
from haggis_replay.analysis.tables.tables import Tables, takes_tables


@takes_tables
def ratings(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """OpenSkill ratings from the games that have a winner, in order of date and time.

    `by` names columns of `games`, or `opponent`, and rates the games of each group apart.
    """
    groups = [key for key in keys_of(by) if key != "player"]
    keys = [*groups, "player"]
    latest = latest_ratings(tables, keys, [])
    return answer(latest, keys, *map(pl.col, groups), -pl.col("rating"))


def latest_ratings(tables: Tables, entrant: list[str], periods: list[str]) -> pl.LazyFrame:
    """The rating of each entrant, such as a player, after their last game of each period."""
    from openskill.models import PlackettLuce

    tables, keys = tables._against_the_field(), [*entrant, *periods]
    decided = tables.scan("results").drop_nulls("final_place")
    time = time_column(tables._tags)
    rows = keyed(tables._unfocused(), decided, [*keys, "date", time])
    ordered = rows.sort("date", time, "game", "seat", nulls_last=True).collect()

    model, after = PlackettLuce(), []
    rated: dict[tuple[Any, ...], Any] = {}
    seats = zip(
        ordered["game"], ordered.select(entrant).iter_rows(), ordered["final_place"], strict=True
    )
    for _, game in groupby(seats, key=itemgetter(0)):
        _, entrants, places = zip(*game, strict=True)
        teams = [[rated.get(each) or model.rating()] for each in entrants]
        new = [team[0] for team in model.rate(teams, ranks=list(places))]
        rated |= zip(entrants, new, strict=True)
        after += [(rating.mu, rating.sigma) for rating in new]

    figures = pl.DataFrame(after, schema={"rating": pl.Float64, "sigma": pl.Float64}, orient="row")
    with_figures = pl.concat([ordered.select(keys), figures], how="horizontal").lazy()
    history = with_figures.select(
        *keys,
        pl.int_range(1, pl.len() + 1).over(entrant).alias("games"),
        "rating",
        "sigma",
        rating_low=pl.col("rating") - Z * pl.col("sigma"),
        rating_high=pl.col("rating") + Z * pl.col("sigma"),
    )
    return keyed(tables, history.unique(keys, keep="last"), [])


TOPIC = Topic(
    ratings,
    title="Ratings",
    how_to_read="Everyone starts at 25. A win over a stronger player counts for more, and the "
    "interval narrows as games are played.",
    chart=Chart("rating", "rating", count="games", first="games", reference=25),
    section="players",
    place=2,
)
