"""The expert's columns of `hands`. The expert is slow to load, so they are made on request."""

from bisect import bisect
from functools import lru_cache

import polars as pl

from haggis_replay.analysis.tables.schema import PLAYER_ROUND, ROUND, STRENGTH_BANDS
from haggis_replay.rules.rulesets import rule_set

CHANCE_COLUMNS = ("out_first_chance", "chance_band")
CHANCE_BANDS = ("0-20%", "20-40%", "40-60%", "60-80%", "80-100%")
_BAND_EDGES = (0.2, 0.4, 0.6, 0.8)
STRENGTH_CUTS = {2: (0.187, 0.436, 0.712, 0.893), 3: (0.114, 0.268, 0.487, 0.705)}
"""For two and three players, the chances that split random hands without suits into the same
shares as the strength bands split them with suits. The `bands` benchmark measures them."""


def chances(hands: pl.LazyFrame, rounds: pl.LazyFrame, games: pl.LazyFrame) -> pl.DataFrame:
    """Each known hand's chance of going out first, judged on what its player saw at the deal."""
    dealt = _evaluated(hands, rounds, games)
    bands = [CHANCE_BANDS[bisect(_BAND_EDGES, chance)] for chance in dealt["out_first_chance"]]
    return dealt.select(
        *PLAYER_ROUND, "out_first_chance", chance_band=pl.Series(bands, dtype=pl.String)
    )


def with_every_band(hands: pl.LazyFrame, rounds: pl.LazyFrame, games: pl.LazyFrame) -> pl.LazyFrame:
    """`hands`, with a `strength_band` from the expert's chance for each hand that lacks suits."""
    bare = _evaluated(hands.filter(pl.col("strength").is_null()), rounds, games)
    names, rows = list(STRENGTH_BANDS), bare.select("player_count", "out_first_chance").iter_rows()
    bands = [names[bisect(STRENGTH_CUTS[seats], chance)] for seats, chance in rows]
    estimated = bare.select(*PLAYER_ROUND, estimated=pl.Series(bands, dtype=pl.String))
    both = hands.join(estimated.lazy(), on=PLAYER_ROUND, how="left", maintain_order="left")
    return both.with_columns(pl.coalesce("strength_band", "estimated")).drop("estimated")


def _evaluated(hands: pl.LazyFrame, rounds: pl.LazyFrame, games: pl.LazyFrame) -> pl.DataFrame:
    """The known hands, with `player_count` and `out_first_chance`."""
    leaders_seat = pl.col("seat").filter(pl.col("lead")).first().over(ROUND)
    dealt = (
        hands.select(*PLAYER_ROUND, "cards")
        .drop_nulls("cards")
        .join(rounds.select(*PLAYER_ROUND, offset=pl.col("seat") - leaders_seat), on=PLAYER_ROUND)
        .join(games.select("game", "player_count", "rule_set"), on="game")
        .collect()
    )
    rows = dealt.select("cards", "player_count", "offset", "rule_set").iter_rows()
    values = pl.Series([_chance(*row) for row in rows], dtype=pl.Float64)
    return dealt.with_columns(out_first_chance=values)


@lru_cache(100_000)  # a report asks about the same hands several times
def _chance(cards: str, seats: int, after_leader: int, rules: str) -> float:
    from haggis_replay.advice.luck import hand_value

    return hand_value(cards, seats, after_leader % seats, rule_set(rules)).out_first
