"""What comes of a bomb?"""

import polars as pl

from haggis_replay.analysis.estimates import rate, total
from haggis_replay.analysis.groups import PLAYER_ROUND, By, answer, keyed, keys_of
from haggis_replay.analysis.joins import WINS_TRICK, bombs_played
from haggis_replay.analysis.questions import Chart, Topic
from haggis_replay.analysis.tables.tables import Tables, takes_tables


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


TOPIC = Topic(
    bomb_outcomes,
    title="What follows a bomb",
    how_to_read="Players often bomb because they are about to go out, so a high rate is not proof "
    "that the bomb did it.",
    chart=Chart("out_first_rate", "bomber went out first", count="rounds", first="played"),
    section="bombs",
    place=3,
    needs=("moves", "tricks"),
)
