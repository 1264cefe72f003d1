"""Which bombs are played, and do they win?"""

import polars as pl

from haggis_replay.analysis.estimates import per_game, rate, ratio, total
from haggis_replay.analysis.grouping import PLAYER_ROUND, By, answer, breakdown, keyed, keys_of
from haggis_replay.analysis.queries import POINTS_GIVEN, WINS_TRICK, bombs_played
from haggis_replay.analysis.tables.tables import Tables, takes_tables


@takes_tables
def bomb_usage(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """How many bombs of each type are played, how many win, and the points that they hand over."""
    keys = keys_of(by, "player", "bomb")
    bombs = keyed(tables, bombs_played(tables), keys)
    counts = bombs.group_by(keys).agg(
        played=pl.len(), won_trick=WINS_TRICK.sum(), points_given=POINTS_GIVEN.sum()
    )
    return answer(counts.with_columns(rate("rate", "won_trick", "played")), keys)


# FROM-DOCSTRING When are bombs played?


@takes_tables
def bomb_timing(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """When bombs are played: early (12 or more cards in hand), late (6 or fewer), or between."""
    return breakdown(tables, bombs_played(tables), keys_of(by, "player"), "moment", "played")


# FROM-DOCSTRING What comes of a bomb?


@takes_tables
def bomb_outcomes(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """How often a bomb is over-bombed, and how often its player goes out first in that round."""
    keys = keys_of(by, "bomb")
    bombs = keyed(tables, bombs_played(tables), [*dict.fromkeys([*keys, "won_round"])])
    # Two bombs by one player in one round share one outcome, which counts once.
    rounds = bombs.group_by(*dict.fromkeys([*keys, *PLAYER_ROUND])).agg(
        played=pl.len(), over_bombed=(~WINS_TRICK).sum(), out_first=pl.col("won_round").any()
    )
    counts = rounds.group_by(keys).agg(
        total("played"),
        total("over_bombed"),
        *rate("over_bombed_rate", total("over_bombed"), total("played")),
        pl.len().alias("rounds"),
        total("out_first"),
        *rate("out_first_rate", total("out_first"), pl.len()),
    )
    return answer(counts, keys)


# FROM-DOCSTRING Who gets the points of a bombed trick?


@takes_tables
def bomb_gifts(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """The points that winning bombs hand over, and to whom."""
    keys = keys_of(by, "player", "receiver")
    gifts = keyed(tables, bombs_played(tables).filter(WINS_TRICK), keys)
    games = per_game(gifts, keys, gifts=WINS_TRICK, points_given=POINTS_GIVEN)
    sums = total("gifts"), total("points_given"), *ratio("per_gift", "points_given", "gifts", 0)
    return answer(games.group_by(keys).agg(sums), keys)


# FROM-DOCSTRING Are the natural bombs that are dealt played?


@takes_tables
def natural_bombs(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """How many 3-5-7-9 bombs were dealt and how many played. Unknown hands are left out."""
    keys = keys_of(by, "player")
    natural = tables.scan("moves").filter(kind="bomb", wilds_used=0)
    played = natural.group_by(PLAYER_ROUND).agg(played=pl.len())
    hands = (
        tables.scan("hands").drop_nulls("natural_bombs").join(played, on=PLAYER_ROUND, how="left")
    )
    counts = (
        keyed(tables, hands, keys)
        .group_by(keys)
        .agg(total("played"), hands=pl.len(), dealt=total("natural_bombs"))
    )
    counts = counts.select(*keys, "hands", "dealt", "played", *rate("rate", "played", "dealt"))
    return answer(counts, keys)


# FROM-DOCSTRING What becomes of the wilds?


@takes_tables
def wild_fates(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """What became of each J, Q and K: part of a bomb, a wild, a single, or caught in hand."""
    wilds = pl.LazyFrame({"wild": ["J", "Q", "K"]})
    dealt = tables.scan("rounds").select(PLAYER_ROUND).join(wilds, how="cross")
    fate = pl.col("combination").replace_strict(
        {"bomb": "bomb", "single": "single"}, default="wild"
    )
    played = (
        tables.scan("moves")
        .filter(pl.col("wilds_used") > 0)
        .select(*PLAYER_ROUND, "cards", fate=fate)
        .join(wilds, how="cross")
        .filter(pl.col("cards").str.contains(pl.col("wild"), literal=True))
        .drop("cards")
    )
    fates = dealt.join(played, on=[*PLAYER_ROUND, "wild"], how="left")
    fates = fates.with_columns(pl.col("fate").fill_null("caught"))
    return breakdown(tables, fates, keys_of(by, "wild"), "fate", "wilds")
