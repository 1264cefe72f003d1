"""Columns and their values, in a reader's words."""

import re

from haggis_replay.views.text import clean

UNKNOWN = "-"
_HEADINGS = {
    "a_per_round": "first player's points a round",
    "b_per_round": "second player's points a round",
    "break_even": "rate that breaks even",
    "cards_caught": "cards",
    "caught": "rounds caught",
    "decided": "games with a winner",
    "first_leader": "led first",
    "mean_rank_sum": "mean sum of ranks",
    "mean_total": "mean score",
    "out_first": "went out first",
    "over_bombed": "over-bombed",
    "over_bombed_rate": "share over-bombed",
    "out_first_rate": "share out first",
    "per_bet": "points a bet",
    "p_value": "p-value",
    "per_catch": "cards a catch",
    "per_gift": "points a gift",
    "per_round": "points a round",
    "player_count": "players",
    "receiver": "given to",
    "score_position": "before the round",
    "sigma": "uncertainty",
    "strength_band": "hand",
    "tens_per_hand": "tens a hand",
    "unbet": "with no bet",
    "won_game": "won the game",
    "won_round": "won the round",
    "won_trick": "won the trick",
}
_TERM = re.compile("[a-z_]+")
"""A source of points, as against a source that is a file."""


def heading(column: str) -> str:
    """
    >>> heading("per_round"), heading("games_won"), heading("written_per_round")
    ('points a round', 'games won', 'written points a round')
    """
    first, _, rest = column.partition("_")
    if column not in _HEADINGS and rest in _HEADINGS:
        return clean(f"{first} {_HEADINGS[rest]}")
    return clean(_HEADINGS.get(column, column.replace("_", " ")))


def label(value: object, column: str = "") -> str:
    """A value as text. Only our own terms lose their underscores: a name keeps them."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if column in ("source", "combination") and _TERM.fullmatch(str(value)):
        return str(value).replace("_", " ")
    return UNKNOWN if value is None else clean(value)
