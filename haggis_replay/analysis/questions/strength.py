"""Which hands go out first?"""

import polars as pl

from haggis_replay.analysis.estimates import rate
from haggis_replay.analysis.groups import HAND_COLUMNS, By, answer, keyed, keys_of
from haggis_replay.analysis.joins import WON, known_hands
from haggis_replay.analysis.questions import Chart, Topic
from haggis_replay.analysis.tables.tables import Tables, takes_tables


@takes_tables
def hand_strength(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """How often a hand of each strength goes out first. Unknown hands are left out."""
    keys = keys_of(by, "strength_band")
    hands = keyed(tables, known_hands(tables), keys).drop_nulls(HAND_COLUMNS & set(keys))
    counts = hands.group_by(keys).agg(hands=pl.len(), out_first=WON.sum())
    return answer(counts.with_columns(rate("rate", "out_first", "hands")), keys)


TOPIC = Topic(
    hand_strength,
    title="Hand strength and going out first",
    how_to_read="Strength is 10, plus the 9s and 10s, less the plays needed and the lone low "
    "cards. The rate is a guide to when a bet is sound.",
    chart=Chart("rate", "went out first", count="hands", first="hands"),
    section="bets",
    place=3,
    needs=("hands",),
)
