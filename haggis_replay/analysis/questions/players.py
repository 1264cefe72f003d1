"""Who wins?"""

import polars as pl

from haggis_replay.analysis.estimates import per_game, rate, ratio, total
from haggis_replay.analysis.groups import By, answer, keyed, keys_of
from haggis_replay.analysis.questions import Chart, Topic
from haggis_replay.analysis.tables.tables import Tables


def standings(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """The league table, with the most games won first. A score sheet counts for games alone."""
    keys = keys_of(by, "player")
    return answer(record(tables, keys), keys, -pl.col("games_won"), -pl.col("win_rate"))


def record(tables: Tables, keys: list[str]) -> pl.LazyFrame:
    rounds = (
        tables.scan("rounds")
        .group_by("game", "player")
        .agg(rounds=pl.len(), rounds_won=pl.col("won_round").sum(), points=pl.col("score").sum())
    )
    results = tables.scan("results").join(rounds, on=["game", "player"], how="left")
    won = pl.col("won_game")
    counts = {"games": pl.col("player").is_not_null(), "games_won": won}
    counts |= {name: pl.col(name) for name in ("rounds", "rounds_won", "points")}
    counts |= {"decided": won.is_not_null()}
    return (
        per_game(keyed(tables, results, keys), keys, **counts)
        .group_by(keys)
        .agg(
            *map(total, counts),
            *rate("win_rate", total("games_won"), total("decided")),
            *ratio("per_round", "points", "rounds", 0),
        )
    )


TOPIC = Topic(
    standings,
    title="Standings",
    how_to_read="Most games won first, then by win rate, which is over the games that have a "
    "winner. Where two intervals overlap widely, the order may be luck.",
    chart=Chart(
        "win_rate", "games won", count="decided", first="games", order="most games won first"
    ),
    section="players",
    place=1,
)


def __getattr__(name: str) -> object:  # until `__init__.pyi` names the new modules
    if name.startswith("_"):
        raise AttributeError(name)
    from haggis_replay.analysis.topics import QUESTIONS

    return QUESTIONS[name].question
