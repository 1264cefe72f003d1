"""Questions on points: their sources, the running score, and the cards left in hand."""

import polars as pl

from haggis_replay.analysis.caveats import question
from haggis_replay.analysis.estimates import per_game, ratio, total
from haggis_replay.analysis.grouping import (
    WRITTEN_SOURCES,
    By,
    collect_sorted,
    group_keys,
    with_keys,
)
from haggis_replay.analysis.queries import IS_WRITTEN, TOTAL_AFTER, scored_and_written
from haggis_replay.analysis.tables.tables import Tables
from haggis_replay.rules.cards import HAND_SIZE
from haggis_replay.rules.scoring import SOURCES


@question
def point_sources(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """Each player's points from each of the six sources of points.

    Here `source` means a source of points, not a file. An itemised score sheet adds rows for its
    three sources, whose names start with `written_`.

    Args:
        tables: The tables from `load`.
        by: Columns, tags or Polars expressions to group by. Default: `player` and `source`. Leave
            out `source` for totals.

    Example:
        >>> tables = hr.load("sample_logs/two_players.json")
        >>> hr.point_sources(tables).select("player", "source", "points").row(0)
        ('East', 'going_out', 70)
    """
    keys = group_keys(by, "player", "source")
    groups = [key for key in keys if key != "source"]
    rounds = with_keys(tables, tables.scan("rounds"), groups)
    if "source" not in keys:
        return collect_sorted(_by_source(rounds, groups, {"score": "score"}).drop("source"), keys)
    parts = list(WRITTEN_SOURCES.values())
    itemised = tables.scan("written").filter(
        "carried", pl.any_horizontal(pl.col(parts).is_not_null())
    )
    written = _by_source(with_keys(tables, itemised, groups), groups, WRITTEN_SOURCES)
    verified = _by_source(rounds, groups, {source: source for source in SOURCES})
    sources = pl.concat([verified, written.filter(pl.col("rounds") > 0)])
    return collect_sorted(sources.select(*keys, pl.exclude(keys)), keys)


def _by_source(rounds: pl.LazyFrame, groups: list[str], columns: dict[str, str]) -> pl.LazyFrame:
    """A row for each group and source. `columns` names the column that holds each source."""
    amounts = {}
    for source, column in columns.items():
        points = pl.col(column)
        amounts[f"from {source}"] = points
        # A sheet may itemise only some rounds, so each source counts its own rounds.
        amounts[f"rounds with {source}"] = points.is_not_null()
        amounts[f"all with {source}"] = pl.when(points.is_not_null()).then("score")
    games = per_game(rounds, groups, **amounts).cache()

    def from_source(source: str) -> pl.LazyFrame:
        points, rounds = f"from {source}", f"rounds with {source}"
        share, share_low, share_high = ratio("share", points, f"all with {source}", 0, 1)
        per_round, *interval = ratio("per_round", points, rounds, 0)
        figures = [total(points).alias("points"), share, per_round, total(rounds).alias("rounds")]
        figures += [share_low, share_high, *interval]
        return games.group_by(*groups, source=pl.lit(source)).agg(figures)

    return pl.concat(map(from_source, columns))


@question
def score_course(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """The mean running score after each round, for the games' winners and for their losers.

    Rounds that could not be verified are in the columns that start with `written_`. They make rows
    of their own only if no round was verified, so `mean_total` is null in every row or in none.

    Args:
        tables: The tables from `load`.
        by: Columns, tags or Polars expressions to group by. Default: `won_game`. `round` is always
            added.

    Example:
        >>> tables = hr.load("sample_logs/two_players.json")
        >>> hr.score_course(tables).select("won_game", "round", "mean_total").row(0)
        (False, 1, 48.0)
    """
    keys = [*dict.fromkeys([*group_keys(by, "won_game"), "round"])]
    rounds = with_keys(tables, scored_and_written(tables).filter(TOTAL_AFTER.is_not_null()), keys)
    if "won_game" in keys:
        rounds = rounds.drop_nulls("won_game")
    amounts = {
        "verified rows": ~IS_WRITTEN,
        "verified total": TOTAL_AFTER.filter(~IS_WRITTEN),
        "written rows": IS_WRITTEN,
        "written total": TOTAL_AFTER.filter(IS_WRITTEN),
    }
    written_games = (pl.col("written rows") > 0).sum()
    written = [
        pl.when(written_games > 0).then(written_games).alias("written_games"),
        *ratio("written_mean_total", "written total", "written rows"),
    ]
    sums = per_game(rounds, keys, **amounts).group_by(keys)
    means = sums.agg(
        (pl.col("verified rows") > 0).sum().alias("games"),
        *ratio("mean_total", "verified total", "verified rows"),
        # A tag could have one of these names before the column did, so the tag keeps it.
        *(column for column in written if column.meta.output_name() not in keys),
    )
    is_verified = pl.col("games") > 0
    return collect_sorted(means.filter(is_verified | ~is_verified.any()), keys)


@question
def cards_caught(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """How many cards players still held, wilds included, in the rounds that they did not go out.

    Args:
        tables: The tables from `load`.
        by: Columns, tags or Polars expressions to group by. Default: `player`.

    Example:
        >>> tables = hr.load("sample_logs/two_players.json")
        >>> hr.cards_caught(tables).select("player", "caught", "cards_caught").row(0)
        ('East', 4, 28)
    """
    keys, held = group_keys(by, "player"), pl.col("cards_held")
    losses = with_keys(tables, tables.scan("rounds").filter(held > 0), keys)
    games = per_game(losses, keys, caught=held > 0, cards_caught=held)
    mean = ratio("per_catch", "cards_caught", "caught", 1, HAND_SIZE)
    return collect_sorted(
        games.group_by(keys).agg(total("caught"), total("cards_caught"), *mean), keys
    )
