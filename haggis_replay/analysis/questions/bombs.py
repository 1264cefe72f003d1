"""Questions on bombs, and on the wilds that most bombs are made of."""

import polars as pl

from haggis_replay.analysis.caveats import question
from haggis_replay.analysis.estimates import per_game, rate, ratio, total
from haggis_replay.analysis.grouping import (
    By,
    breakdown,
    collect_sorted,
    group_keys,
    with_keys,
)
from haggis_replay.analysis.queries import POINTS_GIVEN, WINS_TRICK, bombs_played, known_hands
from haggis_replay.analysis.tables.schema import PLAYER_ROUND
from haggis_replay.analysis.tables.tables import Tables


@question
def bomb_usage(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """How many bombs were played, how many won their trick, and the points that they gave away.

    Args:
        tables: The tables from `load`.
        by: Columns, tags or Polars expressions to group by. Default: `player` and `bomb`.

    Example:
        >>> tables = hr.load("sample_logs/two_players.json")
        >>> hr.bomb_usage(tables).select("player", "bomb", "played", "won_trick").row(0)
        ('East', 'JQ', 2, 0)
    """
    keys = group_keys(by, "player", "bomb")
    bombs = with_keys(tables, bombs_played(tables), keys)
    counts = bombs.group_by(keys).agg(
        played=pl.len(), won_trick=WINS_TRICK.sum(), points_given=POINTS_GIVEN.sum()
    )
    return collect_sorted(counts.with_columns(rate("rate", "won_trick", "played")), keys)


@question
def bomb_frequency(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """In how many of their rounds players played a bomb.

    Args:
        tables: The tables from `load`.
        by: Columns, tags or Polars expressions to group by. Default: `player`.

    Example:
        >>> tables = hr.load("sample_logs/two_players.json")
        >>> hr.bomb_frequency(tables).select("player", "rounds", "rounds_bombed").row(0)
        ('East', 6, 4)
    """
    keys = group_keys(by, "player")
    bombs = tables.scan("moves").filter(kind="bomb").group_by(PLAYER_ROUND).agg(played=pl.len())
    rounds = with_keys(tables, tables.scan("rounds").join(bombs, PLAYER_ROUND, "left"), keys)
    counts = rounds.group_by(keys).agg(
        rounds=pl.len(), played=total("played"), rounds_bombed=pl.col("played").count()
    )
    return collect_sorted(counts.with_columns(rate("rate", "rounds_bombed", "rounds")), keys)


@question
def bomb_timing(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """When bombs were played: early (12 or more cards in hand), late (6 or fewer) or between.

    Args:
        tables: The tables from `load`.
        by: Columns, tags or Polars expressions to group by. Default: `player`. `moment` is always
            added.

    Example:
        >>> tables = hr.load("sample_logs/two_players.json")
        >>> hr.bomb_timing(tables).select("player", "moment", "played").row(0)
        ('East', 'middle', 3)
    """
    return breakdown(tables, bombs_played(tables), group_keys(by, "player"), "moment", "played")


@question
def bomb_outcomes(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """How often a bomb was beaten, and how often its player went out first in that round.

    Args:
        tables: The tables from `load`.
        by: Columns, tags or Polars expressions to group by. Default: `bomb`.

    Example:
        >>> tables = hr.load("sample_logs/two_players.json")
        >>> hr.bomb_outcomes(tables).select("bomb", "played", "over_bombed").row(0)
        ('rainbow', 1, 0)
    """
    keys = group_keys(by, "bomb")
    bombs = with_keys(tables, bombs_played(tables), [*dict.fromkeys([*keys, "won_round"])])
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
    return collect_sorted(counts, keys)


@question
def bomb_gifts(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """The points in the tricks that bombs won, and which opponent received them.

    Args:
        tables: The tables from `load`.
        by: Columns, tags or Polars expressions to group by. Default: `player` and `receiver`.

    Example:
        >>> tables = hr.load("sample_logs/two_players.json")
        >>> hr.bomb_gifts(tables).select("player", "receiver", "points_given").row(0)
        ('East', 'North', 27)
    """
    keys = group_keys(by, "player", "receiver")
    gifts = with_keys(tables, bombs_played(tables).filter(WINS_TRICK), keys)
    games = per_game(gifts, keys, gifts=WINS_TRICK, points_given=POINTS_GIVEN)
    sums = total("gifts"), total("points_given"), *ratio("per_gift", "points_given", "gifts", 0)
    return collect_sorted(games.group_by(keys).agg(sums), keys)


@question
def natural_bombs(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """How many 3-5-7-9 bombs were dealt, and how many played. Unknown hands are left out.

    Args:
        tables: The tables from `load`.
        by: Columns, tags or Polars expressions to group by. Default: `player`.

    Example:
        >>> tables = hr.load("sample_logs/two_players.json")
        >>> hr.natural_bombs(tables).select("player", "dealt", "played").row(0)
        ('East', 1, 1)
    """
    keys = group_keys(by, "player")
    natural = tables.scan("moves").filter(kind="bomb", wilds_used=0)
    played = natural.group_by(PLAYER_ROUND).agg(played=pl.len())
    hands = known_hands(tables).drop_nulls("natural_bombs").join(played, PLAYER_ROUND, "left")
    counts = (
        with_keys(tables, hands, keys)
        .group_by(keys)
        .agg(total("played"), hands=pl.len(), dealt=total("natural_bombs"))
    )
    counts = counts.select(*keys, "hands", "dealt", "played", *rate("rate", "played", "dealt"))
    return collect_sorted(counts, keys)


@question
def wild_fates(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """How each J, Q and K was used: in a bomb, as a wild, as a single, or left in hand.

    Args:
        tables: The tables from `load`.
        by: Columns, tags or Polars expressions to group by. Default: `wild`. `fate` is always
            added.

    Example:
        >>> tables = hr.load("sample_logs/two_players.json")
        >>> hr.wild_fates(tables).select("wild", "fate", "wilds", "out_of").row(0)
        ('J', 'bomb', 5, 12)
    """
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
    return breakdown(tables, fates, group_keys(by, "wild"), "fate", "wilds")
