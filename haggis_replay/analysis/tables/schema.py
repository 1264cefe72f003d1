"""The columns of each table, as row types. The manual defines them. New columns go last."""

import datetime
from collections.abc import Iterable, Mapping
from typing import get_args

import polars as pl
from msgspec import Struct, structs

from haggis_replay.rules.combinations import BOMB_NAMES, ODD_BOMB_NAME


class Row(Struct, gc=False):
    game: int


class GameRow(Row):
    source: str
    index: int
    id: str | None
    date: datetime.date | None
    player_count: int
    rule_set: str | None
    target: int | None
    status: str
    verified: bool
    finished: bool
    winner: str | None
    conceded: str | None
    first_leader: str | None
    rounds_recorded: int
    rounds_scored: int
    time: str | None
    audit_notes: str | None


class ResultRow(Row):
    player: str
    seat: int
    total: int | None
    final_place: int | None
    won_game: bool | None
    led_first: bool | None


class RoundRow(Row):
    round: int
    player: str
    seat: int
    lead: bool
    bet: int
    place: int
    won_round: bool
    going_out: int
    tricks: int
    bomb_gifts: int
    leftovers: int
    bet_won: int
    lost_bets: int
    score: int
    score_before: int | None
    margin_before: int | None
    cards_held: int
    score_position: str | None
    bet_gain: float | None
    bet_risk: float | None
    written_score: int | None
    margin: float


class WrittenRow(Row):
    round: int
    player: str
    seat: int
    carried: bool
    score: int | None
    total_after: int | None
    bet: int | None
    won_round: bool | None
    going_out: int | None
    card_points: int | None
    bet_points: int | None


class TrickRow(Row):
    round: int
    trick: int
    move: int
    leader: str
    winner: str
    receiver: str
    combination: str
    plays: int
    points: int
    bombed: bool


class MoveRow(Row):
    round: int
    move: int
    trick: int | None
    player: str
    action: str
    cards: str | None = None
    kind: str | None = None
    combination: str | None = None
    bomb: str | None = None
    width: int | None = None
    length: int | None = None
    rank: int | None = None
    wilds_used: int | None = None
    card_points: int | None = None
    cards_left: int | None = None
    leads_trick: bool | None = None
    wins_trick: bool | None = None
    amount: int | None = None
    given_to: str | None = None


class HandRow(Row):
    round: int
    player: str
    cards: str | None = None
    natural_bombs: int | None = None
    longest_sequence: int | None = None
    high_cards: int | None = None
    lone_low_cards: int | None = None
    plays_needed: int | None = None
    strength: int | None = None
    strength_band: str | None = None
    tens: int | None = None
    rank_sum: int | None = None


class FindingRow(Row):
    source: str
    index: int | None
    code: str
    severity: str
    round: int | None
    move: int | None
    line: int | None
    player: str | None
    message: str
    slips: str | None
    fitting_rules: str | None
    spot: str | None
    details: str | None
    causes: str | None


_TYPES: dict[type, pl.DataType] = {
    int: pl.Int32(),
    float: pl.Float64(),
    str: pl.String(),
    bool: pl.Boolean(),
    datetime.date: pl.Date(),
}


def _schema(row: type[Row]) -> dict[str, pl.DataType]:
    return {f.name: _TYPES[(get_args(f.type) or [f.type])[0]] for f in structs.fields(row)}


SCHEMAS = {
    "games": _schema(GameRow),
    "results": _schema(ResultRow),
    "rounds": _schema(RoundRow),
    "tricks": _schema(TrickRow),
    "moves": _schema(MoveRow),
    "hands": _schema(HandRow),
    "findings": _schema(FindingRow),
    "written": _schema(WrittenRow),
}
LATER_COLUMNS = {
    "games": ("time", "audit_notes"),
    "rounds": ("written_score", "margin"),
    "hands": ("tens", "rank_sum"),
    "findings": ("spot", "details", "causes"),
    "written": tuple(SCHEMAS["written"]),
}
"""The columns that the first release's exports lack."""
ROUND = ["game", "round"]
PLAYER_ROUND = [*ROUND, "player"]
TURN = [*ROUND, "move", "player"]
"""The columns that identify a round, a player's part in it, and one of their moves."""
NAME_COLUMNS = ("player", "winner", "conceded", "first_leader", "leader", "receiver", "given_to")
DETAIL_TABLES = ("tricks", "moves", "hands")
"""The tables that are built only on request."""
POSITIONS = "positions"
"""The table that is derived from the others, and never stored."""
VERDICTS = "verdicts"
"""The coach's rows, which an export holds only on request."""

STRENGTH_BANDS = {"very weak": 1, "weak": 3, "average": 5, "strong": 7, "very strong": 99}
"""Each band's highest strength."""
COMBINATIONS = ("single", "pair", "triple", "larger_set", "sequence", "wide_sequence", "bomb")
BOMB_TYPES = (*BOMB_NAMES, ODD_BOMB_NAME)
"""The last is a 3-5-7-9 whose suits the log does not give: it may be rainbow or suited."""
ANY_ODD_BOMB = "any 3-5-7-9"
"""What plots and reports call the three kinds of 3-5-7-9 when they show them together."""
_ANSWER_COLUMNS = set(
    """a_per_round ahead b_per_round behind better break_even dealt decided excess fate gained games
    games_won gifts hands led made margin mean_total moment opponent out_first out_first_rate out_of
    over_bombed over_bombed_rate per_bet per_gift per_round played points_given rate rating rounds
    rounds_won share sigma split unbet usual_rate verdict wild wilds win_rate won
    won_trick""".split()  # noqa: SIM905
)
_NOT_FOR_TAGS = _ANSWER_COLUMNS | {
    column
    for table, schema in SCHEMAS.items()
    for column in schema
    if column == "audit_notes" or column not in LATER_COLUMNS.get(table, ())
}
"""The names that a tag's column may not have. Never add one: it would rename users' columns."""


def tag_columns(tags: Iterable[str]) -> dict[str, str]:
    """The column for each tag: its name, after `tag_` if that is taken or special to Polars."""
    taken, columns = set(_NOT_FOR_TAGS), {}
    for tag in sorted(tags):
        column = tag
        while column.lower() in taken or column[:1] in ("", "*", "^"):
            column = f"tag_{column}"
        taken.add(column.lower())
        columns[tag] = column
    return columns


def time_column(tags: Mapping[str, str]) -> str:
    """The column of `games` with the time of day: `time`, unless a tag has that name."""
    taken, column = {name.lower() for name in tags.values()}, "time"
    while column in taken:
        column = f"game_{column}"
    return column


def frame_of(table: str, rows: Iterable[Row]) -> pl.DataFrame:
    """The rows as a frame with the schema of the named table."""
    columns = zip(*map(structs.astuple, rows), strict=True)
    return pl.DataFrame(list(columns), schema=SCHEMAS[table], orient="col")
