"""Each table's columns and their types. `docs/analysis.md` defines them."""

from collections.abc import Iterable

import polars as pl

from haggis_replay.rules.hands import Features
from haggis_replay.rules.scoring import SOURCES

_Int, _Text, _Flag = pl.Int32(), pl.String(), pl.Boolean()


def _all(dtype: pl.DataType, names: str | Iterable[str]) -> dict[str, pl.DataType]:
    return dict.fromkeys(names.split() if isinstance(names, str) else names, dtype)


SCHEMAS: dict[str, dict[str, pl.DataType]] = {
    "games": {"game": _Int, "source": _Text, "index": _Int, "id": _Text, "date": pl.Date()}
    | {"player_count": _Int, "rule_set": _Text, "target": _Int, "status": _Text}
    | _all(_Flag, "verified finished")
    | _all(_Text, "winner conceded first_leader")
    | _all(_Int, "rounds_recorded rounds_scored"),
    "results": {"game": _Int, "player": _Text}
    | _all(_Int, "seat total final_place")
    | _all(_Flag, "won_game led_first"),
    "rounds": {"game": _Int, "round": _Int, "player": _Text, "seat": _Int, "lead": _Flag}
    | {"bet": _Int, "place": _Int, "won_round": _Flag}
    | _all(_Int, [*SOURCES, "score", "score_before", "margin_before", "cards_held"])
    | {"score_position": _Text}
    | _all(pl.Float64(), "bet_gain bet_risk"),
    "tricks": _all(_Int, "game round trick move")
    | _all(_Text, "leader winner receiver combination")
    | {"plays": _Int, "points": _Int, "bombed": _Flag},
    "moves": _all(_Int, "game round move trick")
    | _all(_Text, "player action cards kind combination bomb")
    | _all(_Int, "width length rank wilds_used card_points cards_left")
    | _all(_Flag, "leads_trick wins_trick")
    | {"amount": _Int, "given_to": _Text},
    "hands": _all(_Int, "game round")
    | _all(_Text, "player cards")
    | _all(_Int, Features._fields)
    | {"strength_band": _Text},
    "findings": {"game": _Int, "source": _Text, "index": _Int}
    | _all(_Text, "code severity")
    | _all(_Int, "round move line")
    | _all(_Text, "player message slips fitting_rules"),
}
NAME_COLUMNS = ("player", "winner", "conceded", "first_leader", "leader", "receiver", "given_to")
DETAIL_TABLES = ("tricks", "moves", "hands")
"""The tables that are made only when asked for."""

STRENGTH_BANDS = {"very weak": 1, "weak": 3, "average": 5, "strong": 7, "very strong": 99}
"""Each band's highest strength."""
COMBINATIONS = ("single", "pair", "triple", "larger_set", "sequence", "wide_sequence", "bomb")
ANSWER_COLUMNS = set(
    """a_per_round ahead b_per_round behind better break_even dealt decided excess fate gained games
    games_won gifts hands led made margin mean_total moment opponent out_first out_first_rate out_of
    over_bombed over_bombed_rate per_bet per_gift per_round played points_given rate rating rounds
    rounds_won share sigma split unbet usual_rate verdict wild wilds win_rate won
    won_trick""".split()  # noqa: SIM905
)
"""The columns that the questions add, which a tag must not hide either."""


def tag_columns(tags: Iterable[str]) -> dict[str, str]:
    """A column for each tag: its own name or, where that is taken or special, `tag_` before it."""
    taken = {column for schema in SCHEMAS.values() for column in schema} | ANSWER_COLUMNS
    columns = {}
    for tag in sorted(tags):
        column = tag
        while column.lower() in taken or column[:1] in ("", "*", "^"):
            column = f"tag_{column}"
        taken.add(column.lower())
        columns[tag] = column
    return columns
