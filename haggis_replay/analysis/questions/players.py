"""Questions on who wins: standings, form, head to head and ratings."""

from itertools import groupby
from operator import itemgetter
from typing import Any

import polars as pl

from haggis_replay.analysis.caveats import question
from haggis_replay.analysis.estimates import Z, known_total, per_game, rate, ratio, total
from haggis_replay.analysis.grouping import PERIODS, By, collect_sorted, group_keys, with_keys
from haggis_replay.analysis.queries import pairings, results_with_points
from haggis_replay.analysis.tables.schema import time_column
from haggis_replay.analysis.tables.tables import (
    Tables,
    metadata_of,
    with_field,
    with_focus,
)

_WRITTEN = ("written_rounds", "written_rounds_won", "written_outcomes", "written_points")


@question
def standings(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """The league table, with the most games won first.

    Scores that could not be verified are in the columns that start with `written_`.

    Args:
        tables: The tables from `load`.
        by: Columns, tags or Polars expressions to group by. Default: `player`.

    Example:
        >>> tables = hr.load("sample_logs/league/2026-01.jsonl")
        >>> hr.standings(tables).select("player", "games", "games_won").row(0)
        ('doubter', 8, 5)
    """
    keys = group_keys(by, "player")
    return collect_sorted(_records(tables, keys), keys, -pl.col("games_won"), -pl.col("win_rate"))


@question
def ratings(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """OpenSkill ratings, best first, from the games with a winner in order of date and time.

    Args:
        tables: The tables from `load`.
        by: Columns of `games`, tags or `opponent`. Each group's games are rated separately.

    Example:
        >>> tables = hr.load("sample_logs/league/2026-01.jsonl")
        >>> hr.ratings(tables).select("player", "games").row(0)
        ('doubter', 8)
    """
    groups = [key for key in group_keys(by) if key != "player"]
    keys = [*groups, "player"]
    latest = _latest_ratings(tables, keys, [])
    return collect_sorted(latest, keys, *map(pl.col, groups), -pl.col("rating"))


@question
def rating_history(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """Each player's rating at the end of each month in which they played.

    Each rating counts all the games until then. Games without a date are left out.

    Args:
        tables: The tables from `load`.
        by: `date` or `year` replaces the month. With any other key, each group's games are rated
            separately.

    Example:
        >>> tables = hr.load("sample_logs/league/2026-01.jsonl")
        >>> hr.rating_history(tables).select("player", "month", "games").row(0)
        ('bomber', '2026-01', 8)
    """
    given = group_keys(by)
    entrant = list(dict.fromkeys([*(key for key in given if key not in PERIODS), "player"]))
    periods = [key for key in given if key in PERIODS] or ["month"]
    history = _latest_ratings(tables, entrant, periods).drop_nulls(periods)
    return collect_sorted(history, [*entrant, *periods])


@question
def head_to_head(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """How often each player finished a game ahead of each opponent.

    Args:
        tables: The tables from `load`.
        by: Columns, tags or Polars expressions to group by. Default: `player` and `opponent`.

    Example:
        >>> tables = hr.load("sample_logs/league/2026-01.jsonl")
        >>> hr.head_to_head(tables).select("player", "opponent", "ahead", "behind").row(0)
        ('bomber', 'doubter', 0, 3)
    """
    keys = group_keys(by, "player", "opponent")
    mine, theirs = pl.col("final_place"), pl.col("opponent_place")
    counts = (
        with_keys(tables, pairings(tables).drop_nulls("final_place"), keys)
        .group_by(keys)
        .agg(games=pl.len(), ahead=(mine < theirs).sum(), behind=(mine > theirs).sum())
    )
    decided = pl.col("ahead") + pl.col("behind")
    return collect_sorted(counts.with_columns(rate("rate", "ahead", decided)), keys)


@question
def form(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """Each player's record, month by month. Games without a date are left out.

    Args:
        tables: The tables from `load`.
        by: Columns, tags or Polars expressions to group by. Default: `player` and `month`.

    Example:
        >>> tables = hr.load("sample_logs/league/2026-01.jsonl")
        >>> hr.form(tables).select("player", "month", "games", "games_won").row(0)
        ('bomber', '2026-01', 8, 2)
    """
    keys = group_keys(by, "player", "month")
    periods = [key for key in keys if key in PERIODS]
    return collect_sorted(_records(tables, keys).drop_nulls(periods), keys)


def _records(tables: Tables, keys: list[str]) -> pl.LazyFrame:
    """Each group's games, wins, rounds and points, verified and written."""
    won = pl.col("won_game")
    counts = {"games": pl.col("player").is_not_null(), "games_won": won}
    counts |= {name: pl.col(name) for name in ("rounds", "rounds_won", "points")}
    counts |= {"decided": won.is_not_null()}
    written = {name: pl.col(name) for name in (*_WRITTEN, "written_round_points")}
    return (
        per_game(with_keys(tables, results_with_points(tables), keys), keys, **counts, **written)
        .group_by(keys)
        .agg(
            *map(total, counts),
            *rate("win_rate", total("games_won"), total("decided")),
            *ratio("per_round", "points", "rounds", 0),
            known_total("written_rounds"),
            # Unless every round says who went out, the count of wins would be too low.
            pl.when(total("written_outcomes") == total("written_rounds")).then(
                known_total("written_rounds_won")
            ),
            known_total("written_points"),
            *ratio("written_per_round", "written_round_points", "written_rounds", 0),
        )
    )


def _latest_ratings(tables: Tables, entrant: list[str], periods: list[str]) -> pl.LazyFrame:
    """The rating of each entrant after their last game of each period.

    `entrant` names the columns that identify who is rated: the player, and any grouping keys.
    """
    from openskill.models import PlackettLuce

    tables, keys = with_field(tables), [*entrant, *periods]
    decided = tables.scan("results").drop_nulls("final_place")
    time = time_column(metadata_of(tables).tags)
    rows = with_keys(with_focus(tables, None), decided, [*keys, "date", time])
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
    return with_keys(tables, history.unique(keys, keep="last"), [])
