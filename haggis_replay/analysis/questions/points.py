"""Where do points come from?"""

import polars as pl

from haggis_replay.analysis.estimates import per_game, ratio, total
from haggis_replay.analysis.grouping import WRITTEN_SOURCES, By, answer, keyed, keys_of
from haggis_replay.analysis.tables.tables import Tables, takes_tables
from haggis_replay.rules.cards import HAND_SIZE
from haggis_replay.rules.scoring import SOURCES


@takes_tables
def point_sources(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """Each player's points from each of the six sources. Here `source` is a source of points.

    An itemised score sheet adds rows for its own three, marked as written.
    """
    keys = keys_of(by, "player", "source")
    groups = [key for key in keys if key != "source"]
    rounds = keyed(tables, tables.scan("rounds"), groups)
    if "source" not in keys:
        return answer(_from_each(rounds, groups, {"score": "score"}).drop("source"), keys)
    parts = list(WRITTEN_SOURCES.values())
    itemised = tables.scan("written").filter(
        "carried", pl.any_horizontal(pl.col(parts).is_not_null())
    )
    written = _from_each(keyed(tables, itemised, groups), groups, WRITTEN_SOURCES)
    verified = _from_each(rounds, groups, {source: source for source in SOURCES})
    sources = pl.concat([verified, written.filter(pl.col("rounds") > 0)])
    return answer(sources.select(*keys, pl.exclude(keys)), keys)


def _from_each(rounds: pl.LazyFrame, groups: list[str], columns: dict[str, str]) -> pl.LazyFrame:
    amounts = {}
    for source, column in columns.items():
        points = pl.col(column)
        amounts[f"from {source}"] = points
        # A sheet may leave a part out of some rounds, which then say nothing of it.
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


# FROM-DOCSTRING How does the score run through a game?

_EACH_ROW = pl.col("score").is_not_null()


@takes_tables
def score_course(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """The mean running score after each round, for those who won the game and those who lost."""
    keys = [*dict.fromkeys([*keys_of(by, "won_game"), "round"])]
    rounds = keyed(tables, tables.scan("rounds").drop_nulls("score_before"), keys)
    if "won_game" in keys:
        rounds = rounds.drop_nulls("won_game")
    games = per_game(rounds, keys, rows=_EACH_ROW, after=pl.col("score_before") + pl.col("score"))
    means = games.group_by(keys).agg(pl.len().alias("games"), *ratio("mean_total", "after", "rows"))
    return answer(means, keys)


# FROM-DOCSTRING How many cards is the loser caught with?

_HELD = pl.col("cards_held")


@takes_tables
def cards_caught(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """How many cards a player still held, wilds included, where they did not go out."""
    keys = keys_of(by, "player")
    losses = keyed(tables, tables.scan("rounds").filter(_HELD > 0), keys)
    games = per_game(losses, keys, caught=_HELD > 0, cards_caught=_HELD)
    mean = ratio("per_catch", "cards_caught", "caught", 1, HAND_SIZE)
    return answer(games.group_by(keys).agg(total("caught"), total("cards_caught"), *mean), keys)
