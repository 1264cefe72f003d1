"""Where do winners get the points that losers lack?"""

from dataclasses import replace

from haggis_replay.analysis.questions import points

TOPIC = replace(
    points.TOPIC,
    title="Point sources of winners and losers",
    how_to_read="The sources on which those who won the game differ most from those who lost it.",
    place=2,
    by=("won_game", "source"),
)
