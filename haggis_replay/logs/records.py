"""A game as `haggis-log/1` records it. Cards, names and rules are in their clean form."""

import datetime
from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, Final, Literal, TypeAlias

from msgspec import Meta, Struct, field

from haggis_replay.logs.limits import MAX_MOVES, MAX_ROUNDS, MAX_SCORE
from haggis_replay.logs.origin import Origin

FORMAT: Final = "haggis-log/1"

Text: TypeAlias = Annotated[str, Meta(min_length=1)]
Clock: TypeAlias = Annotated[str, Meta(pattern="^([01][0-9]|2[0-3])(:[0-5][0-9]){1,2}$")]
Figure: TypeAlias = Annotated[int, Meta(ge=-MAX_SCORE, le=MAX_SCORE)]
Target: TypeAlias = Annotated[int, Meta(ge=1, le=MAX_SCORE)] | Literal["none"]


class Extra(dict[str, Any]):
    """Fields that the format does not know, kept to be written back."""


class Record(Struct, omit_defaults=True, repr_omit_defaults=True, forbid_unknown_fields=True):
    pass


class Move(Record, gc=False):
    """A player and exactly one of: play, pass, bet, give."""

    player: str
    play: Text | None = None
    declared: Text | None = field(default=None, name="as")
    passed: bool = field(default=False, name="pass")
    bet: int | None = None
    give: Text | None = None
    comment: Text | None = None
    extra: Extra | None = None

    def __hash__(self) -> int:
        """So that a search can key its values by move."""
        return hash((self.player, self.play, self.declared, self.passed, self.bet, self.give))


class Itemised(Record, gc=False):
    """A written score: its parts or its sum, and perhaps the bet made and who went out first."""

    going_out: Figure | None = None
    cards: Figure | None = None
    bets: Figure | None = None
    extra: Extra | None = None
    score: Figure | None = None
    bet: Figure | None = None
    out: bool | None = None


class Round(Record):
    """One deal: its moves, the scores written down for it, or both."""

    hands: dict[str, str] = field(default_factory=dict)
    haggis: Text | None = None
    moves: Annotated[list[Move], Meta(max_length=MAX_MOVES)] | None = None
    scores: dict[str, Figure | Itemised] = field(default_factory=dict)
    totals: dict[str, Figure] = field(default_factory=dict)
    comment: Text | None = None
    extra: Extra | None = None


class Game(Record, kw_only=True):
    """One game of Haggis, with its players in seat order."""

    format: Literal["haggis-log/1"] = FORMAT
    id: Text | None = None
    date: datetime.date | None = None
    time: Clock | None = None
    players: Annotated[list[str], Meta(min_length=2, max_length=3)]
    rules: str | dict[str, str | int] | None = None
    target: Target | None = None
    tags: dict[str, Any] = field(default_factory=dict)
    bga_table: Text | None = None
    comment: Text | None = None
    rounds: Annotated[list[Round], Meta(max_length=MAX_ROUNDS)] = field(default_factory=list)
    conceded: Text | None = None
    totals: dict[str, Figure] = field(default_factory=dict)
    extra: Extra | None = None
    origin: Origin = field(default_factory=Origin)

    @classmethod
    def from_dict(cls, document: Mapping[str, Any]) -> "Game":
        """A game from what a log's JSON holds, in any of the forms that a file may use."""
        from haggis_replay.logs.built import from_document

        return from_document(document)

    def to_dict(self) -> dict[str, Any]:
        """The game as plain data, in the clean form that `write` stores."""
        from haggis_replay.logs.built import cleaned
        from haggis_replay.logs.documents import to_document

        return to_document(cleaned(self))


NOT_IN_FILES = ("extra", "origin")


@cache
def known_fields(record: type[Record]) -> tuple[str, ...]:
    return tuple(name for name in record.__struct_encode_fields__ if name not in NOT_IN_FILES)


def move_words(move: Move) -> str:
    """A move as a phrase, such as "North plays 7r 7b"."""
    if move.play:
        return f"{move.player} plays {move.play if len(move.play) < 80 else move.play[:77] + '...'}"
    if move.give:
        return f"{move.player} gives the trick to {move.give}"
    return f"{move.player} passes" if move.passed else f"{move.player} bets {move.bet}"
