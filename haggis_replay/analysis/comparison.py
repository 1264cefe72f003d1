"""Is one player really better than another?"""

import polars as pl

from haggis_replay.analysis.estimates import Z, rate, ratio, total
from haggis_replay.analysis.groups import By, answer, keyed, keys_of
from haggis_replay.analysis.joins import meetings
from haggis_replay.analysis.questions import Chart
from haggis_replay.analysis.tables.tables import Tables
from haggis_replay.errors import HaggisError, unknown
from haggis_replay.logs.notation import name_key

CHART = Chart("rate", "first player finished ahead", count="games", first="games", reference=0.5)


def compare(tables: Tables, a: str, b: str, *, by: By = None) -> pl.DataFrame:
    """Whether A is better than B, in the games that they shared: in all, then by who led first.

    `rate` is how often A finished ahead, and `margin` is A's points a round less B's.
    """
    a, b = (player_named(tables, name) for name in (a, b))
    if a == b:
        raise HaggisError(f"compare two different players, not {a} with {b}")
    keys, score = keys_of(by, "first_leader"), pl.col("score")
    rounds = (
        tables.scan("rounds")
        .group_by("game")
        .agg(
            rounds=pl.col("round").n_unique(),
            a_points=(score * (pl.col("player") == a)).sum(),
            b_points=(score * (pl.col("player") == b)).sum(),
        )
    )
    shared = meetings(tables).filter(player=pl.lit(a), opponent=pl.lit(b))
    shared = keyed(tables._unfocused(), shared, keys)
    split = pl.concat_str(
        [
            pl.format("{}: {}", pl.lit(key), pl.col(key).cast(pl.String).fill_null("unknown"))
            for key in keys
        ],
        separator=", ",
    )
    if by is None:
        leader = pl.col("first_leader")
        named = pl.when(leader.is_in([a, b])).then(leader).otherwise(pl.lit("another"))
        split = (
            pl.when(leader.is_null()).then(pl.lit("lead unknown")).otherwise(named + " led first")
        )
    games = shared.join(rounds, on="game", how="left").with_columns(
        pl.col("rounds", "a_points", "b_points").fill_null(0).cast(pl.Float64),
        ahead=pl.col("final_place") < pl.col("opponent_place"),
        behind=pl.col("final_place") > pl.col("opponent_place"),
    )
    games = games.with_columns(difference=pl.col("a_points") - pl.col("b_points"))
    both = pl.concat([games.with_columns(split=pl.lit("all")), games.with_columns(split=split)])
    splits = both.group_by("split").agg(
        pl.len().alias("games"),
        total("ahead"),
        total("behind"),
        *rate("rate", total("ahead"), total("ahead") + total("behind")),
        total("rounds"),
        *ratio("a_per_round", "a_points", "rounds", 0),
        *ratio("b_per_round", "b_points", "rounds", 0),
        *ratio("margin", "difference", "rounds"),
    )
    # The sign test, with a continuity correction: it takes 6-0, where Wilson's interval takes 4-0.
    lead = pl.col("ahead") - pl.col("behind")
    is_clear = lead.abs() - 1 > Z * (pl.col("ahead") + pl.col("behind")).sqrt()
    better = pl.when(is_clear).then(pl.when(lead > 0).then(pl.lit(a)).otherwise(pl.lit(b)))
    return answer(splits.with_columns(better=better), ["split"], pl.col("split") != "all")


def player_named(tables: Tables, name: str) -> str:
    names = tables.results["player"].unique().sort().to_list()
    name = tables._rename(name)
    alike = [known for known in names if name_key(known) == name_key(name)]
    if names and not alike:
        raise HaggisError(unknown("player", name, names))
    return str(alike[0]) if alike and name not in alike else name
