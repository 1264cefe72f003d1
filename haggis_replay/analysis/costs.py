"""What the decisions of a review cost each player."""

import polars as pl

from haggis_replay.analysis.estimates import per_game, ratio, total


def cost_by_player(reviewed: pl.DataFrame) -> pl.DataFrame:
    """Each player's cost for an unforced decision, and how much of it was their own doing."""
    mistake, cost = pl.col("verdict") == "mistake", pl.col("cost")
    rounds = per_game(
        # Each round is dealt afresh, so here a round is one observation.
        reviewed.lazy()
        .drop_nulls("cost")
        .with_columns(game=pl.struct("game", "round").rank("dense")),
        ["player"],
        unforced=~pl.col("forced"),
        cost=cost,
        mistakes=mistake,
        mistake_cost=cost * mistake,
        hindsight=pl.col("verdict") == "hindsight",
        unchecked=pl.col("verdict") == "unchecked",
    )
    summary = rounds.group_by("player").agg(
        total("unforced"),
        *ratio("cost_each", "cost", "unforced", 0),
        *map(total, ("mistakes", "mistake_cost", "hindsight", "unchecked")),
    )
    return summary.sort("cost_each", "player", nulls_last=True).collect()
