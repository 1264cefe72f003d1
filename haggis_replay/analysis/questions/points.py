"""Where do points come from?"""

import polars as pl

from haggis_replay.analysis.estimates import per_game, ratio, total
from haggis_replay.analysis.groups import By, answer, keyed, keys_of
from haggis_replay.analysis.questions import Chart, Topic
from haggis_replay.analysis.tables.tables import Tables
from haggis_replay.rules.scoring import SOURCES

_EACH_ROW = pl.col("score").is_not_null()


def point_sources(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """Each player's points from each of the six sources. Here `source` is a source of points."""
    keys = keys_of(by, "player", "source")
    groups = [key for key in keys if key != "source"]
    games = per_game(
        keyed(tables, tables.scan("rounds"), groups),
        groups,
        rounds=_EACH_ROW,
        **{f"from {source}": pl.col(source) for source in ("score", *SOURCES)},
    ).cache()

    def from_source(source: str) -> pl.LazyFrame:
        points = f"from {source}"
        share, share_low, share_high = ratio("share", points, "from score", 0, 1)
        per_round, *interval = ratio("per_round", points, "rounds", 0)
        columns = [total(points).alias("points"), share, per_round, total("rounds")]
        columns += [share_low, share_high, *interval]
        return games.group_by(*groups, source=pl.lit(source)).agg(columns)

    sources = pl.concat(map(from_source, SOURCES if "source" in keys else ["score"]))
    return answer(sources.select(*keys, pl.exclude(*keys, "source")), keys)


TOPIC = Topic(
    point_sources,
    title="Point sources",
    how_to_read="Points a round from each of the six sources, and each one's share of the "
    "player's points.",
    chart=Chart("per_round", "points a round", count="rounds", first="points", reference=0),
    section="points",
    place=1,
)


def __getattr__(name: str) -> object:  # until `__init__.pyi` names the new modules
    if name.startswith("_"):
        raise AttributeError(name)
    from haggis_replay.analysis.topics import QUESTIONS

    return QUESTIONS[name].question
