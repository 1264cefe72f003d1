"""Who wins, and how do they play?"""

import polars as pl

from haggis_replay.analysis.breakdowns import breakdown
from haggis_replay.analysis.estimates import per_game, rate, ratio, total
from haggis_replay.analysis.groups import By, answer, keyed, keys_of
from haggis_replay.analysis.tables.tables import Tables


def standings(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """The league table, with the most games won first. A score sheet counts for games alone."""
    keys = keys_of(by, "player")
    return answer(_record(tables, keys), keys, -pl.col("games_won"), -pl.col("win_rate"))


def form(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """Each player's record month by month. Games without a date are left out."""
    keys = keys_of(by, "player", "month")
    periods = [key for key in keys if key in ("date", "month", "year")]
    return answer(_record(tables, keys).drop_nulls(periods), keys)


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


def leads(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """Which combinations each player leads a trick with."""
    led = tables.scan("moves").filter("leads_trick")
    return breakdown(tables, led, keys_of(by, "player"), "combination", "led")


def meetings(tables: Tables) -> pl.LazyFrame:
    """A row for each player in each game, against each opponent."""
    results = tables.scan("results")
    others = results.select("game", opponent="player", opponent_place="final_place")
    return results.join(others, on="game").filter(pl.col("player") != pl.col("opponent"))


def _record(tables: Tables, keys: list[str]) -> pl.LazyFrame:
    rounds = (
        tables.scan("rounds")
        .group_by("game", "player")
        .agg(rounds=pl.len(), rounds_won=pl.col("won_round").sum(), points=pl.col("score").sum())
    )
    results = tables.scan("results").join(rounds, on=["game", "player"], how="left")
    won = pl.col("won_game")
    counts = {"games": pl.col("player").is_not_null(), "games_won": won}
    counts |= {name: pl.col(name) for name in ("rounds", "rounds_won", "points")}
    counts |= {"decided": won.is_not_null()}
    return (
        per_game(keyed(tables, results, keys), keys, **counts)
        .group_by(keys)
        .agg(
            *map(total, counts),
            *rate("win_rate", total("games_won"), total("decided")),
            *ratio("per_round", "points", "rounds", 0),
        )
    )
