"""Who wins?"""

import polars as pl

from haggis_replay.analysis.estimates import known_total, per_game, rate, ratio, total
from haggis_replay.analysis.groups import By, answer, keyed, keys_of
from haggis_replay.analysis.joins import tallies
from haggis_replay.analysis.questions import Chart, Topic
from haggis_replay.analysis.tables.tables import Tables, takes_tables

_WRITTEN = ("written_rounds", "written_rounds_won", "written_outcomes", "written_points")


@takes_tables
def standings(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """The league table, with the most games won first. Unverified scores have their own columns."""
    keys = keys_of(by, "player")
    return answer(record(tables, keys), keys, -pl.col("games_won"), -pl.col("win_rate"))


def record(tables: Tables, keys: list[str]) -> pl.LazyFrame:
    won = pl.col("won_game")
    counts = {"games": pl.col("player").is_not_null(), "games_won": won}
    counts |= {name: pl.col(name) for name in ("rounds", "rounds_won", "points")}
    counts |= {"decided": won.is_not_null()}
    written = {name: pl.col(name) for name in (*_WRITTEN, "written_round_points")}
    return (
        per_game(keyed(tables, tallies(tables), keys), keys, **counts, **written)
        .group_by(keys)
        .agg(
            *map(total, counts),
            *rate("win_rate", total("games_won"), total("decided")),
            *ratio("per_round", "points", "rounds", 0),
            known_total("written_rounds"),
            # Wins among only some of the rounds would look like few.
            pl.when(total("written_outcomes") == total("written_rounds")).then(
                known_total("written_rounds_won")
            ),
            known_total("written_points"),
            *ratio("written_per_round", "written_round_points", "written_rounds", 0),
        )
    )


TOPIC = Topic(
    standings,
    title="Standings",
    how_to_read="Most games won first, then by win rate, which is over the games that have a "
    "winner. Where two intervals overlap widely, the order may be luck.",
    chart=Chart(
        "win_rate", "win rate", count="decided", first="games", order="most games won first"
    ),
    section="players",
    place=1,
)
