"""Who wins?"""

from itertools import groupby
from operator import itemgetter
from typing import Any

import polars as pl

from haggis_replay.analysis.estimates import Z, known_total, per_game, rate, ratio, total
from haggis_replay.analysis.grouping import PERIODS, By, answer, keyed, keys_of
from haggis_replay.analysis.queries import meetings, tallies
from haggis_replay.analysis.tables.schema import time_column
from haggis_replay.analysis.tables.tables import Tables, takes_tables

_WRITTEN = ("written_rounds", "written_rounds_won", "written_outcomes", "written_points")


@takes_tables
def standings(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """The league table, with the most games won first. Unverified scores have their own columns."""
    keys = keys_of(by, "player")
    return answer(record(tables, keys), keys, -pl.col("games_won"), -pl.col("win_rate"))


def record(tables: Tables, keys: list[str]) -> pl.LazyFrame:
    won = pl.col("won_game")
    counts = {"games": pl.col("player").is_not_null(), "games_won": won}
    counts |= {name: pl.col(name) for name in ("rounds", "rounds_won", "points")}
    counts |= {"decided": won.is_not_null()}
    written = {name: pl.col(name) for name in (*_WRITTEN, "written_round_points")}
    return (
        per_game(keyed(tables, tallies(tables), keys), keys, **counts, **written)
        .group_by(keys)
        .agg(
            *map(total, counts),
            *rate("win_rate", total("games_won"), total("decided")),
            *ratio("per_round", "points", "rounds", 0),
            known_total("written_rounds"),
            # Wins among only some of the rounds would look like few.
            pl.when(total("written_outcomes") == total("written_rounds")).then(
                known_total("written_rounds_won")
            ),
            known_total("written_points"),
            *ratio("written_per_round", "written_round_points", "written_rounds", 0),
        )
    )


# FROM-DOCSTRING Who is really better?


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


# FROM-DOCSTRING How have the ratings moved?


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


# FROM-DOCSTRING Who beats whom?


@takes_tables
def head_to_head(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """How often a player finishes a game ahead of each opponent."""
    keys = keys_of(by, "player", "opponent")
    mine, theirs = pl.col("final_place"), pl.col("opponent_place")
    counts = (
        keyed(tables, meetings(tables).drop_nulls("final_place"), keys)
        .group_by(keys)
        .agg(games=pl.len(), ahead=(mine < theirs).sum(), behind=(mine > theirs).sum())
    )
    decided = pl.col("ahead") + pl.col("behind")
    return answer(counts.with_columns(rate("rate", "ahead", decided)), keys)


# FROM-DOCSTRING Who is winning lately?


@takes_tables
def form(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """Each player's record month by month. Games without a date are left out."""
    keys = keys_of(by, "player", "month")
    periods = [key for key in keys if key in PERIODS]
    return answer(record(tables, keys).drop_nulls(periods), keys)
