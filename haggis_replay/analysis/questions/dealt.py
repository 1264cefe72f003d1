"""Who was dealt the high cards?"""

import polars as pl

from haggis_replay.analysis.estimates import per_game, ratio, total
from haggis_replay.analysis.groups import By, answer, keyed, keys_of
from haggis_replay.analysis.questions import Chart, Topic
from haggis_replay.analysis.tables.tables import Tables, takes_tables


@takes_tables
def cards_dealt(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """The tens in a hand and the sum of its ranks, wilds aside. Unknown hands are left out."""
    keys = keys_of(by, "player")
    hands = keyed(tables, tables.scan("hands").drop_nulls("cards"), keys)
    games = per_game(
        hands,
        keys,
        hands=pl.col("cards").is_not_null(),
        tens_dealt=pl.col("tens"),
        ranks=pl.col("rank_sum"),
    )
    means = games.group_by(keys).agg(
        total("hands"),
        total("tens_dealt"),
        *ratio("tens_per_hand", "tens_dealt", "hands", 0),
        *ratio("mean_rank_sum", "ranks", "hands", 0),
    )
    return answer(means, keys)


TOPIC = Topic(
    cards_dealt,
    title="Tens and ranks dealt",
    how_to_read="This is luck alone. In the long run a hand's fourteen ranks sum to 84.",
    chart=Chart(
        "mean_rank_sum", "sum of a hand's ranks", count="hands", first="hands", reference=84
    ),
    section="bets",
    place=6,
    needs=("hands",),
)
