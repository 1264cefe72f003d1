"""How are bombs and wilds used, and what comes of it?"""

import polars as pl

from haggis_replay.analysis.breakdowns import breakdown
from haggis_replay.analysis.estimates import per_game, rate, ratio, total
from haggis_replay.analysis.groups import PLAYER_ROUND, By, answer, keyed, keys_of
from haggis_replay.analysis.tables.tables import Tables
from haggis_replay.rules.cards import HAND_SIZE

_WINS = pl.col("wins_trick")
_GIVEN = pl.col("points") * _WINS
_EARLY_HAND, _LATE_HAND = HAND_SIZE - 5, 6


def bomb_usage(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """How many bombs of each type are played, how many win, and the points that they hand over."""
    keys = keys_of(by, "player", "bomb")
    bombs = keyed(tables, _bombs(tables), keys)
    counts = bombs.group_by(keys).agg(
        played=pl.len(), won_trick=_WINS.sum(), points_given=_GIVEN.sum()
    )
    return answer(counts.with_columns(rate("rate", "won_trick", "played")), keys)


def bomb_timing(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """When bombs are played: early (12 or more cards in hand), late (6 or fewer), or between."""
    return breakdown(tables, _bombs(tables), keys_of(by, "player"), "moment", "played")


def bomb_outcomes(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """How often a bomb is over-bombed, and how often its player goes out first in that round."""
    keys = keys_of(by, "bomb")
    bombs = keyed(tables, _bombs(tables), [*dict.fromkeys([*keys, "won_round"])])
    # Two bombs by one player in one round share one outcome, which counts once.
    rounds = bombs.group_by(*dict.fromkeys([*keys, *PLAYER_ROUND])).agg(
        played=pl.len(), over_bombed=(~_WINS).sum(), out_first=pl.col("won_round").any()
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


def bomb_gifts(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """The points that winning bombs hand over, and to whom."""
    keys = keys_of(by, "player", "receiver")
    gifts = keyed(tables, _bombs(tables).filter(_WINS), keys)
    games = per_game(gifts, keys, gifts=_WINS, points_given=_GIVEN)
    sums = total("gifts"), total("points_given"), *ratio("per_gift", "points_given", "gifts", 0)
    return answer(games.group_by(keys).agg(sums), keys)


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


def natural_bombs(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """How many 3-5-7-9 bombs were dealt and how many played. Unknown hands are left out."""
    keys = keys_of(by, "player")
    natural = tables.scan("moves").filter(kind="bomb", wilds_used=0)
    played = natural.group_by(PLAYER_ROUND).agg(played=pl.len())
    hands = tables.scan("hands").drop_nulls("cards").join(played, on=PLAYER_ROUND, how="left")
    counts = (
        keyed(tables, hands, keys)
        .group_by(keys)
        .agg(total("played"), hands=pl.len(), dealt=total("natural_bombs"))
    )
    counts = counts.select(*keys, "hands", "dealt", "played", *rate("rate", "played", "dealt"))
    return answer(counts, keys)


def _bombs(tables: Tables) -> pl.LazyFrame:
    in_hand = pl.col("cards_left") + pl.col("cards").str.count_matches(" ") + 1
    moment = (
        pl.when(in_hand >= _EARLY_HAND)
        .then(pl.lit("early"))
        .when(in_hand <= _LATE_HAND)
        .then(pl.lit("late"))
        .otherwise(pl.lit("middle"))
    )
    tricks = tables.scan("tricks").filter("bombed")
    tricks = tricks.select("game", "round", "trick", "receiver", "points")
    bombs = tables.scan("moves").filter(kind="bomb").with_columns(moment=moment)
    return bombs.join(tricks, on=["game", "round", "trick"])
