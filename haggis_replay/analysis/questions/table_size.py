"""How do points differ with the number of players?"""

from dataclasses import replace

from haggis_replay.analysis.questions import points

TOPIC = replace(
    points.TOPIC,
    title="Point sources with two players and with three",
    how_to_read="Points a round for one player, at each size of table.",
    place=3,
    by=("player_count", "source"),
)
