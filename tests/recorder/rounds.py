"""Whole rounds, as the lines that are typed for them, and the scores that were saved."""

from tests.helpers import RED_AND_BLUE

WALKOVER = (RED_AND_BLUE, "pass", "J Q K")
"""91 to 10."""
EXAMPLE = ("score", "North", "4", "12", "9", "15", "30")
"""77 to 9."""


def scores(done):
    return [list(round_.scores.values()) for round_ in done.game.rounds]
