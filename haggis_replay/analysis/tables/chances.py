"""The expert's columns of `hands`. The expert is slow to load, so they are made on request."""

from bisect import bisect
from functools import cache

import polars as pl

from haggis_replay.rules.rulesets import rule_set

CHANCE_COLUMNS = ("out_first_chance", "chance_band")
CHANCE_BANDS = ("0-20%", "20-40%", "40-60%", "60-80%", "80-100%")
_BAND_EDGES = (0.2, 0.4, 0.6, 0.8)


def chances(hands: pl.LazyFrame, rounds: pl.LazyFrame, games: pl.LazyFrame) -> pl.DataFrame:
    """Each known hand's chance of going out first, judged on what its player saw at the deal."""
    from haggis_replay.advice.luck import hand_value

    place = ["game", "round", "player"]
    leaders_seat = pl.col("seat").filter(pl.col("lead")).first().over("game", "round")
    dealt = (
        hands.select(*place, "cards")
        .drop_nulls("cards")
        .join(rounds.select(*place, offset=pl.col("seat") - leaders_seat), on=place)
        .join(games.select("game", "player_count", "rule_set"), on="game")
        .collect()
    )
    rules = cache(rule_set)
    rows = dealt.select("cards", "player_count", "offset", "rule_set").iter_rows()
    values = [
        hand_value(cards, seats, offset % seats, rules(name)).out_first
        for cards, seats, offset, name in rows
    ]
    chance = pl.Series(values, dtype=pl.Float64)
    band = [CHANCE_BANDS[bisect(_BAND_EDGES, value)] for value in values]
    return dealt.select(
        *place, out_first_chance=chance, chance_band=pl.Series(band, dtype=pl.String)
    )
