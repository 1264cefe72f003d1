"""Where do points come from?"""

import polars as pl

from haggis_replay.analysis.estimates import per_game, ratio, total
from haggis_replay.analysis.groups import WRITTEN_SOURCES, By, answer, keyed, keys_of
from haggis_replay.analysis.questions import Chart, Topic
from haggis_replay.analysis.tables.tables import Tables, takes_tables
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


TOPIC = Topic(
    point_sources,
    title="Point sources",
    how_to_read="Points a round from each of the six sources, and each one's share of the "
    "player's points.",
    chart=Chart("per_round", "points a round", count="rounds", first="points", reference=0),
    section="points",
    place=1,
)
