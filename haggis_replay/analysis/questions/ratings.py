"""Who is really better?"""

from collections import Counter
from typing import Any

import polars as pl

from haggis_replay.analysis.estimates import Z
from haggis_replay.analysis.groups import By, answer, keyed, keys_of
from haggis_replay.analysis.questions import Chart, Topic
from haggis_replay.analysis.tables.tables import Tables


def ratings(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """OpenSkill ratings from the games that have a winner, in order of date.

    `by` names columns of `games`, and rates the games of each group apart.
    """
    from openskill.models import PlackettLuce

    tables = tables._against_the_field()
    groups = [key for key in keys_of(by) if key != "player"]
    decided = tables.scan("results").drop_nulls("final_place")
    games = decided.group_by("game").agg(pl.col("player", "final_place").sort_by("seat"))
    dates = keyed(tables._unfocused(), games.select("game"), [*{*groups, "date"}])
    ordered = dates.join(games, on="game").sort("date", "game", nulls_last=True).collect()

    model, played = PlackettLuce(), Counter[tuple[Any, ...]]()
    rated: dict[tuple[Any, ...], Any] = {}
    for *group, players, places in ordered.select(*groups, "player", "final_place").iter_rows():
        entrants = [(*group, player) for player in players]
        teams = [[rated.get(entrant) or model.rating()] for entrant in entrants]
        rated |= zip(entrants, (team[0] for team in model.rate(teams, ranks=places)), strict=True)
        played.update(entrants)

    keys = [*groups, "player"]
    schema = {key: ordered.schema[key] for key in groups} | {"player": pl.String()}
    schema |= {"games": pl.Int64(), "rating": pl.Float64(), "sigma": pl.Float64()}
    rows = [(*entrant, played[entrant], r.mu, r.sigma) for entrant, r in rated.items()]
    frame = pl.LazyFrame(rows, schema=schema, orient="row").with_columns(
        rating_low=pl.col("rating") - Z * pl.col("sigma"),
        rating_high=pl.col("rating") + Z * pl.col("sigma"),
    )
    return answer(keyed(tables, frame, []), keys, *map(pl.col, groups), -pl.col("rating"))


TOPIC = Topic(
    ratings,
    title="Ratings",
    how_to_read="Everyone starts at 25. A win over a stronger player counts for more, and the "
    "interval narrows as games are played.",
    chart=Chart("rating", "rating", count="games", first="games", reference=25),
    section="players",
    place=2,
)
