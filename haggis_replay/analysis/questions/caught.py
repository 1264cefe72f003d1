"""How many cards is the loser caught with?"""

import polars as pl

from haggis_replay.analysis.estimates import per_game, ratio, total
from haggis_replay.analysis.groups import By, answer, keyed, keys_of
from haggis_replay.analysis.questions import Chart, Topic
from haggis_replay.analysis.tables.tables import Tables, takes_tables
from haggis_replay.rules.cards import HAND_SIZE

_HELD = pl.col("cards_held")


@takes_tables
def cards_caught(tables: Tables, *, by: By = None) -> pl.DataFrame:
    """How many cards a player still held, wilds included, where they did not go out."""
    keys = keys_of(by, "player")
    losses = keyed(tables, tables.scan("rounds").filter(_HELD > 0), keys)
    games = per_game(losses, keys, caught=_HELD > 0, cards_caught=_HELD)
    mean = ratio("per_catch", "cards_caught", "caught", 1, HAND_SIZE)
    return answer(games.group_by(keys).agg(total("caught"), total("cards_caught"), *mean), keys)


TOPIC = Topic(
    cards_caught,
    title="Cards caught in hand",
    how_to_read="The cards that a player still held when a round ended, wilds included.",
    chart=Chart("per_catch", "cards held when caught", count="caught", first="caught"),
    section="points",
    place=5,
)
